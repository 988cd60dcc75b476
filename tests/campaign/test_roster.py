"""What a roster records. Under the default rules the wounds cost 1, 3, 6 and 12 HP."""

import attrs
import pytest

from journal.campaign.roster.vocabulary import Field, Vocabulary
from journal.campaign.roster.wounds import Wound, made_up, read_wounds
from rules import system

PARTY = """name,player,npc,hp,strength,melee,melee weapon,armour,wounds,care,travelling
Győző,gyozo77,,10/15,4,3,two-handed,light,severe 4 left arm; light,bandage,
Bandit,,yes,8,2,2,2,,,,x
"""


def load(gm, text, *options):
    return gm(["character", "import", gm.file("roster.csv", text), *options])


def refusal(gm, text, *options):
    return gm.refused(["character", "import", gm.file("roster.csv", text), *options])["error"]


def wounds_of(character):
    return [(w["severity"], w["open"], w["part"], w["care"]) for w in character["wounds"]]


def codes(answer):
    return [each["code"] for each in answer["assumptions"] if each["code"] != "not-given"]


def test_a_roster_brings_sheets_gear_wounds_and_care(gm):
    answer = load(gm, PARTY)
    hero, bandit = gm("status")["characters"]
    assert answer["imported"] == [hero, bandit]
    assert (answer["seq"], answer["day"], answer["findings"]) == (gm.head, 1, [])
    assert (hero["hp"], hero["max_hp"], hero["player"]) == (10, 15, "gyozo77")
    assert (hero["sheet"]["melee"], hero["gear"]) == (3, {"melee": "two-handed", "armour": "light"})
    assert wounds_of(hero) == [("severe", 4, "left arm", "bandage"), ("light", 1, None, "bandage")]
    assert (bandit["npc"], bandit["resting"], bandit["gear"]) == (True, False, {"melee": "small"})


def test_one_undo_takes_it_back(gm):
    load(gm, PARTY)
    gm("undo")
    assert gm("status")["characters"] == []


def test_a_dry_run_shows_every_assumption_and_records_nothing(gm):
    file = gm.file("r.csv", "Our party\nname,hp,melee,eyes\nAnna,12/15,3,blue\n")
    text = gm.text(["character", "import", file, "--dry-run"])
    for sign in ("12/15", "Our party", "“eyes”", "Anna lacks 3 HP", "melee (gear)", "strength 1"):
        assert sign in text
    assert gm.head == 1


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("severe", [("severe", 6, None, None)]),
        ("4 right leg", [("moderate", 4, "right leg", None)]),
        ("2/6 HP head", [("severe", 2, "head", None)]),
        ("6, 2 open", [("severe", 2, None, None)]),
        ("left arm: severe (4 HP), surgeon", [("severe", 4, "left arm", "surgeon")]),
        ("közepesen súlyos seb 2,0 ÉP bal kar kötözés", [("moderate", 2, "bal kar", "bandage")]),
        ("grave, bras, légère", [("severe", 6, "bras", None), ("light", 1, None, None)]),
        ("3 arm\n1 2nd toe;", [("moderate", 3, "arm", None), ("light", 1, "2nd toe", None)]),
        ("• light\n•severe 4", [("light", 1, None, None), ("severe", 4, None, None)]),
        ("nincs", []),
    ],
)
def test_wounds_are_read_as_people_write_them(gm, cell, expected):
    assert wounds_of(load(gm, f'name,hp,wounds\nA,20,"{cell}"')["imported"][0]) == expected


def test_a_wound_may_have_care_of_its_own(gm):
    answer = load(gm, "name,hp,wounds,care\nA,20,severe surgeon; light; light untreated,bandage")
    assert [w["care"] for w in answer["imported"][0]["wounds"]] == ["surgeon", "bandage", None]


