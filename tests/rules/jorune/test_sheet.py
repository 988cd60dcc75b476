import pytest

from tests.rules.jorune.cast import HIT, asked, marks, owed, points, roll
from tests.rules.scenes import FORCE, adopt, codes

EIGHT = ("isho", "colour", "strength", "constitution", "agility", "speed", "mind", "senses")
BONUSES = "[bonuses]\n1 = -2\n9 = 0\n14 = 1\n17 = 3\n"
MUADRA = "[races]\nmuadra = { bonuses = { strength = -6, isho = 2 } }\n"


def bought(**changes):
    """A line that adds Cléo with 13 in each of ten characteristics: 130."""
    values = dict.fromkeys((*EIGHT, "social", "learn"), 13) | changes
    pairs = " ".join(f"{key}={value}" for key, value in values.items())
    return f"character add Cléo hp=9 wound_limit=1 {pairs}"


def test_ten_characteristics_total_130_and_the_gm_names_the_last_two(story):
    sheet = story(bought()).character("Cléo")["sheet"]
    assert (sheet["social"], sheet["learn"]) == (13, 13)


@pytest.mark.parametrize(
    "changes",
    [{"isho": 14}, {"learn": 12}, {"isho": 19, "mind": 7}, {"learn": 5, "mind": 17, "speed": 17}],
    ids=["131", "129", "above 18", "below 6"],
)
def test_another_total_or_a_value_out_of_bounds_is_point_buy(story, changes):
    assert story().objection(bought(**changes)) == ["point-buy"]


def test_6_and_18_are_within_bounds(story):
    assert codes(story(bought(isho=6, mind=18, speed=15))) == []  # −7 + 5 + 2


def test_a_sheet_without_all_ten_is_not_judged_until_it_has_them(story):
    gm = story(bought().replace(" learn=13", ""), '[point_buy]\nninth = "social"\ntenth = "learn"')
    assert gm.objection("character set Cléo learn=12") == ["point-buy"]
    gm("character set Cléo learn=13")


def test_a_sheet_that_was_forced_is_not_judged_again_for_other_keys(story):
    assert story(f"{bought(isho=14)} {FORCE}")("character set Cléo hp=10")["findings"] == []


def test_a_misspelt_key_or_an_eleventh_characteristic_is_refused_by_its_name(story):
    gm = story()
    assert "Did you mean protection" in gm.refused(bought(protecton=2))["error"]
    assert "“luck”" in gm.refused(bought(luck=2))["error"]
    assert "“social”" in gm.refused("character set Anne social=3")["error"]


@pytest.mark.parametrize(
    ("keys", "changes"),
    [
        ("total = 131", {"isho": 14}),
        ("least = 5", {"isho": 5, "mind": 17, "speed": 17}),
        ("most = 19", {"isho": 19, "mind": 7}),
        ("most = 20\nmost_with_race = 20", {"isho": 20, "mind": 6}),
        ("least = 0\nleast_with_race = 0", {"isho": 0, "mind": 18, "speed": 18, "learn": 16}),
    ],
)
def test_the_limits_of_point_buy_are_keys(story, keys, changes):
    assert codes(story(bought(**changes), f"[point_buy]\n{keys}")) == []


def test_after_racial_bonuses_a_value_is_from_1_to_19(story):
    gm = story(rules=MUADRA)
    assert gm.objection(bought(race="muadra", isho=18, mind=8)) == ["point-buy"]  # 18 + 2
    assert gm.objection(bought(race="muadra", strength=6, mind=17, speed=16)) == ["point-buy"]
    gm(bought(race="muadra", isho=17, strength=7, mind=15))  # 17 + 2 and 7 − 6


def test_a_race_may_change_the_bounds(story):
    gm = story(rules="[races]\nbronth = { least = { strength = 14 }, most = { strength = 19 } }")
    assert gm.objection(bought(race="bronth")) == ["point-buy"]
    gm(bought(race="Bronth", strength=19, mind=7))


def test_a_race_must_be_in_the_rules(story):
    assert "Add one in a ruleset file" in story().refused("character set Anne race=muadra")["error"]


# The row is the greatest not above the value. A charge is at 12 + the strength bonus.
@pytest.mark.parametrize(
    ("sheet", "difficulty"),
    [
        ("strength=0", 12),
        ("strength=8", 10),
        ("strength=9", 12),
        ("strength=16", 13),
        ("strength=19", 15),
        ("strength=19 strength_bonus=0", 12),
        ("strength=14 race=muadra", 10),  # 14 − 6 = 8
        ("", 12),
    ],
)
def test_a_bonus_is_entered_or_taken_from_the_gms_table(duel, sheet, difficulty):
    lines = f"character add Cléo hp=9 wound_limit=1 movement=1 {sheet}\nfight join Pass Cléo"
    assert roll(duel(lines, BONUSES + MUADRA), "move Cléo charge") == (1, difficulty)


def test_with_no_table_a_bonus_is_0(duel):
    assert roll(duel("character set Bruno strength=18"), "move Bruno charge") == (4, 12)


@pytest.mark.parametrize(("given", "missing"), [("hp=9", "wound_limit"), ("wound_limit=1", "hp")])
def test_hp_and_the_wound_limit_are_required(story, given, missing):
    assert f"needs {missing}" in story().refused(f"character add Cléo {given}")["error"]


