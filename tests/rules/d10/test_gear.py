import pytest

from tests.rules.scenes import FORCE, adopt, asked, due

STRONG = "character set Anna strength=4\n"


@pytest.mark.parametrize(
    ("slot", "roll", "value", "items"),
    [
        ("melee", "attack Anna Bors", 4, "improvised small one-handed two-handed"),
        ("ranged", "attack Anna Bors --ranged", 2, "improvised thrown bow crossbow firearm"),
        ("shield", "defend Anna", 5, "improvised small medium large"),
    ],
)
def test_gear_adds_as_many_dice_as_its_category(duel, slot, roll, value, items):
    gm = duel(STRONG + "attack Bors Anna --total 9", "[combat]\nactions_per_round = 9")
    for bonus, item in enumerate(items.split(), 1):
        gm(f"equip Anna {slot}={item}")
        assert asked(gm, roll) == f"{value + bonus}d10"


def test_the_ruleset_sets_each_bonus(duel):
    gm = duel(
        "equip Anna melee=small ranged=bow shield=small\nattack Bors Anna --total 9",
        "melee.small.bonus = 5\nranged.bow.bonus = 0\nshield.small.bonus = 1",
    )
    rolls = ("attack Anna Bors", "attack Anna Bors --ranged", "defend Anna")
    assert [asked(gm, roll) for roll in rolls] == ["9d10", "2d10", "6d10"]


def test_gear_can_add_points_in_place_of_dice(duel):
    gm = duel(
        "equip Anna melee=one-handed\nequip Bors shield=small\nattack Anna Bors --dice 5,5,5,5",
        '[combat]\ngear_bonus = "points"',
    )
    assert gm("defend Bors --dice 5,5,5")["outcome"]["margin"] == 6  # (20 + 3) − (15 + 2)


def test_a_bare_total_is_that_of_the_dice_before_points(duel):
    gm = duel("equip Anna melee=one-handed", '[combat]\ngear_bonus = "points"')
    assert gm.objection("attack Anna Bors --total 43") == ["wrong-pool"]
    gm("attack Anna Bors --total 10")
    assert gm("defend Bors --total 10")["outcome"]["margin"] == 3


def test_none_takes_gear_off(story):
    gm = story("equip Anna melee=small armour=light\nequip Anna melee=none")
    assert gm.character("Anna")["gear"] == {"armour": "light"}


def test_the_heaviest_gear_needs_strength_4(story):
    gm = story("character set Anna strength=3 stamina=3\ncharacter set Bors strength=4")
    for item in ("melee=two-handed", "shield=large", "armour=full"):
        assert gm.objection(f"equip Anna {item}") == ["gear-requirement"]
        assert gm(f"equip Bors {item} --dry-run")["findings"] == []


def test_any_one_of_the_needs_is_enough(story):
    gm = story("character set Anna stamina=4")
    assert gm("equip Anna armour=full")["findings"] == []
    assert gm.objection("equip Anna shield=large") == ["gear-requirement"]


def test_the_ruleset_sets_what_gear_needs(story):
    gm = story(
        rules="melee.two-handed.needs.strength = 1\nranged.bow.needs.dexterity = 2\n"
        "shield.large.needs.mentality = 3\narmour.light.needs.stamina = 2"
    )
    for item in ("melee=two-handed", "shield=large"):
        assert gm(f"equip Anna {item} --dry-run")["findings"] == []
    for item in ("ranged=bow", "armour=light"):
        assert gm.objection(f"equip Anna {item}") == ["gear-requirement"]


def test_a_two_handed_weapon_leaves_no_hand_for_a_shield(story):
    gm = story(STRONG)
    assert gm.objection("equip Anna melee=two-handed shield=small") == ["gear-requirement"]
    gm("equip Anna shield=small")
    assert gm.objection("equip Anna melee=two-handed") == ["gear-requirement"]
    gm("equip Anna melee=two-handed shield=none")
    assert gm.objection("equip Anna shield=small") == ["gear-requirement"]


