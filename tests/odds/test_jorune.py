"""Exact odds in the Jorune game, against counting every throw."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest

CAST = """
    character add Anne hp=9 wound_limit=1 movement=2 agility_bonus=1 strength_bonus=3 mind_bonus=1
    character add Bruno hp=9 wound_limit=1 protection=5 size=1 movement=2 speed_bonus=-1
    equip Anne weapon=sling dots=2 damage=0 range=20
    equip Bruno weapon=axe dots=1 damage=1
    fight start Pass Anne Bruno
"""


@pytest.fixture
def gm(newcomer):
    newcomer.init(game="jorune").play(CAST)
    return newcomer


def throws(count, sides):
    return list(itertools.product(range(1, sides + 1), repeat=count))


def shares(values):
    counts = Counter(values)
    return {key: Fraction(n, counts.total()) for key, n in counts.items()}


def successes(count, difficulty):
    return shares(sum(face <= difficulty for face in throw) for throw in throws(count, 20))


def counted(attack, defence, extra, protection):
    """The chance of each cost in HP, with None for a miss, and that of a critical."""
    costs, critical = Counter(), 0
    for (a, p), (d, q) in itertools.product(
        successes(*attack).items(), successes(*defence).items()
    ):
        if a <= d:
            costs[None] += p * q
            continue
        damage = throws(a - d + extra, 8)
        critical += p * q * Fraction(sum(8 in throw for throw in damage), len(damage))
        for cost, share in shares(sum(face > protection for face in t) for t in damage).items():
            costs[cost] += p * q * share
    return dict(costs), critical


def reported(odds):
    rows = [row for row in odds["outcomes"] if row["chance"]]
    costs = {None if r["name"] == "miss" else r["hp"]: Fraction(r["fraction"]) for r in rows}
    return costs, note(odds, "critical")


def note(odds, name):
    return next(Fraction(row["fraction"]) for row in odds["notes"] if row["name"] == name)


def by_level(odds):
    return {r["count"]: Fraction(r["fraction"]) for r in odds["notes"] if r["name"] == "level"}


@pytest.mark.parametrize(
    ("words", "count", "difficulty"),
    [
        ("0", 0, 12),
        ("2d20", 2, 12),
        ("3 --target 7", 3, 7),
        ("2 --target 0", 2, 0),
        ("2 --target 23", 2, 23),
        ("Anne charge", 2, 15),
        ("Anne boxer-step", 2, 13),
    ],
)
def test_the_odds_of_a_roll(gm, words, count, difficulty):
    odds, expected = gm(f"odds check {words}"), successes(count, difficulty)
    assert {
        r["count"]: Fraction(r["fraction"]) for r in odds["outcomes"] if r["chance"]
    } == expected
    assert note(odds, "success") == 1 - expected.get(0, 0)


@pytest.mark.parametrize(
    ("before", "words", "attack", "defence", "extra", "protection"),
    [
        ("", "2 1", (2, 12), (1, 12), 0, 0),
        ("", "3d20 2d20 --level 5", (3, 5), (2, 5), 0, 0),
        ("", "0 1", (0, 12), (1, 12), 0, 0),
        ("", "Anne Bruno", (2, 13), (1, 12), 0, 5),
        ("", "Bruno Anne --called", (1, 7), (2, 13), 1, 0),
        ("", "Anne Bruno --spend 1 --with none", (3, 13), (0, 0), 0, 5),
        ("", "Anne Bruno --wrong-distance --with dive", (2, 9), (2, 17), 0, 5),
        ("", "Anne Bruno --distance 10 --cover 2", (2, 5), (2, 7), 0, 5),  # 12 + 1 − 2 − 6
        ("aim Anne", "Anne Bruno --range long --unaware", (2, 13), (2, 7), 0, 5),  # 6 + 1 + 6
        ("move Anne charge --dice 1,20", "Anne Bruno", (2, 13), (1, 12), 2, 5),
        ("move Bruno boxer-step --dice 1,1", "Anne Bruno", (2, 11), (1, 12), 0, 5),
        ("character set Bruno protection=8", "Anne Bruno", (2, 13), (1, 12), 0, 8),
    ],
)
def test_the_odds_of_an_attack(gm, before, words, attack, defence, extra, protection):
    if before:
        gm(before)
    odds = gm(f"odds attack {words}")
    costs, critical = counted(attack, defence, extra, protection)
    assert reported(odds) == (costs, critical)
    assert note(odds, "any-wound") == sum(share for cost, share in costs.items() if cost)


def test_with_one_die_each_the_best_level_is_10(gm):
    # His die must be at or under the level, and hers above it. With no protection any hit wounds.
    levels = by_level(gm("odds attack 1 1"))
    assert levels == {n: Fraction(n * (20 - n), 400) for n in range(1, 21)}


def test_the_chance_to_wound_is_given_for_each_level(gm):
    expected = {}
    for level in range(1, 21):
        costs, _ = counted((2, level + 1), (1, level), 0, 5)
        expected[level] = sum(share for cost, share in costs.items() if cost)
    assert by_level(gm("odds attack Anne Bruno --level 3")) == expected
    assert "any wound, at level 20" in gm.text("odds attack Anne Bruno")


def test_a_shot_has_no_level(gm):
    assert by_level(gm("odds attack Anne Bruno --ranged")) == {}


def test_audit_gives_the_chance_of_a_result_that_good(gm):
    seq = gm("attack Anne Bruno --dice 13,2")["seq"]
    assert gm(f"audit {seq}")["steps"][0]["at_least"]["fraction"] == "169/400"