def test_other_values_are_0_and_the_command_says_so(story):
    gm = story()
    assert "taken as 0" in gm.text("character add Cléo hp=9 wound_limit=1")
    zeros = dict.fromkeys(("protection", "size", "damage_bonus", "movement", "unarmed"), 0)
    assert gm.character("Cléo")["sheet"] == {"hp": 9, "wound_limit": 1, **zeros}


def test_weapons_are_remembered_for_each_character(duel):
    gm = duel("equip Anne weapon=axe dots=1 damage=5\nequip Anne weapon=Sword\n" + HIT)
    assert owed(gm) == [("Anne", "damage", 4)]
    assert "taken as 0: dots, damage" in gm.text("equip Bruno weapon=sword")


def test_a_value_alone_changes_the_weapon_in_hand(duel):
    gm = duel("equip Anne dots=5")
    assert (asked(gm, "attack Anne Bruno"), points(gm, "Anne")) == ("5d20", 6)
    gm("equip Anne weapon=none")
    assert "Name the weapon" in gm.refused("equip Anne dots=2")["error"]


def test_the_gms_weapon_table_gives_what_equip_leaves_out(duel):
    rules = "[weapons]\njavelin = { damage = 4, range = 10, thrown = true, reload = 1 }"
    gm = duel("equip Anne weapon=javelin dots=1", rules)
    assert roll(gm, "attack Anne Bruno --distance 20") == (1, 2)  # long 6 + 1 + agility 1 − 6
    gm.play("attack Anne Bruno --ranged --dice 1\ndefend Bruno --with none")
    assert owed(gm) == [("Anne", "damage", 6)]  # 1 + 1 + 4
    gm.play("damage Anne --dice 1,1,1,1,1,1\nround")
    assert gm.objection("attack Anne Bruno --ranged --dice 1") == ["reloading"]


def test_what_equip_states_comes_before_the_weapon_table(duel):
    assert owed(duel(HIT, "[weapons]\nsword = { damage = 9 }")) == [("Anne", "damage", 4)]


def test_the_gms_armour_adds_to_protection(duel):
    gm = duel("equip Bruno armour=mail\n" + HIT, "[armour]\nmail = { protection = 2 }")
    assert asked(gm, "initiative Bruno") == "1d4-5"  # −1 + 2 − (3 + 2) − 1
    assert gm("damage Anne --dice 4,5,6,7")["outcome"]["wound"]["damage"] == 2
    gm("equip Bruno armour=none")
    assert asked(gm, "initiative Bruno") == "1d4-3"


def test_new_rows_are_adopted_with_no_question_about_what_they_leave_out(story):
    gm = story()
    rules = '[weapons]\nsling = { range = 9 }\n[criticals]\n1 = { text = "winded" }'
    gm(["rules", "adopt", gm.file("house.toml", rules), "--from-now", "--reason", "vote"])


def test_a_new_bonus_table_reaches_old_sheets(duel):
    gm = duel("character set Bruno strength=17")
    adopt(gm, BONUSES, "--from-now")
    assert roll(gm, "move Bruno charge") == (4, 15)


@pytest.mark.parametrize(
    ("count", "keys", "penalty"),
    [(1, "", 0), (2, "", 2), (4, "", 2), (2, "penalty = 3", 3), (4, 'per = "wound"', 6)],
)
def test_more_wounds_than_the_limit_cost_2(duel, count, keys, penalty):
    gm = duel("wound Anne 1\n" * count, f"[wounded]\n{keys}")
    assert roll(gm, "attack Anne Bruno") == (3, 13 - penalty)
    assert marks(gm, "Anne") == ["hampered"] * bool(penalty)


def test_the_wound_penalty_is_on_every_difficulty_until_a_wound_closes(duel):
    gm = duel("wound Anne 1\nwound Anne 1\nattack Bruno Anne --dice 1,1")
    assert roll(gm, "move Anne charge") == (2, 13)  # 12 + 3 − 2
    assert roll(gm, "defend Anne") == (3, 11)  # 12 + 1 − 2
    assert asked(gm, "initiative Anne") == "1d4+3"  # which has no difficulty
    gm("heal Anne 1")
    assert roll(gm, "defend Anne") == (3, 13)


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("[bonuses]\nhigh = 1", "bonuses.high"),
        ('[criticals]\n"1-3" = { text = "ouch" }', "criticals.1-3"),
        ("[criticals]\n1 = { hp = 2 }", "criticals.1.text"),
        ("[races]\nmuadra = { bonuses = { strenght = 1 } }", "Did you mean strength"),
        ('[point_buy]\nninth = "size"', "Choose another name"),
        ("[point_buy]\nleast = 19", "point_buy.most"),
        ("[point_buy]\nleast_with_race = 20", "point_buy.most_with_race"),
        ("[attack]\nleast_cover = 9", "attack.most_cover"),
        ("[attack]\nlevle = 9", "attack.level"),
        ("[ranges]\nfar = { difficulty = 1, reach_percent = 400 }", "ranges.far"),
        ("[damage]\ncritical_face = 9", "from 1 to 8"),
    ],
)
def test_a_bad_ruleset_is_refused_with_its_key(story, rules, said):
    gm = story()
    assert said in gm.refused(["rules", "try", gm.file("bad.toml", rules), "--from-now"])["error"]


def test_a_plus_is_refused_where_it_could_mean_more(story):
    gm = story("equip Anne weapon=axe dots=2 damage=+2")
    for line in ("character set Anne agility_bonus=+1", "equip Anne dots=+1"):
        assert "without the +" in gm.refused(line)["error"]
