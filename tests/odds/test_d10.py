"""Exact odds, against counting every throw."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest


def throws(count):
    return list(itertools.product(range(1, 11), repeat=count))


def chances(rows, key="name"):
    return {row[key]: Fraction(row["fraction"]) for row in rows if row["chance"]}


def shares(counts):
    return {key: Fraction(n, counts.total()) for key, n in counts.items()}


def wound(margin):
    steps = [(36, "mortal"), (26, "severe"), (6, "moderate"), (1, "light")]
    return next((name for least, name in steps if margin >= least), "miss")


@pytest.mark.parametrize(("count", "target"), [(0, 5), (1, 2), (3, 5), (4, 10)])
def test_the_odds_of_a_check(gm, count, target):
    counted = Counter(max(0, sum(face >= target for face in t) - t.count(1)) for t in throws(count))
    odds = gm(f"odds check {count}d10 --target {target}")
    assert chances(odds["outcomes"], "count") == shares(counted)
    assert chances(odds["notes"]).get("botch", 0) == (Fraction(1, 10**count) if count else 0)


def test_the_odds_of_a_botch_with_no_success(newcomer):
    gm = newcomer.init('[checks]\nbotch = "no-success"')
    botches = sum(1 in throw and max(throw) < 6 for throw in throws(3))
    assert chances(gm("odds check 3 --target 6")["notes"])["botch"] == Fraction(botches, 1000)


@pytest.mark.parametrize(("attack", "defence"), [(1, 1), (4, 0), (3, 1), (2, 2)])
def test_the_odds_of_an_attack(gm, attack, defence):
    counted = Counter(wound(sum(a) - sum(d)) for a in throws(attack) for d in throws(defence))
    assert chances(gm(f"odds attack {attack} {defence}k10")["outcomes"]) == shares(counted)


def test_the_odds_take_characters_as_they_stand(gm):
    gm.play("""
        character add Ada hp=15 melee=1
        character add Bea hp=15
        character add Orc hp=15 defence=3
        equip Ada melee=small
        equip Orc armour=light
        fight start inn Ada Bea Orc
        fight face Orc Bea
    """)
    odds = gm("odds attack Ada Orc")
    # Ada would be the second to face him, which costs him two dice. The armour absorbs 1.
    assert [pool["dice"] for pool in odds["pools"]] == [3, 1]
    assert [row["hp"] for row in odds["outcomes"]] == [0, 0, 2, 5, 11]
    wounding = sum(sum(a) - sum(d) >= 6 for a in throws(3) for d in throws(1))
    assert chances(odds["notes"]) == {"any-wound": Fraction(wounding, 10**4)}


@pytest.mark.parametrize("two_ones", [False, True])
def test_the_odds_of_a_shot_count_its_mishaps(newcomer, two_ones):
    rules = (
        f"[ranged]\nfirearm = {{ bonus = 2 }}\n[combat]\ntwo_ones_explode = {str(two_ones).lower()}"
    )
    gm = newcomer.init(rules)
    gm.play("character add Ada hp=15 ranged=1\nequip Ada ranged=firearm")
    counted = Counter(
        "misfire" if 2 <= mishap <= 4
        else "explosion" if mishap == 1 or (two_ones and shot.count(1) > 1)
        else wound(sum(shot) - defence)
        for mishap, defence, *shot in throws(5)
    )  # fmt: skip
    assert chances(gm("odds attack Ada 1 --ranged")["outcomes"]) == shares(counted)


def test_audit_gives_the_chance_of_a_result_that_good(gm):
    gm.play(
        "character add Ada hp=15 dexterity=2\ncharacter add Orc hp=9\nsneak Ada Orc --dice 9,10"
    )
    assert gm("audit 4")["steps"][0]["at_least"]["fraction"] == "3/100"
    assert "this good or better: 3.0%" in gm.text("audit 4")
