"""Names, labels and numbers, as people write them."""

import pytest

from tests.drafting.inn import BORS, OPENING, deeds, hp_of, post


@pytest.fixture
def pack(table):
    """Two foes that no dice tell apart."""
    table.play("character add Wolf hp=47 melee=4 defence=3 --npc")
    return table


def attack_in(gm, text, opening="Combat!"):
    post(gm, [("gm", opening), ("anna", f"{text}\n3d10: 9, 8, 7")])
    return gm("draft")["lines"][-1]


@pytest.mark.parametrize(
    ("text", "foe"),
    [
        ("Rátámadok Avalachra.", "Avalach"),
        ("Megütöm Meredithet.", "Meredith"),
        ("A Vincére támadok.", "Sánta Vince"),
        ("Támadás Avalach ellen", "Avalach"),
        ("Vincét támadom.", "Sánta Vince"),
        ("Lecsapok Meredithre.", "Meredith"),
        ("J'attaque l'Écorcheur.", "Écorcheur"),
        ("Je frappe l’ecorcheur.", "Écorcheur"),
        ("Attaque contre le bras d'Avalach", "Avalach"),
        ("I swing at Meredith's head.", "Meredith"),
    ],
)
def test_a_name_is_known_bent_or_shortened(table, text, foe):
    names = "Avalach", "Meredith", '"Sánta Vince"', "Écorcheur"
    table.play("\n".join(f"character add {name} hp=20 --npc" for name in names))
    line = attack_in(table, text)
    assert (line["action"], line["target"]) == ("attack", foe)


def test_a_target_that_nothing_tells_is_unsure_and_offers_the_other(pack):
    line = attack_in(pack, "I attack.")
    assert not line["sure"]
    assert {line["target"], line["alternatives"][0]["target"]} == {"Ogre", "Wolf"}
    assert "It may also be" in pack.text("draft")


@pytest.mark.parametrize("foe", ["Ogre", "Wolf"])
def test_an_alias_names_its_character(pack, foe):
    pack(f'alias {foe} "Old Grey"')
    line = attack_in(pack, "I attack Old Grey.")
    assert (line["target"], line["sure"]) == (foe, True)


def test_an_alias_that_is_undone_names_no_one(pack):
    pack("alias Wolf Greyback")
    pack("undo")
    assert not attack_in(pack, "I attack Greyback.")["sure"]


@pytest.mark.parametrize("foe", ["Ogre", "Wolf"])
def test_a_name_that_was_corrected_once_is_remembered(pack, foe):
    pack.play("character add Bors hp=14 melee=3 --player bob")
    post(pack, [("gm", "Combat!"), ("anna", "attack on Smelly 3d10: 9, 8, 7")])
    pack(["draft", "--record", "--pin", f"2:1 attack Ann {foe}"])
    post(pack, [("bob", "attack on Smelly 3d10: 1, 2, 6")], first=3)
    line = pack("draft")["lines"][-1]
    assert (line["who"], line["target"]) == ("Bors", foe)


@pytest.mark.parametrize("action", ["trick", "attack"])
def test_a_label_that_was_corrected_once_is_remembered_in_other_threads(table, action):
    post(
        table,
        [
            OPENING,
            ("anna", "shenanigans 3d10: 9, 8, 7"),
            ("gm", f"Ogre resists: 1, 2, 3{', 4' * (action == 'trick')}"),
            ("gm", "The fight is over."),
        ],
    )
    table(["draft", "--record", "--pin", f"2:1 {action} Ann Ogre"])
    post(table, [OPENING, ("anna", "shenanigans 3d10: 1, 2, 6")], first=101, name="yard")
    assert deeds(table("draft"))[1] == f"{action} Ann Ogre 1,2,6"


