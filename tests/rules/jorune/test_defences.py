import pytest

from tests.rules.jorune.cast import ATTACK, CHARGE, SHOT, marks, owed, points, roll
from tests.rules.scenes import codes

LOW = "attack Anne Bruno --level 7 --wrong-distance --called --dice 1,1,1\n"
WEAK = "attack Anne Bruno --dice 1,20,20\n"  # 1 success
DODGED = "defend Bruno --with dodge --dice 1,1,1,20\n"
RECEIVE = "defend Bruno --with receive --dice"


# Bruno has 2 dots, movement 4, agility +2 and speed −1.
@pytest.mark.parametrize(
    ("attack", "defence", "expected"),
    [
        (ATTACK, "parry", (2, 14)),  # 12 + 2
        (LOW, "parry", (2, 9)),  # 7 + 2: the attacker's own penalties do not count
        (ATTACK, "dodge", (4, 14)),
        (SHOT, "dodge", (4, 7)),  # 8 − 1
        (CHARGE + ATTACK, "receive", (2, 14)),
        (ATTACK, "dive", (4, 17)),  # 12 − 1 + 6
        (LOW, "dive", (4, 12)),  # 7 − 1 + 6
        (SHOT, "dive", (4, 13)),  # 8 − 1 + 6
    ],
)
def test_the_pool_and_difficulty_of_each_defence(duel, attack, defence, expected):
    assert roll(duel(attack), f"defend Bruno --with {defence}") == expected


def test_the_numbers_of_a_defence_are_keys(duel):
    gm = duel(SHOT, "[defence]\nagainst_shot = 10\ndive = 3")
    assert roll(gm, "defend Bruno --with dodge") == (4, 9)
    assert roll(gm, "defend Bruno --with dive") == (4, 12)


@pytest.mark.parametrize(
    ("lines", "defence"),
    [
        (ATTACK, "parry"),
        (SHOT, "dodge"),
        (ATTACK + "equip Bruno weapon=none", "dodge"),
        (ATTACK + "equip Bruno weapon=bow dots=1 range=9", "dodge"),
        (ATTACK + "equip Bruno weapon=spear dots=1 range=9 thrown=yes", "parry"),
    ],
)
def test_the_default_is_a_parry_for_one_armed_in_melee_else_a_dodge(duel, lines, defence):
    assert f"({defence})" in duel(lines).text("defend Bruno --roll")


@pytest.mark.parametrize(("dice", "margin"), [("15,15", 2), ("14,15", 1), ("14,14", 0)])
def test_a_hit_needs_strictly_more_successes_and_the_difference_is_its_margin(duel, dice, margin):
    gm = duel(ATTACK)
    outcome = gm(f"defend Bruno --dice {dice}")["outcome"]
    assert outcome == {"won": margin > 0, "margin": margin, "wound": None}
    assert owed(gm) == [("Anne", "damage", 3 + margin)] * bool(margin)


def test_none_takes_no_dice(duel):
    gm = duel(ATTACK)
    assert gm.objection("defend Bruno --with none --dice 1") == ["wrong-pool"]
    assert gm("defend Bruno --with none")["outcome"]["margin"] == 2


def test_a_shot_is_parried_only_after_points_for_a_manoeuvre_in_that_round(duel):
    gm, parry = duel(f"special Bruno --spend 1\nround\n{SHOT}"), "defend Bruno --with parry"
    gm("special Bruno --spend 0")
    assert gm.objection(f"{parry} --dice 1,1") == ["cannot-parry"]
    gm("special Bruno --spend 1")
    assert roll(gm, parry) == (2, 7)  # 8 − 1


@pytest.mark.parametrize(("rules", "bonus"), [(None, 4), ("[defence]\ndodged_charge = 1", 1)])
def test_dodging_a_charge_gives_4_on_the_attack_of_the_next_round_only(duel, rules, bonus):
    gm = duel(CHARGE + ATTACK + DODGED, rules)
    for difficulty in (14, 14 + bonus, 14):
        assert roll(gm, "attack Bruno Anne") == (2, difficulty)
        gm("round")


