"""The rollers of forums and play-by-post sites."""

import pytest

from journal.forum.posts import Found
from tests.forum.grammars.lines import found_in, is_sound, numbers, roll_in, rolls_in


@pytest.mark.parametrize(
    ("grammar", "text", "expected"),
    [
        ("studio-dice", "2d6+1: [3, 5] +1 = 9", (2, 6, (3, 5), 1, 9)),
        ("studio-dice", "2d6+1: [3,5]+1 = 9\n2d6+1: [\n3\n5\n] +1 = 9", (2, 6, (3, 5), 1, 9)),
        ("studio-dice", "4d6-L: [6 1 5 3] = 14", (4, 6, (6, 5, 3), 0, 14)),
        ("fancydice", "3d6 => 4, 1, 2 => 7", (3, 6, (4, 1, 2), 0, 7)),
        ("fancydice", "2d6+1 => 4, 2, 1 => 7", (2, 6, (4, 2), 1, 7)),
        ("paizo", "Climb: 1d20 + 6 - 2 ⇒ (13) + 6 - 2 = 17", (1, 20, (13,), 4, 17)),
        ("paizo", "1d20 ⇒ 9", (1, 20, (9,), 0, 9)),
        ("smf", "Rolled 2d12+5 : 6, 11 + 5, total 22", (2, 12, (6, 11), 5, 22)),
        ("smf", "Rolling 2d6:\n(1+5): Total = 6", (2, 6, (1, 5), 0, 6)),
        ("gamers-plane", "Climb - (1d20+3) (12) + 3 = 15", (1, 20, (12,), 3, 15)),
        ("tangled-web", "(1d20+6) [3] + 6 = 9", (1, 20, (3,), 6, 9)),
        ("tangled-web", "Damage - (3d4) [10]", (3, 4, (), 0, 10)),
        ("tangled-web", "(1d20+5)[17]", (1, 20, (), 5, 17)),
        ("en-world", "1D20+2 = [17]+2 = 19", (1, 20, (17,), 2, 19)),
        ("orokos", "Climb: 1d20+5 19", (1, 20, (), 5, 19)),
        ("myth-weavers", "Dice Roll: 1d20+5\nd20 Results: 14 (Total = 19)", (1, 20, (14,), 5, 19)),
        ("xenforo", "Ilka threw 2 6-faced dice. Reason: luck Total: 7", (2, 6, (), 0, 7)),
        ("rpol", "Ilka rolled 9 using 2d6+1 with rolls of 3,5.", (2, 6, (3, 5), 1, 9)),
    ],
)
def test_a_rollers_format_is_native_and_vouched_for_only_in_its_markup(grammar, text, expected):
    roll = roll_in(text)
    assert (roll.grammar, numbers(roll)) == (grammar, expected)
    assert (roll.native, roll.vouched, is_sound(roll)) == (True, False, True)
    assert roll_in(text, markup=True).vouched


def test_two_rolls_that_are_alike_are_two():
    assert len(rolls_in("1d6: [3] = 3\n1d6: [3] = 3")) == 2


def test_paizos_rolls_are_cut_apart_where_they_have_run_together():
    rolls = rolls_in(
        "Hit: 1d20 + 6 ⇒ (19) + 6 = 25Dmg: 3d6 ⇒ (4, 1, 6) = 111d20 ⇒ 112d10 + 8 ⇒ (3, 1) + 8 = 12"
    )
    assert [(roll.count, roll.total) for roll in rolls] == [(1, 25), (3, 11), (1, 11), (2, 12)]


def test_rpol_gives_a_roll_for_each_expression():
    first, second = rolls_in(
        "08:15, Fri 05 June: Ilka Vane rolled 5,9 using d20+2,2d8+2 with rolls of 3,1, 6. "
        "Reroll of d20: 1. – [roll=1700000000.123.456]"
    )
    assert (numbers(first), numbers(second)) == ((1, 20, (3,), 2, 5), (2, 8, (1, 6), 2, 9))
    assert (first.ref, second.ref) == ("1700000000.123.456#1", "1700000000.123.456#2")
    assert (first.roller, first.character, first.private) == ("Ilka Vane", "Ilka Vane", False)


def test_rpol_marks_secret_fudged_and_rerolled_dice():
    secret, fudged, dropped = rolls_in(
        "08:15, Today: Secret Roll: ilka rolled 2 using 1d4. – [roll=1.2.3]\n"
        "08:16, Today: (Fudged 1 roll) The GM rolled 2 using 1d6.\n"
        "08:17, Today: ilka rolled 14 using 4d6, dropping the lowest with rolls of 6,5,3,1."
    )
    assert (secret.private, secret.roller, secret.ref, secret.plain) == (
        True,
        "ilka",
        "1.2.3",
        True,
    )
    assert (fudged.roller, fudged.faces, fudged.plain) == ("The GM", (2,), False)
    assert (dropped.summed, dropped.plain) == (False, False)


def test_a_line_of_rpols_log_needs_no_time():
    roll = roll_in("Secret Roll: old Ede of the Vale rolled 2 using 1d4. Hit points.", bot=True)
    assert (roll.roller, roll.private, roll.vouched) == ("old Ede of the Vale", True, True)


@pytest.mark.parametrize("who", ["I", "The door creaks, so Ilka"])
def test_a_sentence_in_rpols_words_is_typed_by_hand(who):
    roll = roll_in(f"{who} rolled 17 using 1d20+2.")
    assert (roll.native, roll.roller, roll.total) == (False, None, 17)


@pytest.mark.parametrize(
    "text",
    [
        "[wrap=dice]2d6[/wrap]",
        "Climb: [roll0]",
        "[dice=Climb]1d20+3[/dice]",
        "[dice seed=1 secure=a]3d6[/dice]",
        "[roll=12]2d6+1[/roll]",
        "3d6 => 4, 1, 2 => 7 invalid",
        "08:15, Today: Ilka rolled 5,9 using 1d20.",
    ],
)
def test_a_roll_without_a_usable_result_is_reported(text):
    assert found_in(text) == Found((), (0,))


def test_a_rollers_markup_with_a_hidden_result_is_reported():
    assert found_in("Climb - (1d20+3)", markup=True) == Found((), (0,))
    assert found_in("Climb - (1d20+3)") == Found((), ())
