from tests.rules.scenes import FORCE, asked, due, extras

HURT = "wound Anna 14\n"  # 6 HP left
PASS = "willpower Anna --dice 10,10,10\n"
FAIL = "willpower Anna --dice 2,2,2\n"


def targets(gm, rounds):
    seen = []
    for _ in range(rounds):
        seen += [each["target"] for each in gm("due")["due"]]
        gm.play(PASS + "round")
    return seen


def halved(gm):
    return gm.character("Anna")["halved"]


def test_at_6_hp_willpower_comes_before_an_attack_or_trick(duel):
    gm = duel("wound Anna 13")
    assert gm("attack Anna Bors --total 9 --dry-run")["findings"] == []
    gm("wound Anna 1")
    assert gm.objection("attack Anna Bors --total 9") == ["willpower-due"]
    assert gm.objection("trick Anna Bors --total 9") == ["willpower-due"]


def test_the_ruleset_sets_the_hp_for_willpower(duel):
    gm = duel("wound Anna 10\nwound Bors 9", "[willpower]\nat_hp = 10")
    assert due(gm) == [("Anna", "willpower", 3)]


def test_defending_and_sneaking_need_no_willpower(duel):
    gm = duel(HURT + "attack Bors Anna --total 5\ndefend Anna --total 5\nsneak Anna Bors --dice 1")
    assert gm.findings() == []


def test_willpower_is_a_pool_of_mentality(duel):
    gm = duel(HURT)
    assert asked(gm, "willpower Anna") == "3d10"
    assert gm.objection("willpower Anna --dice 9,9") == ["wrong-pool"]


def test_two_successes_against_7_hold_for_one_round(duel):
    gm = duel(HURT)
    assert gm("willpower Anna --dice 7,7,6")["outcome"] == {"successes": 2, "botch": False}
    gm.play("attack Anna Bors --dice 1,1,1,1\ndefend Bors --total 9\nround")
    assert gm.objection("attack Anna Bors --total 9") == ["willpower-due"]


def test_a_1_cancels_a_success_of_willpower(duel):
    assert halved(duel(HURT + "willpower Anna --dice 10,10,1"))


def test_willpower_can_be_botched(duel):
    assert duel(HURT)("willpower Anna --dice 1,1,1")["outcome"] == {"successes": 0, "botch": True}


def test_the_ruleset_sets_the_successes_needed(duel):
    assert not halved(duel(HURT + "willpower Anna --dice 7,2,2", "[willpower]\nsuccesses = 1"))


def test_the_target_rises_with_each_check_passed_up_to_10(duel):
    assert targets(duel(HURT), 5) == [7, 8, 9, 10, 10]


def test_rounds_without_a_check_do_not_raise_the_target(duel):
    gm = duel(HURT + PASS + "round\nround\nround")
    assert gm("willpower Anna --dice 7,8,8")["outcome"]["successes"] == 2  # against 8


def test_the_ruleset_sets_the_first_and_last_target(duel):
    gm = duel(HURT, "[willpower]\nfirst_target = 4\nlast_target = 5")
    assert targets(gm, 3) == [4, 5, 5]


def test_failure_halves_each_combat_pool_with_its_gear_rounding_down(duel):
    gm = duel(HURT + FAIL + "equip Anna melee=one-handed ranged=bow shield=small")
    gm("attack Bors Anna --total 5")
    assert asked(gm, "attack Anna Bors") == asked(gm, "trick Anna Bors") == "3d10"  # (4 + 3) / 2
    assert asked(gm, "attack Anna Bors --ranged") == "2d10"  # (2 + 3) / 2
    assert asked(gm, "defend Anna") == "3d10"  # (5 + 2) / 2


def test_the_rulebooks_trick_between_two_halved_fighters(duel):
    gm = duel(HURT + FAIL + "wound Bors 14\nwillpower Bors --dice 2,2,2,2")
    gm.play("equip Anna melee=small\nequip Bors melee=small\ntrick Anna Bors --dice 5,5,5")
    assert gm("defend Bors --dice 4,4,3")["outcome"] == {"won": True, "margin": 4, "wound": None}


def test_the_crowd_comes_off_after_halving(duel):
    gm = duel(HURT + FAIL + extras("Cili") + "equip Anna shield=medium\nfight face Anna Cili")
    gm("attack Bors Anna --total 5")
    assert due(gm) == [("Anna", "defend", 2)]  # (5 + 3) / 2 − 2


def test_points_from_gear_are_not_halved(duel):
    gm = duel(HURT + FAIL + "equip Anna melee=one-handed", '[combat]\ngear_bonus = "points"')
    assert asked(gm, "attack Anna Bors") == "2d10+3"


def test_attributes_are_not_halved(duel):
    gm = duel(HURT + FAIL + "character set Anna dexterity=4\nsneak Bors Anna --total 20")
    assert asked(gm, "sneak Anna Bors") == asked(gm, "check Anna dexterity") == "4d10"
    gm.play("defend Anna --dice 1,1,1\nattack Bors Anna --total 5")
    assert due(gm) == [("Anna", "defend", 4)]


def test_the_halved_roll_no_more_checks(duel):
    gm = duel(HURT + FAIL + "round")
    assert gm.objection(PASS) == ["not-due"]
    assert gm("attack Anna Bors --dice 5,5")["findings"] == []


def test_halving_outlasts_healing_and_a_rejoin_but_not_the_fight(duel):
    gm = duel(HURT + FAIL + "heal Anna 14\nfight leave Anna")
    assert not halved(gm)
    gm("fight join Inn Anna")
    assert halved(gm)
    gm.play("fight end\nfight start Yard Anna Bors")
    assert not halved(gm)


def test_the_checks_passed_belong_to_the_fight(duel):
    gm = duel(HURT + PASS + "round\nfight leave Anna\nfight join Inn Anna")
    assert targets(gm, 1) == [8]
    gm.play("fight end\nfight start Yard Anna Bors")
    assert targets(gm, 1) == [7]


def test_a_check_above_the_hp_is_not_due_and_does_nothing(duel):
    gm = duel("wound Anna 13")
    assert gm.objection(FAIL) == ["not-due"]
    gm.play(f"{FAIL.strip()} {FORCE}\n{PASS.strip()} {FORCE}\nwound Anna 1")
    assert targets(gm, 1) == [7]


def test_a_second_check_in_a_round_is_not_due_and_does_nothing(duel):
    gm = duel(HURT + PASS)
    assert gm.objection(FAIL) == ["not-due"]
    gm(f"{FAIL.strip()} {FORCE}")
    assert not halved(gm)


def test_no_check_is_due_outside_a_fight(story):
    assert story(HURT).objection(PASS) == ["not-due"]
