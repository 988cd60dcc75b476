"""The keys that change how d10 works."""

import itertools
from collections import Counter

import pytest

from tests.rules.scenes import adopt, blow, codes, dawns, due, wounds

EXPLODING = "dice.explode_on = 9"
FORMULAS = """
[combat]
margin = "attack - answer - absorbs + dexterity"
damage = "wound + margin / 4 + attack % 2 - other.dexterity"
least_damage = 1
"""


def test_each_die_that_explodes_adds_one_in_any_order(duel):
    gm = duel(rules=EXPLODING)
    for dice in ("9,2,2,2", "9,2,2,2,10", "2,2,2,2,2"):
        assert gm.objection(f"attack Anna Bors --dice {dice}") == ["wrong-pool"]
    gm("attack Anna Bors --dice 2,2,2,2,10,9")
    assert gm("defend Bors --total 3")["outcome"]["margin"] == 24


def test_a_total_has_no_upper_bound(duel):
    gm = duel(rules=EXPLODING)
    assert gm.objection("attack Anna Bors --total 3") == ["wrong-pool"]
    gm("attack Anna Bors --total 300")


def test_checks_explode_but_mishap_and_blast_dice_do_not(duel):
    gm = duel("equip Anna ranged=firearm\nequip Bors ranged=firearm", EXPLODING)
    assert gm("check Anna dexterity --dice 9,10,5")["outcome"]["successes"] == 3
    gm("attack Anna Bors --ranged --mishap-die 10 --total 20")
    adopt(gm, "dice.explode_on = 2", "--from-now")
    gm("attack Bors Anna --ranged --mishap-die 1 --blast-die 4")
    assert gm.hp("Bors") == 16


def test_kronika_rolls_the_added_dice_too(story):
    gm = story("check Anna mentality --roll\n" * 8, "dice.explode_on = 4")
    throws = [each.content.faces for each in gm.campaign.log(limit=8).entries]
    assert [sum(face < 4 for face in faces) for faces in throws] == [3] * 8
    assert max(map(len, throws)) > 3


@pytest.mark.parametrize(
    "text", ["4d10: 10, 2, 2, 2, 5", "5d10: 10, 2, 2, 2, 5", "dobása 5d10-zel 21"]
)
def test_an_exploded_throw_is_read_from_a_post(duel, text):
    gm = duel(rules=EXPLODING)
    gm.paste("1", text)
    gm("attack Anna Bors --post 1")
    assert gm("defend Bors --total 3")["outcome"]["margin"] == 18
    assert codes(gm) == []


def test_no_exploding_die_is_invented_for_the_past(duel):
    gm = duel("attack Anna Bors --dice 10,2,2,2\ndefend Bors --dice 2,2,2")
    adopt(gm, EXPLODING)
    assert (gm.hp("Bors"), codes(gm)) == (17, ["wrong-pool"])
    adopt(gm, "dice.explode_on = false")
    assert codes(gm) == []


def one_die(worth, explodes):
    """The chance of each worth of a die with those that it adds."""
    done, going = Counter(), {0: 1.0}
    for _ in range(20):
        runs, going = going, Counter()
        for (so_far, chance), face in itertools.product(runs.items(), range(1, 11)):
            (going if face >= explodes else done)[so_far + worth(face)] += chance / 10
    return done


def throw(count, worth=int, explodes=11):
    totals, die = {0: 1.0}, one_die(worth, explodes)
    for _ in range(count):
        before, totals = totals, Counter()
        for (a, p), (b, q) in itertools.product(before.items(), die.items()):
            totals[a + b] += p * q
    return totals


def severity(margin):
    steps = [(36, "mortal", 12), (26, "severe", 6), (6, "moderate", 3), (1, "light", 1)]
    return next((row[1:] for row in steps if margin >= row[0]), ("miss", 0))


def outcomes(odds):
    return {(row["name"], row["hp"]): row["chance"] for row in odds["outcomes"] if row["chance"]}


def test_the_odds_of_an_attack_with_exploding_dice(story):
    expected = Counter()
    for (a, p), (d, q) in itertools.product(*(throw(n, int, 9).items() for n in (2, 1))):
        expected[severity(a - d)] += p * q
    odds = story(rules=EXPLODING)("odds attack 2 1")
    assert outcomes(odds) == pytest.approx(dict(expected), abs=1e-6)


