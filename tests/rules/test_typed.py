import pytest

from rules.dice import read_faces
from rules.refusals import Refusal
from tests.rules.scenes import FORCE


def test_dice_may_be_typed_in_four_ways(story):
    gm = story()
    for dice in ("3,9,5", '"3 9 5"', "3+9+5", '"[3, 9, 5]"'):
        assert gm(f"check Anna mentality --dice {dice}")["faces"] == [3, 9, 5]


@pytest.mark.parametrize("typed", ["3, 9, 10.", "(3;9;10)", " 3 + 9 + 10 ", "3,\xa09,\xa010"])
def test_dice_copied_from_a_post_are_read(typed):
    assert read_faces(typed, 10) == (3, 9, 10)


@pytest.mark.parametrize("typed", ["", "3,,5", "3d10", "3.5", "-3", "3-9", "three", "3+9=12"])
def test_what_is_no_list_of_dice_is_refused(typed):
    with pytest.raises(Refusal, match="like 3,9,5"):
        read_faces(typed, 10)


def test_a_roll_has_at_most_200_dice():
    assert len(read_faces("1," * 200, 10)) == 200
    with pytest.raises(Refusal, match="at most 200"):
        read_faces("1," * 201, 10)


def test_a_face_that_the_die_lacks_cannot_be_forced(story):
    gm = story()
    for face in (0, 11):
        error = gm.refused(f"check Anna mentality --dice 3,9,{face} {FORCE}")["error"]
        assert f"no face {face}" in error


def test_a_name_matches_whatever_its_case_or_accents(gm):
    gm.play("character add Győző hp=9\ncharacter add d'Arcy hp=9")
    for typed in ("gyozo", "GYŐZŐ", "Gyõzõ", "Gyo\u030bzo\u030b"):
        assert gm.character(typed)["name"] == "Győző"
    assert gm.character("D’ARCY")["name"] == "d'Arcy"


def test_a_name_that_fits_two_must_be_typed_with_its_accents(gm):
    gm.play("character add Kóró hp=9\ncharacter add Kőrő hp=8")
    error = gm.refused("wound koro 1")["error"]
    assert "Kóró" in error
    assert "Kőrő" in error
    assert (gm.hp("kóró"), gm.hp("Kőrő")) == (9, 8)


def test_a_miss_suggests_the_nearest(story):
    gm = story()
    assert "Did you mean Bors?" in gm.refused("wound Bros 1")["error"]
    assert "Did you mean surgeon?" in gm.refused("treat Bors felcsr")["error"]
    assert "Did you mean one-handed?" in gm.refused("equip Bors melee=onehand")["error"]


def test_a_name_is_not_given_twice(story):
    assert "already" in story().refused("character add ANNA hp=9")["error"]


def test_a_name_is_one_short_printable_line(gm):
    for name in (" ", "A" * 101, "An\x07na"):
        assert "printable" in gm.refused(["character", "add", name, "hp=9"])["error"]


def test_a_renamed_character_keeps_their_wounds_and_open_rolls(duel):
    gm = duel("wound Bors 2\nattack Anna Bors --total 9\ncharacter rename Bors Borsika")
    gm("defend Borsika --total 3")
    assert gm.hp("Borsika") == 15  # 20 − 2 − 3
