import pytest

from tests.rules.scenes import FORCE, asked, wounds

THIEF = "character add Ademus hp=12 expertise=5 strength=0\n"
GUNNER = THIEF + "equip Ademus ranged=firearm armour=heavy"


def check(gm, options):
    outcome = gm(f"check Ademus expertise {options}")["outcome"]
    return outcome["successes"], outcome["botch"]


@pytest.fixture
def gm(story):
    return story(THIEF)


def test_a_check_rolls_one_die_for_each_point(gm):
    assert asked(gm, "check Ademus expertise") == "5d10"
    assert gm.objection("check Ademus expertise --dice 5,5,5,5") == ["wrong-pool"]


def test_the_rulebooks_lock_and_folio(gm):
    assert check(gm, "--target 4 --dice 3,9,5,7,2") == (3, False)
    assert check(gm, "--target 9 --dice 4,2,6,10,1") == (0, False)


def test_a_die_that_meets_the_target_of_5_is_a_success(gm):
    assert check(gm, "--dice 4,5,6,2,2") == (2, False)


def test_the_ruleset_sets_the_usual_target(story):
    gm = story(THIEF, "[checks]\ntarget = 7")
    assert check(gm, "--dice 5,6,7,8,2") == (2, False)
    assert check(gm, "--dice 5,6,7,8,2 --target 5") == (4, False)


def test_a_target_runs_from_2_to_10(gm):
    assert check(gm, "--target 2 --dice 2,2,2,2,1") == (3, False)
    assert check(gm, "--target 10 --dice 9,9,9,9,10") == (1, False)
    for target in (0, 1, 11):
        refusal = gm.refused(f"check Ademus expertise --target {target} --dice 5,5,5,5,5")
        assert "2 to 10" in refusal["error"]


def test_each_1_cancels_a_success_down_to_none(gm):
    assert check(gm, "--dice 1,1,9,9,9") == (1, False)
    assert check(gm, "--dice 1,1,1,1,9") == (0, False)


def test_the_net_successes_give_the_grade(gm):
    gm("character set Ademus expertise=6")
    grades = ["failure", "barely", "with effort", "confident", "by the book", "epic", "epic"]
    for net, grade in enumerate(grades):
        dice = ",".join("9" * net + "2" * (6 - net))
        assert grade in gm.text(f"check Ademus expertise --dice {dice}")


def test_only_all_ones_is_a_botch(gm):
    assert check(gm, "--dice 1,1,1,1,1") == (0, True)
    assert check(gm, "--dice 1,1,1,1,2") == (0, False)


def test_a_botch_can_be_any_1_with_no_success(story):
    gm = story(THIEF, '[checks]\nbotch = "no-success"')
    assert check(gm, "--dice 1,2,3,4,4") == (0, True)
    assert check(gm, "--dice 2,2,3,4,4") == (0, False)
    assert check(gm, "--dice 1,1,3,4,5") == (0, False)  # the 5 is cancelled, but met the target


def test_no_dice_is_a_plain_failure(gm):
    assert gm("check Ademus strength")["outcome"] == {"successes": 0, "botch": False}


def test_a_check_takes_no_bare_total(gm):
    assert "--dice" in gm.refused("check Ademus expertise --total 30")["error"]


def test_a_combat_value_is_no_attribute(gm):
    assert "not known" in gm.refused("check Ademus melee --dice 5")["error"]


def test_two_ones_fail_a_firearm_check_and_the_gun_explodes(story):
    gm = story(GUNNER)
    assert check(gm, "--firearm --dice 1,1,9,9,9 --blast-die 3") == (0, False)
    assert wounds(gm, "Ademus", "severity", "open") == [("moderate", 3)]  # armour is no help
    assert gm.character("Ademus")["gear"] == {"armour": "heavy"}


def test_a_single_1_leaves_the_gun_whole(story):
    gm = story(GUNNER)
    assert check(gm, "--firearm --dice 1,2,9,9,9") == (2, False)
    assert gm.character("Ademus")["gear"]["ranged"] == "firearm"


def test_a_gun_that_is_only_carried_does_not_explode(story):
    gm = story(GUNNER)
    assert check(gm, "--dice 1,1,9,9,9") == (1, False)
    assert gm.character("Ademus")["gear"]["ranged"] == "firearm"


def test_a_borrowed_gun_explodes_without_costing_a_bow(story):
    gm = story(THIEF + "equip Ademus ranged=bow")
    check(gm, "--firearm --dice 1,1,9,9,9 --blast-die 1")
    assert (gm.hp("Ademus"), gm.character("Ademus")["gear"]) == (11, {"ranged": "bow"})


def test_an_exploding_check_needs_its_blast_die(story):
    gm, line = story(GUNNER), "check Ademus expertise --firearm --dice 1,1,9,9,9"
    assert gm.objection(line) == ["missing-dice"]
    assert "1 to 4" in gm.refused(f"{line} --blast-die 5 {FORCE}")["error"]