@pytest.mark.parametrize("target", [5, 10])
def test_the_odds_of_a_check_with_exploding_dice(story, target):
    expected = Counter()
    for net, chance in throw(3, lambda face: (face >= target) - (face == 1), 9).items():
        expected[max(0, net)] += chance
    odds = story(rules=EXPLODING)(f"odds check Anna mentality --target {target}")
    found = {row["count"]: row["chance"] for row in odds["outcomes"]}
    assert [found[n] for n in range(5)] == pytest.approx([expected[n] for n in range(5)], abs=1e-6)


def by_the_formulas(attack, answer):
    """Anna has dexterity 1. Bors has 2, and armour that absorbs 2."""
    margin = attack - answer - 2 + 1
    name, wound = severity(margin)
    return name, wound and max(1, wound + margin // 4 + attack % 2 - 2)


@pytest.mark.parametrize(("attack", "answer"), [(10, 9), (10, 8), (21, 5), (40, 3)])
def test_formulas_give_the_margin_and_the_damage(duel, attack, answer):
    gm = duel(f"equip Bors armour=medium\nattack Anna Bors --total {attack}", FORMULAS)
    assert gm(f"defend Bors --total {answer}")["outcome"]["margin"] == attack - answer - 1
    name, hp = by_the_formulas(attack, answer)
    assert wounds(gm, "Bors", "severity", "open") == ([(name, hp)] if hp else [])


def test_the_odds_follow_those_formulas(duel):
    expected = Counter()
    for (a, p), (d, q) in itertools.product(throw(4).items(), throw(3).items()):
        expected[by_the_formulas(a, d)] += p * q
    odds = duel("equip Bors armour=medium", FORMULAS)("odds attack Anna Bors")
    assert outcomes(odds) == pytest.approx(dict(expected), abs=1e-6)


def test_the_odds_follow_what_the_margin_reads(duel):
    gm = duel(rules='[combat]\nmargin = "attack - answer * dexterity"\ndamage = "wound + margin"')
    for dexterity in (2, 1):
        expected = Counter()
        for (a, p), (d, q) in itertools.product(throw(4).items(), throw(3).items()):
            name, wound = severity(a - d * dexterity)
            expected[name, wound and wound + a - d * dexterity] += p * q
        gm(f"character set Anna dexterity={dexterity}")
        assert outcomes(gm("odds attack Anna Bors")) == pytest.approx(dict(expected), abs=1e-6)


def test_a_trick_keeps_its_plain_margin(duel):
    gm = duel("trick Anna Bors --total 10", 'combat.margin = "-5"')
    assert gm("defend Bors --total 9")["outcome"]["margin"] == 1


def test_a_damage_formula_reaches_the_past(duel):
    gm = duel(blow(10))
    adopt(gm, 'combat.damage = "margin"')
    assert gm.hp("Bors") == 10


def test_who_rolls_willpower_and_with_what(duel):
    rules = '[willpower]\nat_hp = "max_hp / 2"\nattribute = "Ügyesség"\nwhen = "not npc"'
    gm = duel("character set Bors --npc\nwound Bors 15\nwound Anna 9", rules)
    assert due(gm) == []
    gm("wound Anna 1")
    assert due(gm) == [("Anna", "willpower", 1)]
    assert gm.objection("attack Anna Bors --total 9") == ["willpower-due"]
    assert gm.objection("willpower Bors --dice 9,9") == ["not-due"]
    gm("attack Bors Anna --total 9")


def test_a_wound_that_closes_by_itself_leaves_decay_to_the_next(story):
    gm = story("travel Anna\nwound Anna 2\nwound Anna 3", "wounds.light.heals_every_days = 3")
    assert dawns(gm, "Anna", 6) == [15, 14, 15, 14, 14, 14]
    assert wounds(gm, "Anna", "severity", "open") == [("moderate", 6)]


def test_such_a_wound_is_forecast_and_heals_by_care_alone_once_treated(story):
    gm = story("wound Anna 2\nwound Bors 2", "wounds.light.heals_every_days = 3")
    assert gm("forecast Anna")["characters"][0]["whole_on"] == 7
    gm.play("treat Bors bandage\ntravel Bors")
    assert dawns(gm, "Bors", 3) == [18, 18, 18]