@pytest.mark.parametrize(
    ("asked", "label", "attribute", "target"),
    [
        ("A zárhoz szakértelem 7 kell.", "4k10: 9, 8, 7, 2", "expertise", 7),
        ("Az ajtó beragadt (Erő, 7).", "3k10: 9, 8, 7", "strength", 7),
        ("Erővel ki lehet feszíteni, dobj rá 7-re.", "3k10: 9, 8, 7", "strength", 7),
        ("Erőpróba, célszám 8.", "3k10: 9, 8, 7", "strength", 8),
        ("The lock takes expertise 8.", "4d10: 9, 8, 7, 2", "expertise", 8),
        ("Give me strength (6) or expertise (9).", "4d10: 9, 8, 7, 2", "expertise", 9),
        ("Give me strength (6) or expertise (9).", "3d10: 9, 8, 7", "strength", 6),
        ("Un test de Force : 7.", "3d10 : 9, 8, 7", "strength", 7),
        ("Strength 7, or expertise with target 9.", "3d10: 9, 8, 7", "strength", 7),
        ("Roll strength, 6 metres of wall.", "3d10: 9, 8, 7", "strength", None),
        ("Roll strength, 3 dice.", "3d10: 9, 8, 7", "strength", None),
        ("Roll strength, 3d10.", "3d10: 9, 8, 7", "strength", None),
        ("The door sticks.", "Strength 3, so 3d10: 9, 8, 7", "strength", None),
        ("The door sticks.", "Strength check 3d10: 9, 8, 7", "strength", None),
    ],
)
def test_a_check_takes_the_target_that_the_gm_gave(table, asked, label, attribute, target):
    post(table, [("gm", asked), ("anna", label)])
    [line] = table("draft")["lines"]
    given = line["arguments"]
    assert (given["attribute"], given.get("target")) == (attribute, target)


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Ann dob (Erő, 7): 9, 8, 2", 7),
        ("Ann, strength 7, 3d10: 9, 8, 2", 7),
        ("Ann, strength 3, 3d10: 9, 8, 2", None),
        ("Ann, strength check: 9, 8, 2", None),
        ("Ann rolls strength 9 8 2", None),
    ],
)
def test_a_number_in_a_checks_label_is_its_target_unless_it_is_its_dice(table, text, target):
    post(table, [("anna", text)])
    [line] = table("draft")["lines"]
    assert (line["dice"], line["arguments"].get("target")) == ([9, 8, 2], target)


def test_prices_and_distances_are_no_dice(table):
    post(
        table,
        [("gm", "Ale is 2, stew 5 and a bed 10. The ford is 7 miles off."), ("anna", "I pay 7.")],
    )
    draft = table("draft")
    assert (draft["lines"], draft["left_out"]) == ([], [])


def test_an_answer_out_of_order_names_whom_it_answers(pack):
    posts = [
        OPENING,
        ("gm", "Ogre attacks Ann 4d10: 9, 9, 9, 9\nWolf attacks Ann 4d10: 1, 1, 1, 2"),
        ("anna", "Defence against the Wolf 2d10: 2, 1\nDefence against the Ogre 2d10: 10, 9"),
    ]
    post(pack, posts)
    text = pack.text("draft")
    assert "defend Ann --against Wolf" in text
    pack.play(text)
    assert pack.hp("Ann") == 14 - 1 - 3


def test_defend_against_a_name_answers_that_opponent(table):
    table.play(f"""{BORS}
        fight start Inn Ann Bors Ogre
        attack Ann Ogre --dice 1,1,2
        attack Bors Ogre --dice 9,9,9,9,9
        defend Ogre --against Bors --dice 1
    """)
    assert hp_of(table)["Ogre"] == 47 - 12
    table.refused("defend Ogre --against Bors --dice 1")
    assert table("defend Ogre --against Ann --dice 5")["outcome"]["won"] is False


def test_a_line_is_read_anew_once_the_names_have_changed(pack):
    pack("character rename Ogre Grendel")
    assert attack_in(pack, "I swing at Grendel.")["target"] == "Grendel"
    pack.play("character rename Grendel Ogre\ncharacter rename Wolf Grendel")
    assert pack("draft")["lines"][-1]["target"] == "Grendel"