@pytest.mark.parametrize(
    "cell",
    ["2 light", "light x2", "left arm", "severe light", "severe, 4", "3,5", "7/6", "sevre 4"],
)
def test_an_unclear_wound_is_refused_at_its_cell(gm, cell):
    assert "cell C2" in refusal(gm, f'name,hp,wounds\nA,20,"{cell}"')


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("name,hp,wounds\nA,12/15,severe", "leave 9 HP of 15, but the row says 12"),
        ("name,hp,wounds\nA,5/15,severe", "leave 9 HP of 15, but the row says 5"),
        ("name,hp\nA,16/15", "above the maximum"),
        ("name,hp,current hp\nA,12/15,11", "different HP"),
        ("name,hp\nA,1.000", "cell B2"),
        ("name,hp\nA,\n", "maximum HP is missing"),
        ("name,hp\n,5\n", "name is missing"),
        ("name,hp\n#REF!,5\n", "gives the error"),
        ("name,hp\nAnna,5\n\nANNA,6", "Row 4, cell A4 (name): ANNA is in row 2 too"),
        ("name,hp,strength,stamina\nA,5,2,2\nB,5,2,lots", "cell D3"),
        ("name,hp,shield,armour\nA,5,small,plate", "cell D2"),
        ("name,hp,strenght\nA,5,3", "Did you mean strength?"),
        ("name,hp,DEX\nA,5,3", "Did you mean dexterity?"),
        ("nmae,hp\nA,5", "Did you mean name?"),
        ("name,hp,erő,strength\nA,5,3,3", "Columns C and D"),
        ("name,hp,melee\nA,5,3\nB,5,small", "“small” in row 3"),
        ("name,hp,resting,travelling\nA,5,yes,yes", "both rest and travel"),
        ("name;hp;wounds\nA;15;severe; light", "Row 2 has more cells"),
        ('name,hp,notes\nA,5,"oh\nB,5,', "Row 2 of"),
        ("name,hp\n", "holds no characters"),
        ("", "no header"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused(gm, text, sign):
    assert sign in refusal(gm, text)


def test_a_name_that_exists_refuses_the_whole_file(gm):
    gm("character add Bandit hp=3")
    assert "cell A3 (name): There is already" in refusal(gm, PARTY)


def test_a_name_that_differs_only_by_accents_is_pointed_out(gm):
    gm("character add Gyozo hp=3")
    assert "similar-name" in codes(load(gm, PARTY))


def test_a_title_of_both_sheet_and_gear_goes_by_its_cells(gm):
    answer = load(gm, "name,hp,melee,melee,ranged\nA,5,small,4,bow")
    character = answer["imported"][0]
    assert character["gear"] == {"melee": "small", "ranged": "bow"}
    assert (character["sheet"]["melee"], character["sheet"]["ranged"]) == (4, 1)
    assert codes(answer) == ["read-as-gear"]


def test_only_a_hash_before_the_name_makes_a_row_a_remark(gm):
    answer = load(gm, "tag,name,hp,melee\n#hero,A,5,4\n,# B,5,small")
    assert [(c["name"], c["sheet"]["melee"]) for c in answer["imported"]] == [("A", 4)]


def test_hp_beside_max_hp_is_the_current_hp(gm):
    answer = load(gm, "name,HP,Max HP\nA,12,15")
    assert (gm.hp("A"), codes(answer)) == (12, ["read-as-current", "wound-made-up"])


def test_a_made_up_wound_is_never_deadly(gm):
    character = load(gm, "name,hp\nA,2/20")["imported"][0]
    assert (wounds_of(character), character["dying"]) == ([("severe", 18, None, None)], False)


def test_the_dying_get_the_usual_warning(gm):
    file = gm.file("r.csv", "name,hp,wounds\nRéka,15,mortal")
    assert "Réka dies at the dawn of day 2 unless treated." in gm.text(f"character import {file}")


def test_no_one_dies_by_being_imported(newcomer):
    gm = newcomer.init('[healing]\nzero_hp = "dead"')
    assert "kills no one" in refusal(gm, "name,hp\nA,0/15", "--yes")
    gm("advance 2")
    assert "die on day 2" in refusal(gm, "name,hp,wounds\nA,15,mortal", "--day", "1", "--yes")
    answer = load(gm, "name,hp,wounds,care\nA,15,mortal,bandage", "--day", "1")
    assert (gm.hp("A"), answer["fates"], codes(answer)) == (15 - 12 + 2, [], ["earlier-day"])


def test_it_can_be_put_after_an_event(gm):
    gm.play("character add Z hp=5\nadvance")
    load(gm, PARTY, "--after", "2")
    assert (gm.hp("Győző"), gm.findings()) == (11, [])


def test_gear_that_the_rules_object_to_can_be_forced(gm):
    text = "name,hp,weapon\nA,5,two-handed"
    assert "gear-requirement" in refusal(gm, text)
    assert load(gm, text, "--force", "--reason", "as played")["findings"][0]["accepted"]


def test_a_long_roster_loses_no_one_from_its_receipt(gm, monkeypatch):
    monkeypatch.setattr("journal.campaign.writing.ledger.MOST_STEPS", 2)
    answer = load(gm, "name,hp,wounds\nA,15,mortal\nB,5,\nC,5,\nD,5,")
    assert (len(answer["imported"]), len(answer["warnings"])) == (4, 1)


def test_another_game_needs_only_its_keys_and_words():
    game = attrs.evolve(system.load("jorune"), words={})
    words = Vocabulary(game, game.build(game.default()))
    assert words.meanings("Wound limit") == [Field("sheet", "wound_limit")]
    assert words.meanings("Dots") == [Field("gear", "dots")]
    assert read_wounds("3 arm, 2", words) == [Wound(hp=3, part="arm"), Wound(hp=2)]
    assert made_up(4, words.rules) == Wound(hp=4)
