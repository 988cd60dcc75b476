import pytest

from tests.rules.jorune.cast import (
    ATTACK,
    BOW,
    CHARGE,
    HIT,
    asked,
    fighters,
    marks,
    owed,
    points,
    roll,
)
from tests.rules.scenes import FORCE, codes

STEP = "move Bruno boxer-step --dice 14,14,15,1\n"  # at 12 + 2: 3 successes
HOLDS = "defend Bruno --dice 1,1\n"


def test_action_points_are_the_mind_bonus_and_the_weapon_dots(duel):
    assert fighters(duel(), "points") == {"Anne": 4, "Bruno": 2}


def test_with_no_weapon_the_unarmed_dots_stand_for_its_dots(duel):
    gm = duel("equip Anne weapon=none")
    assert (points(gm, "Anne"), asked(gm, "initiative Anne")) == (2, "1d4+1")  # 1 + 1; 2 + 1 − 2


@pytest.mark.parametrize(("rules", "left"), [(None, 1), ('[points]\nper = "round"', 4)])
def test_points_last_a_fight_or_by_a_key_a_round(duel, rules, left):
    assert points(duel("special Anne --spend 3\nround", rules), "Anne") == left


def test_points_come_back_in_a_new_fight_but_not_by_rejoining(duel):
    gm = duel("special Anne --spend 3\nfight leave Anne\nfight join Pass Anne")
    assert points(gm, "Anne") == 1
    gm.play("fight end\nfight start Ford Anne Bruno")
    assert points(gm, "Anne") == 4


@pytest.mark.parametrize(
    ("before", "line", "pool"),
    [
        ("", "initiative Anne", "3d4+3"),
        ("", "move Anne charge", "4d20"),
        ("", "attack Anne Bruno", "5d20"),
        ("attack Bruno Anne --dice 1,1", "defend Anne", "5d20"),
        (HIT, "damage Anne", "6d8"),
    ],
)
def test_a_point_buys_one_more_die_and_no_more_can_be_spent_than_are_left(duel, before, line, pool):
    gm = duel(before)
    assert asked(gm, f"{line} --spend 2") == pool
    assert gm.objection(f"{line} --spend 5 --roll") == ["no-points"]
    gm(f"{line} --spend 2 --roll")
    assert points(gm, "Anne") == 2


def test_a_special_blow_costs_what_the_gm_says_and_is_no_action(duel):
    gm = duel(f'{ATTACK}special Anne --spend 4 --note "disarms"')
    assert points(gm, "Anne") == 0
    assert gm.objection("special Anne --spend 1") == ["no-points"]


def test_points_buy_nothing_where_no_dice_are_rolled(duel):
    gm = duel(ATTACK)
    for line in ("move Bruno stand", "move Bruno hold", "defend Bruno --with none"):
        assert "points buy none" in gm.refused(f"{line} --spend 1")["error"]


def test_initiative_is_a_d4_and_speed_and_dots_less_protection_and_size(duel):
    gm = duel()
    assert gm("initiative Anne --dice 4")["outcome"] == {"initiative": 7}  # 4 + 2 + 3 − 2 − 0
    assert gm("initiative Bruno --total 1")["outcome"] == {"initiative": -2}  # 1 − 1 + 2 − 3 − 1


def test_initiative_is_once_a_fight(duel):
    gm = duel("initiative Anne --dice 1\nround")
    assert [each["name"] for each in gm("due")["due"]] == ["Bruno"]
    assert gm.objection("initiative Anne --dice 4") == ["not-due"]
    gm(f"initiative Anne --dice 4 {FORCE}")
    assert fighters(gm, "initiative")["Anne"] == 4
    gm.play("fight end\nfight start Ford Anne\ninitiative Anne --dice 4")


def test_status_shows_moves_lowest_first_and_attacks_highest_first(duel):
    gm = duel("""
        character add Cléo hp=9 wound_limit=1 speed_bonus=9
        fight join Pass Cléo
        initiative Bruno --dice 4   # 1
        initiative Anne --dice 1    # 4
        initiative Cléo --dice 1    # 10
    """)
    assert list(fighters(gm, "attack_order").items()) == [("Cléo", 1), ("Anne", 2), ("Bruno", 3)]
    assert fighters(gm, "move_order") == {"Bruno": 1, "Anne": 2, "Cléo": 3}
    assert "Cléo (initiative 10, move order 3, attack order 1" in gm.text("status")


def test_posts_out_of_order_are_allowed(duel):
    order = "initiative Anne --dice 4\ninitiative Bruno --dice 1\n"
    assert codes(duel(f"{order}attack Bruno Anne --dice 1,1\n{CHARGE}{ATTACK}{STEP}")) == []


@pytest.mark.parametrize(
    "line",
    ["initiative Anne --dice 1", CHARGE, "aim Anne", "reload Anne", "special Anne --spend 1"],
)
def test_outside_a_fight_nothing_of_a_round_is_due(story, line):
    assert story(BOW).objection(line) == ["not-due"]


