import pytest

from tests.rules.jorune.cast import ATTACK, HEALING, HIT, asked, owed
from tests.rules.scenes import FORCE, codes, dawns, wounds

EIGHT = HIT + "damage Anne --dice 8,4,1,1\n"  # 2 HP, as wound #7
TABLE = """
[criticals]
2 = { text = "winded" }
5 = { text = "a broken rib", hp = 2 }
7 = { text = "run through", hp = 9 }
"""


def test_damage_is_a_d8_for_the_bonus_the_margin_and_the_weapon(duel):
    gm = duel("attack Anne Bruno --dice 1,1,1\ndefend Bruno --with none")
    assert asked(gm, "damage Anne") == "6d8"  # 1 + 3 + 2


def test_the_weapon_is_that_of_the_attack(duel):
    assert asked(duel(HIT + "equip Anne weapon=axe dots=1 damage=7"), "damage Anne") == "4d8"


def test_each_die_above_the_protection_costs_1_and_they_make_one_wound(duel):
    gm = duel("attack Anne Bruno --dice 1,20,20 --part leg\ndefend Bruno --with none")
    assert gm("damage Anne --dice 3,4,5,7")["outcome"]["wound"] == {"severity": None, "damage": 3}
    assert wounds(gm, "Bruno", "id", "severity", "open", "part") == [(7, None, 3, "leg")]
    assert (gm.hp("Bruno"), owed(gm)) == (17, [])


def test_a_hit_that_costs_nothing_is_no_wound(duel):
    assert wounds(duel(HIT + "damage Anne --dice 3,3,2,1"), "Bruno", "id") == []


def test_damage_has_no_fewer_than_no_dice(duel):
    gm = duel("character set Anne damage_bonus=-5\n" + HIT)  # −5 + 1 + 2
    assert gm("damage Anne")["outcome"]["wound"] is None


def test_damage_answers_the_oldest_hit(duel):
    gm = duel(f"{HIT}{ATTACK}defend Bruno --with none", "[round]\nattacks = 2")
    assert (asked(gm, "damage Anne"), asked(gm, "damage Anne --against 9")) == ("4d8", "5d8")
    assert "no hit" in gm.refused("damage Bruno --dice 1")["error"]


@pytest.mark.parametrize("end", ["round", "fight end", "fight leave Bruno"])
@pytest.mark.parametrize("lines", [ATTACK, HIT], ids=["attack", "hit"])
def test_an_attack_or_a_hit_is_unanswered_if_the_round_ends_first(duel, lines, end):
    gm = duel(lines)
    assert gm.objection(end) == ["unanswered"]
    gm(f"{end} {FORCE}")
    assert (owed(gm), gm.hp("Bruno")) == ([], 20)


def test_one_who_has_fallen_since_still_rolls_their_damage(duel):
    gm = duel(HIT + "wound Anne 20\ndamage Anne --dice 4,4,1,1")
    assert (gm.hp("Bruno"), codes(gm)) == (18, [])


@pytest.mark.parametrize(
    ("dice", "keys", "bonus"),
    [
        ("7,7,7,7", None, None),
        ("8,1,1,1", None, 0),
        ("8,8,8,1", None, 2),
        ("7,8,6,1", "critical_face = 7", 1),
        ("8,8,8,1", "further_critical = 3", 6),
    ],
)
def test_any_8_calls_for_one_critical_at_1_more_for_each_further_8(duel, dice, keys, bonus):
    gm = duel(f"{HIT}damage Anne --dice {dice}", keys and f"[damage]\n{keys}")
    due = [(e["name"], e["bonus"]) for e in gm("due")["due"] if e["action"] == "critical"]
    assert due == ([] if bonus is None else [("Bruno", bonus)])


@pytest.mark.parametrize(("options", "open"), [("--hp 3", 5), ("", 2)])
def test_the_gm_enters_a_critical_which_deepens_that_hits_wound(duel, options, open):
    gm = duel(f'{EIGHT}wound Bruno 1\ncritical Bruno --note "a rib" {options}')
    assert (wounds(gm, "Bruno", "open"), owed(gm)) == ([open, 1], [])
    assert "No critical is due" in gm.refused("critical Bruno --hp 1")["error"]


