import itertools
import random
from fractions import Fraction

import pytest

from journal.audit import luck, tails


@pytest.mark.parametrize(("count", "sides"), [(1, 10), (3, 10), (5, 4), (7, 2)])
def test_the_tails_agree_with_counting_every_throw(count, sides):
    throws = list(itertools.product(range(1, sides + 1), repeat=count))
    for total in range(count * sides + 2):
        ways = sum(sum(throw) <= total for throw in throws)
        assert tails.sum_at_most(count, sides, total) == Fraction(ways, len(throws))
    for hits in range(-1, count + 2):
        ways = sum(throw.count(1) <= hits for throw in throws)
        assert tails.hits_at_most(count, sides, hits) == Fraction(ways, len(throws))


def throws(chance, roller, count, die=None):
    faces = [die(chance) if die else chance.randint(1, 10) for _ in range(count)]
    return luck.Sample(roller, "player", 10, faces)


def table_of(chance, players=24):
    return [throws(chance, f"honest {n}", chance.randint(5, 200)) for n in range(players)]


def test_at_most_1_in_100_honest_campaigns_is_flagged():
    chance = random.Random(1)
    flagged = sum(
        any(each.flagged for each in luck.judge(table_of(chance, 25))) for _ in range(1000)
    )
    assert flagged <= 10


def better_of_two(chance):
    return max(chance.randint(1, 10), chance.randint(1, 10))


def never_a_one(chance):
    return chance.randint(2, 10)


def one_in_five_is_a_ten(chance):
    return 10 if chance.random() < 0.2 else chance.randint(1, 10)


def one_higher(chance):
    return min(10, chance.randint(1, 10) + (chance.random() < 0.5))


@pytest.mark.parametrize(
    ("die", "dice"),
    [(better_of_two, 80), (never_a_one, 100), (one_in_five_is_a_ten, 130), (one_higher, 900)],
)
def test_the_biases_that_the_manual_names_are_caught_nine_times_in_ten(die, dice):
    chance = random.Random(2)
    honest = [throws(chance, f"honest {n}", 10) for n in range(24)]
    judged = (luck.judge([*honest, throws(chance, "cheat", dice, die)]) for _ in range(200))
    assert sum(rollers[0].flagged and rollers[0].roller == "cheat" for rollers in judged) >= 180


def test_luck_counts_each_die_once_and_everyone_who_rolls(table):
    table.paste("7", "3d10: 10, 10, 9")
    table.play("""
        check Ada strength --post 7
        check Ada strength --dice 4,5,6
        check Orc strength --dice 2 --by Gergő
        check Ada strength --roll
        void 9 --reason again
    """)
    rollers = {(each["name"], each["role"]): each["dice"] for each in table("luck")["rollers"]}
    assert rollers == {("anna", "player"): 6, ("Gergő", "gm"): 1, ("Krónika", "kronika"): 3}


def test_luck_is_put_in_plain_words(table):
    table("check Ada strength --dice 10,10,9")
    # 4 throws in 1,000 make 29 or more. Twice that for the low side, times three tests: 1 in 42.
    assert "about 1 honest player in 42 sees this" in table.text("luck")
    assert "to be expected from fair dice" in table.text("luck")


def test_luck_counts_each_time_that_kronika_rolls_again(table):
    table("character set Ada strength=12")
    table.play(
        "check Ada strength --roll\namend 6 --roll --reason again\namend 6 --target 7 --reason x"
    )
    assert [each["dice"] for each in table("luck")["rollers"]] == [24]