@pytest.mark.parametrize(
    ("lines", "difficulty"),
    [
        (f"{CHARGE}{ATTACK}defend Bruno --with dodge --dice 1,1,20,20\n", 18),
        (f"move Anne charge --dice 20,20\n{ATTACK}{DODGED}", 18),
        (ATTACK + DODGED, 14),
        (f"{CHARGE}{ATTACK}defend Bruno --dice 1,1\n", 14),
        (f"{CHARGE}{ATTACK}defend Bruno --with dodge --dice 1,20,20,20\ndamage Anne --roll\n", 14),
    ],
    ids=["a tie", "a charge with no success", "no charge", "a parry", "a dodge that fails"],
)
def test_what_counts_as_dodging_a_charge(duel, lines, difficulty):
    assert roll(duel(lines + "round"), "attack Bruno Anne") == (2, difficulty)


def test_receiving_a_charge_with_more_successes_hits_the_charger_by_the_difference(duel):
    gm = duel(CHARGE + WEAK)
    assert gm(f"{RECEIVE} 1,1")["outcome"]["won"] is False
    assert owed(gm) == [("Bruno", "damage", 2)]  # bonus 0 + margin 1 + weapon 1
    gm("damage Bruno --dice 2,3")  # against Anne's protection of 2
    assert (gm.hp("Anne"), gm.hp("Bruno")) == (19, 20)
    gm("attack Bruno Anne --dice 1,1")  # it was a defence, so his action is left


@pytest.mark.parametrize(("dice", "due"), [("1,20", []), ("20,20", [("Anne", "damage", 6)])])
def test_a_receive_that_ties_hits_no_one_and_one_that_loses_is_hit(duel, dice, due):
    assert owed(duel(f"{CHARGE}{WEAK}{RECEIVE} {dice}")) == due


@pytest.mark.parametrize(("rules", "left"), [(None, 1), ("[points]\nreceive = 2", 0)])
def test_receiving_costs_a_point(duel, rules, left):
    gm = duel(CHARGE + ATTACK, rules)
    assert gm.objection(f"{RECEIVE} 1,1,1,1 --spend 2") == ["no-points"]
    gm(f"{RECEIVE} 1,1")
    assert points(gm, "Bruno") == left


@pytest.mark.parametrize("weapon", ["polearm", "sword", "thikes", '"long sword"'])
def test_a_polearm_a_sword_or_thikes_can_receive(duel, weapon):
    assert codes(duel(f"equip Bruno weapon={weapon} dots=2\n{CHARGE}{ATTACK}{RECEIVE} 1,1")) == []


@pytest.mark.parametrize("lines", ["", f"{CHARGE}equip Bruno weapon=axe dots=2\n"])
def test_with_no_charge_or_another_weapon_it_is_cannot_receive(duel, lines):
    assert duel(lines + ATTACK).objection(f"{RECEIVE} 1,1") == ["cannot-receive"]


def test_the_weapons_that_receive_are_keys(duel):
    gm = duel(CHARGE + ATTACK, "[receiving]\npolearm = false\nspear = true")
    assert gm.objection(f"{RECEIVE} 1,1") == ["cannot-receive"]
    gm.play(f"equip Bruno weapon=spear dots=2\n{RECEIVE} 1,1")


def test_a_dive_leaves_one_prone_for_the_next_action(duel):
    gm = duel(f"{ATTACK}defend Bruno --with dive --dice 1,1,1,1\nround")
    assert marks(gm, "Bruno") == ["prone"]
    assert gm("attack Bruno Anne --dice 1,1")["outcome"]["difficulty"] == 14
    assert marks(gm, "Bruno") == []


def test_a_defence_is_never_a_second_action(duel):
    lines = f"move Bruno stand\nattack Bruno Anne --dice 1,1\n{ATTACK * 2}{DODGED * 2}"
    assert codes(duel(lines, "[round]\nattacks = 2")) == []