def test_an_8_that_protection_stops_is_a_critical_all_the_same(duel):
    gm = duel(f"character set Bruno protection=8\n{EIGHT}critical Bruno --hp 3")
    assert wounds(gm, "Bruno", "id", "open") == [(8, 3)]


# Two 8s cost 2 HP, and add 1 to the result.
@pytest.mark.parametrize(
    ("options", "text", "hp"),
    [
        ("--result 0", "at 1: nothing", 18),
        ("--result 3", "at 4: winded", 18),
        ("--result 4", "at 5: a broken rib", 16),
        ("--result 20", "at 21: run through", 9),
        ("--result 20 --hp 1", "at 21: run through", 17),
    ],
)
def test_the_gms_critical_table_gives_the_effect(duel, options, text, hp):
    gm = duel(HIT + "damage Anne --dice 8,8,1,1", TABLE)
    assert text in gm.text(f"critical Bruno {options}")
    assert gm.hp("Bruno") == hp


def test_no_critical_table_is_made_up(duel):
    assert "no critical table" in duel(EIGHT).refused("critical Bruno --result 4")["error"]


def test_a_critical_that_is_never_entered_lapses_at_a_dawn_outside_a_fight(duel):
    gm = duel(EIGHT + "round\nadvance\nfight end")
    assert owed(gm) == [("Bruno", "critical", 0)]
    gm("advance")
    assert (owed(gm), codes(gm)) == ([], [])


def test_one_who_is_down_answers_with_no_dice_and_cannot_act(duel):
    gm = duel("wound Bruno 20\n" + ATTACK)
    assert gm.objection("defend Bruno --with parry --dice 1,1") == ["acts-while-out"]
    assert gm("defend Bruno")["outcome"]["margin"] == 2
    for line in ("attack Bruno Anne --dice 1", "move Bruno stand", "initiative Bruno --dice 1"):
        assert gm.objection(line) == ["acts-while-out"]


def test_the_dead_cannot_be_attacked(duel):
    gm = duel(f"wound Bruno 17\n{EIGHT}critical Bruno --hp 1\nround", '[healing]\nzero_hp = "dead"')
    assert gm.character("Bruno")["condition"] == "dead"
    assert gm.objection(ATTACK) == ["target-dead"]


def test_one_fight_at_a_time(duel):
    assert duel().objection("fight start Ford Anne") == ["already-fighting"]


def test_days_change_nothing_by_default_and_heal_works(story):
    gm = story("wound Anne 3\nwound Anne 19\nadvance 30")
    assert [gm.character("Anne")[key] for key in ("hp", "condition", "dying")] == [
        -2,
        "down",
        False,
    ]
    gm("heal Anne 4")
    assert wounds(gm, "Anne", "open") == [18]
    for line in ("treat Anne bandage", "drink Anne healing"):
        assert "Add one in a ruleset file" in gm.refused(line)["error"]


def test_borrowed_healing_makes_an_untreated_wound_worse(story):
    assert dawns(story("wound Anne 3", HEALING), "Anne", 4) == [17, 16, 16, 15]


def test_borrowed_care_heals_and_a_fighter_owes_dawns(duel):
    gm = duel(f"{EIGHT}critical Bruno --hp 5\nadvance 2", HEALING)
    assert gm.hp("Bruno") == 13
    gm("fight end --treat surgeon")
    assert (gm.hp("Bruno"), dawns(gm, "Bruno", 2)) == (17, [19, 20])


def test_a_borrowed_potion_works_at_the_end_of_each_round(duel):
    gm = duel("wound Anne 12\ndrink Anne healing\nround", HEALING)
    assert gm.hp("Anne") == 11
    gm("fight end")
    assert gm.hp("Anne") == 17


def test_with_borrowed_healing_one_who_is_down_and_untreated_dies(story):
    assert story("wound Anne 20\nadvance --yes", HEALING).character("Anne")["condition"] == "dead"
