import pytest

from tests.rules.scenes import FORCE, adopt, due, wounds

GUN = "equip Anna ranged=firearm armour=heavy\n"  # 2 + 5 dice
CROSSBOW = "equip Anna ranged=crossbow\n"
SHOOT = "attack Anna Bors --ranged"
SHOT = f"{SHOOT} --total 9 --mishap-die 5"
MISS = f"{SHOT}\ndefend Bors --total 30\n"
TWO_ONES = f"{SHOOT} --mishap-die 5 --dice 1,1,9,9,9,9,9"
OPEN = [("Bors", "defend", 3)]


def rounds_until_ready(gm):
    for rounds in range(1, 9):
        gm("round")
        result = gm.run(f"{SHOT} --dry-run")
        if result.exit_code == 0:
            return rounds
        assert "reloading" in result.output
    return None


def has_gun(gm):
    return "ranged" in gm.character("Anna")["gear"]


@pytest.mark.parametrize(
    ("weapon", "rules", "rounds"),
    [
        ("bow", None, 1),
        ("crossbow", None, 2),
        ("firearm", None, 3),
        ("crossbow", "ranged.crossbow.every = 4", 4),
    ],
)
def test_a_weapon_is_ready_again_after_its_number_of_rounds(duel, weapon, rules, rounds):
    assert rounds_until_ready(duel(f"equip Anna ranged={weapon}\nround\n{MISS}", rules)) == rounds


def test_the_wait_is_that_weapons_own(duel):
    gm = duel(f"{CROSSBOW}{MISS}round")
    assert gm("attack Anna Bors --total 9 --dry-run")["findings"] == []
    gm("equip Anna ranged=bow")
    assert gm(f"{SHOT} --dry-run")["findings"] == []
    gm(CROSSBOW)
    assert gm.objection(SHOT) == ["reloading"]


def test_the_wait_outlasts_a_rejoin_but_not_the_fight(duel):
    gm = duel(f"{CROSSBOW}{MISS}round\nfight leave Anna\nfight join Inn Anna")
    assert gm.objection(SHOT) == ["reloading"]
    gm.play("fight end\nfight start Yard Anna Bors")
    assert gm(SHOT)["findings"] == []


def test_a_mishap_die_of_1_explodes_the_gun(duel):
    gm = duel(f"{GUN}{SHOOT} --mishap-die 1 --blast-die 4")
    assert (has_gun(gm), due(gm)) == (False, [])
    assert wounds(gm, "Anna", "severity", "open") == [("moderate", 4)]  # through heavy armour
    assert gm.objection("attack Anna Bors --total 9") == ["second-action"]


def test_a_new_gun_is_ready_after_an_explosion(duel):
    gm = duel(f"{GUN}{SHOOT} --mishap-die 1 --blast-die 1\n{GUN}")
    assert rounds_until_ready(gm) == 1


@pytest.mark.parametrize("die", [2, 4])
def test_a_mishap_die_of_2_to_4_misfires_for_three_rounds(duel, die):
    gm = duel(f"{GUN}{SHOOT} --mishap-die {die}")
    assert (has_gun(gm), due(gm), gm.hp("Anna")) == (True, [], 20)
    assert gm.objection("attack Anna Bors --total 9") == ["second-action"]
    assert rounds_until_ready(gm) == 3


def test_a_mishap_die_of_5_fires(duel):
    assert due(duel(GUN + SHOT)) == OPEN


def test_the_ruleset_sets_the_faces_that_explode_and_misfire(duel):
    gm = duel(GUN, "[powder]\nexplodes_up_to = 3\nmisfires_up_to = 6")
    shots = [f"{SHOOT} --total 9 --blast-die 1 --mishap-die {n} --dry-run" for n in (3, 4, 6, 7)]
    mishaps = [gm(shot)["outcome"].get("mishap") for shot in shots]
    assert mishaps == ["explodes", "misfires", "misfires", None]


def test_the_ruleset_sets_the_wait_after_a_misfire(duel):
    gm = duel(f"{GUN}{SHOOT} --mishap-die 2", "[powder]\nmisfire_rounds = 1")
    assert rounds_until_ready(gm) == 1


def test_the_ruleset_says_which_weapons_use_powder(duel):
    gm = duel(CROSSBOW, "ranged.crossbow.powder = true\nranged.firearm.powder = false")
    assert gm.objection(f"{SHOOT} --total 9") == ["missing-dice"]
    gm.play(f"{GUN}{SHOOT} --total 9 --mishap-die 1")
    assert (has_gun(gm), due(gm)) == (True, OPEN)


def test_two_ones_in_a_shot_are_ordinary(duel):
    gm = duel(GUN + TWO_ONES)
    assert (has_gun(gm), due(gm)) == (True, OPEN)


def test_the_ruleset_can_make_two_ones_explode_a_shot(duel):
    gm = duel(f"{GUN}{TWO_ONES} --blast-die 2", "[combat]\ntwo_ones_explode = true")
    assert (has_gun(gm), due(gm), gm.hp("Anna")) == (False, [], 18)


def test_two_ones_never_explode_a_bow_and_a_single_1_no_gun(duel):
    gm = duel(GUN + "equip Bors ranged=bow", "[combat]\ntwo_ones_explode = true")
    gm.play(
        f"{SHOOT} --mishap-die 5 --dice 1,2,9,9,9,9,9\nattack Bors Anna --ranged --dice 1,1,1,1"
    )
    assert due(gm) == [*OPEN, ("Anna", "defend", 5)]


def test_dice_given_with_a_misfire_are_kept(duel):
    gm = duel(f"{GUN}{SHOOT} --mishap-die 4 --dice 1,2,1,2,1,2,1")
    assert due(gm) == []
    adopt(gm, "[powder]\nmisfires_up_to = 3")
    assert gm("defend Bors --total 3")["outcome"]["margin"] == 7  # 10 − 3


def test_with_no_mishap_die_the_shot_stands(duel):
    gm = duel(CROSSBOW)
    shot = gm(f"{SHOOT} --total 9")["seq"]
    adopt(gm, "ranged.crossbow.powder = true")
    assert (gm.findings(), due(gm)) == ([("missing-dice", shot)], OPEN)


def test_with_no_attack_dice_there_is_no_opening_roll(duel):
    gm = duel(GUN)
    shot = gm(f"{SHOOT} --mishap-die 4")["seq"]
    adopt(gm, "[powder]\nmisfires_up_to = 3")
    assert (gm.findings(), due(gm)) == ([("missing-dice", shot)], [])


def test_with_no_blast_die_the_gun_is_gone_without_a_wound(duel):
    gm = duel(GUN)
    shot = gm(f"{SHOOT} --mishap-die 2")["seq"]
    adopt(gm, "[powder]\nexplodes_up_to = 2")
    assert (gm.findings(), has_gun(gm), gm.hp("Anna")) == ([("missing-dice", shot)], False, 20)


def test_a_face_that_the_mishap_die_lacks_cannot_be_forced(duel):
    assert "1 to 10" in duel(GUN).refused(f"{SHOOT} --total 9 --mishap-die 11 {FORCE}")["error"]


def test_a_shot_is_offered_only_once_the_weapon_is_ready(duel):
    gm = duel("equip Anna ranged=firearm\nattack Anna Bors --ranged --mishap-die 3")
    for is_ready in (False, False, True):  # a misfire in round 1 is cleared in round 4
        gm("round")
        assert ("Anna may shoot" in gm.text("due")) == is_ready
