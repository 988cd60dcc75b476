import pytest

from journal.forum.posts import ForumSettings, Found
from tests.forum.grammars.lines import found_in, numbers, roll_in, rolls_in

HEADER = "Le membre 'Soizic' a effectué l'action suivante : Lancer de dés"


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}\n---\n'Dé 10' : 7, 2",
        f"{HEADER}\n\n'D10' :\n7, 2",
        f"{HEADER}'D10' : 7, 2",
        f"{HEADER}\n'D10' :\nRésultat :\n7, 2",
        "Le membre '[b]Soizic[/b]' a effectué l'action suivante : Jet[hr]'D10' : [b]7, 2[/b]",
        "The member 'Soizic' has done the following action : Dices roll\n'd10 attack' : 7, 2",
        "'Soizic' a következő műveletet hajtotta végre: Kockadobás\n---\n'k10' : 7, 2",
    ],
)
def test_the_dice_post_is_read_in_any_language(text):
    roll = roll_in(text)
    assert numbers(roll) == (2, 10, (7, 2), 0, None)
    assert (roll.grammar, roll.roller, roll.native) == ("forumotion", "Soizic", True)
    assert not roll.vouched


def test_each_die_is_a_roll_and_names_may_hold_apostrophes():
    rolls = rolls_in(
        "Le membre 'D'Arcy l'aîné' a effectué l'action suivante : Jet d'attaque\n---\n"
        f"#1 'Dé d'attaque' : 3, 9\n\n{'-' * 32}\n\n#2 'Dé à 6 faces' : 4",
        ForumSettings(dice={"dé d'attaque": 12}),
    )
    assert [(r.line, r.sides, r.faces) for r in rolls] == [(2, 12, (3, 9)), (6, 6, (4,))]
    assert {roll.roller for roll in rolls} == {"D'Arcy l'aîné"}


@pytest.mark.parametrize("name", ["Destin", "Dé 2", "2D6", "D6+1"])
def test_sides_are_not_guessed_from_a_name_that_does_not_give_them(name):
    assert numbers(roll_in(f"{HEADER}\n'{name}' : 7")) == (1, None, (7,), 0, None)


def test_images_are_known_by_address_or_by_file_name():
    settings = ForumSettings(images={"https://example.invalid/a.png": 2, "b.png": 5})
    images = "[img]https://example.invalid/a.png[/img]\n[img]https://x.invalid/i/b.png?v=2[/img]"
    assert roll_in(f"{HEADER}\n---\n'Destin' :\n{images}", settings).faces == (2, 5)


@pytest.mark.parametrize("value", ["[img]https://example.invalid/c.png[/img]", "Pile", "3, deux"])
def test_a_face_that_is_no_number_is_reported(value):
    found = found_in(f"{HEADER}\n#1 'Destin' : {value}\n#2 'D6' : 4")
    assert ([roll.faces for roll in found.rolls], found.unread) == ([(4,)], (1,))


def test_a_header_whose_dice_are_gone_is_reported():
    assert found_in(f"{HEADER}\n---") == Found((), (0,))


def test_speech_in_single_quotes_is_no_dice_post():
    assert found_in("She said 'run' and then this: nothing.\n'Why' : he asked") == Found((), ())


def test_a_name_is_cut_to_100_characters():
    assert roll_in(HEADER.replace("Soizic", "a" * 250) + "\n'D6' : 4").roller == "a" * 100