def test_the_ruleset_says_which_weapons_bar_a_shield(story):
    gm = story(STRONG, "melee.two-handed.no_shield = false\nmelee.small.no_shield = true")
    assert gm("equip Anna melee=two-handed shield=small")["findings"] == []
    assert gm.objection("equip Anna melee=small") == ["gear-requirement"]


def test_requirements_are_judged_only_at_equip(duel):
    gm = duel(f"equip Anna melee=two-handed shield=small {FORCE}\nequip Anna armour=light")
    assert gm("attack Anna Bors --dice 1,1,1,1,1,1,1,1")["findings"] == []  # 4 + 4


def test_a_shot_needs_a_ranged_weapon(duel):
    gm = duel("equip Anna melee=small")
    assert gm.objection("attack Anna Bors --ranged --dice 5,5") == ["no-weapon"]


def test_a_throw_reaches_10_metres_unless_forced(duel):
    gm, throw = duel("equip Anna ranged=thrown"), "attack Anna Bors --ranged --total 9 --distance"
    assert gm(f"{throw} 10 --dry-run")["findings"] == []
    assert gm.objection(f"{throw} 11") == ["out-of-range"]
    gm(f"{throw} 11 {FORCE}")
    assert due(gm) == [("Bors", "defend", 3)]


def test_the_ruleset_sets_the_reach(duel):
    gm = duel("equip Anna ranged=thrown", "ranged.thrown.reach = 30")
    assert gm.objection("attack Anna Bors --ranged --total 9 --distance 31") == ["out-of-range"]
    assert gm("attack Anna Bors --ranged --total 9 --distance 30")["findings"] == []


def test_a_distance_makes_a_shot_and_a_bow_has_no_limit(duel):
    gm = duel("equip Anna ranged=bow")
    assert gm("attack Anna Bors --distance 900 --dice 1,2,3,4,5")["findings"] == []  # 2 + 3


@pytest.mark.parametrize(
    ("shield", "rules"),
    [("medium", None), ("large", None), ("small", "shield.small.slow_to_drop = true")],
)
def test_dropping_a_strapped_shield_is_an_action(duel, shield, rules):
    gm = duel(f"{STRONG}equip Anna shield={shield}\nequip Anna shield=none", rules)
    assert gm.objection("attack Anna Bors --total 9") == ["second-action"]


@pytest.mark.parametrize(
    ("shield", "rules"), [("small", None), ("medium", "shield.medium.slow_to_drop = false")]
)
def test_dropping_another_shield_is_free(duel, shield, rules):
    gm = duel(f"equip Anna shield={shield}\nequip Anna shield=none", rules)
    assert gm("attack Anna Bors --total 9")["findings"] == []


def test_swapping_a_strapped_shield_drops_it_but_keeping_it_does_not(duel):
    gm = duel("equip Anna shield=medium\nattack Anna Bors --total 9")
    assert gm("equip Anna shield=medium melee=small")["findings"] == []
    assert gm.objection("equip Anna shield=small") == ["second-action"]


def test_outside_a_fight_a_shield_is_dropped_at_leisure(story):
    gm = story("equip Anna shield=medium\nequip Anna shield=none\nfight start Inn Anna Bors")
    assert gm("attack Anna Bors --total 9")["findings"] == []


@pytest.mark.parametrize("dice", ["--dice 5,5,5,5,5,5,5", "--total 35"])
def test_gear_that_was_thrown_as_dice_adds_no_points_as_well(duel, dice):
    gm = duel(f"equip Anna melee=one-handed\nattack Anna Bors {dice}")
    adopt(gm, '[combat]\ngear_bonus = "points"')
    assert gm("defend Bors --total 5")["outcome"]["margin"] == 35 - 5
    gm.play("round\nattack Anna Bors --total 20")
    assert gm("defend Bors --total 5")["outcome"]["margin"] == 20 + 3 - 5


def test_a_shield_that_was_thrown_as_dice_adds_no_points_as_well(duel):
    gm = duel("equip Bors shield=small\nattack Anna Bors --total 12\ndefend Bors --dice 2,2,2,2,2")
    adopt(gm, '[combat]\ngear_bonus = "points"')
    assert gm.hp("Bors") == 19  # 12 against 10, not against 12