MOVE, HOLD, AIM, RELOAD = "move Anne stand", "move Anne hold", "aim Anne", "reload Anne"
STRIKE, SHOOT = "attack Anne Bruno --dice 20,20", "attack Anne Bruno --ranged --dice 20,20"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (MOVE, MOVE),
        (MOVE, HOLD),
        (HOLD, MOVE),
        (STRIKE, STRIKE),
        (STRIKE, SHOOT),
        (SHOOT, STRIKE),
        (AIM, SHOOT),
        (SHOOT, RELOAD),
        (RELOAD, AIM),
        (MOVE, SHOOT),
        (AIM, MOVE),
        (HOLD, SHOOT),
        (SHOOT, HOLD),
    ],
)
def test_a_round_is_a_move_and_an_attack_or_one_ranged_action(duel, first, second):
    assert duel(BOW + first).objection(second) == ["second-action"]


def test_each_round_brings_new_actions(duel):
    assert codes(duel(f"{CHARGE}{ATTACK}{HOLDS}round\n{HOLD}\n{ATTACK}")) == []


@pytest.mark.parametrize(
    ("key", "first", "second"),
    [("moves", MOVE, HOLD), ("attacks", STRIKE, STRIKE), ("ranged_actions", MOVE, SHOOT)],
)
def test_the_actions_of_a_round_are_keys(duel, key, first, second):
    gm = duel(f"{BOW}{first}\n{second}", f"[round]\n{key} = 2")
    assert gm.objection(second) == ["second-action"]


PENALTY = "extra_defence_penalty = 3\n"


@pytest.mark.parametrize(
    ("keys", "move", "difficulties"),
    [
        ("", "", [14, 14, 14]),
        (PENALTY, "", [14, 11, 8]),
        (PENALTY, "move Bruno hold", [14, 14, 11]),
        (PENALTY + "free_defences = 2", "", [14, 14, 11]),
        (PENALTY + "hold_defences = 2", "move Bruno hold", [14, 14, 14]),
    ],
)
def test_the_first_defence_is_free_and_a_second_for_one_who_holds(duel, keys, move, difficulties):
    gm = duel(ATTACK * 3 + move, f"[round]\nattacks = 3\n{keys}")
    for difficulty in difficulties:
        assert roll(gm, "defend Bruno") == (2, difficulty)
        gm(HOLDS)
    gm.play("round\n" + ATTACK)
    assert roll(gm, "defend Bruno") == (2, 14)


@pytest.mark.parametrize(("rules", "base"), [(None, 12), ("[moves]\ndifficulty = 9", 9)])
def test_moves_roll_movement_with_agility_for_a_step_and_strength_for_a_charge(duel, rules, base):
    gm = duel(rules=rules)
    assert roll(gm, "move Anne boxer-step") == (2, base + 1)
    assert roll(gm, "move Anne charge") == (2, base + 3)


@pytest.mark.parametrize(("rules", "difficulty"), [(None, 10), ("[moves]\nboxer_step = 2", 7)])
def test_a_boxers_step_takes_1_for_each_success_off_the_next_attack(duel, rules, difficulty):
    gm = duel(STEP + "round", rules)
    assert roll(gm, "attack Anne Bruno") == (3, difficulty)  # 12 + 1 − 3, or − 6
    gm(ATTACK)
    assert roll(gm, "defend Bruno") == (2, 14)
    gm.play(HOLDS + "round")
    assert roll(gm, "attack Anne Bruno") == (3, 13)


@pytest.mark.parametrize(("rules", "dice"), [(None, 6), ("[moves]\ncharge_damage = 5", 9)])
def test_a_charge_with_a_success_adds_2_damage_dice_and_knocks_back(duel, rules, dice):
    gm = duel("move Anne charge --dice 15,15\n" + ATTACK, rules)
    assert "Bruno is knocked back" in gm.text("defend Bruno --dice 1,20")
    assert owed(gm) == [("Anne", "damage", dice)]  # 1 + 1 + 2, and the charge once


@pytest.mark.parametrize("charge", ["move Anne charge --dice 16,16\n", CHARGE + "round\n"])
def test_a_charge_with_no_success_or_in_another_round_adds_nothing(duel, charge):
    gm = duel(charge + ATTACK)
    assert "knocked" not in gm.text("defend Bruno --dice 1,20")
    assert owed(gm) == [("Anne", "damage", 4)]


@pytest.mark.parametrize("lines", [f"{ATTACK}{CHARGE}defend Bruno --dice 1,20", HIT + CHARGE])
def test_a_charge_posted_after_its_attack_counts_until_the_damage_is_rolled(duel, lines):
    assert owed(duel(lines)) == [("Anne", "damage", 6)]


@pytest.mark.parametrize(("rules", "difficulty"), [(None, 9), ("[moves]\nstand_penalty = 1", 13)])
def test_standing_takes_no_roll_ends_prone_and_costs_5_on_the_next_defence(duel, rules, difficulty):
    gm = duel(f"{ATTACK}defend Bruno --with dive --dice 1,1,1,1\nmove Bruno stand\nround", rules)
    assert marks(gm, "Bruno") == []
    gm(ATTACK)
    assert roll(gm, "defend Bruno") == (2, difficulty)  # 12 + 2 − 5, or − 1
    gm.play(f"{HOLDS}round\n{ATTACK}")
    assert roll(gm, "defend Bruno") == (2, 14)


def test_a_shot_is_offered_only_once_the_weapon_is_reloaded(duel):
    gm = duel("""
        equip Anne weapon=bow dots=2 range=40 reload=1
        attack Anne Bruno --ranged --dice 20,20
        defend Bruno --with none
        round
    """)
    assert "Anne may shoot" not in gm.text("due")
    gm.play("reload Anne\nround")
    assert "Anne may shoot" in gm.text("due")
