"""No text crashes a grammar, or takes it more than linear time."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal.forum.grammars import find_rolls
from journal.forum.pasted import is_marked_edited, passages_of
from journal.forum.posts import ForumSettings, Post
from tests.forum.grammars.lines import found_in, is_sound, numbers, roll_in

PIECES = """
    0 1 7 15 999999 12345678 ٣ ² 1d20 3d10 5k2 0d0 d% 4dF d6 kh1 dl9 ! e6 t8 >7 -zel -est
    + - − * / , . : = ( ) [ ] ' ~~ ** ` #1 ⇒ ⟵ ⟶ => -> 🎲 <@1> [img] [/img] [roll=1.2]
    [quote] [/quote] [hide] <blockquote> <cite> </blockquote> <!-- --> &#1; İ ſ \0
"""
FRAGMENTS = [
    *PIECES.split(),
    *(" ", " ", "\n", ", ", ": ", " = ", " + ", " (3, 4)", " [3, 4]", " ⇒ ", " => ", "> "),
    *("dobtam", "I rolled ", " and ", "j'ai fait ", "Jet de ", " siker", " dés", "Total: "),
    *("08:15, Today: Ede rolled ", " using ", " with rolls of ", "Ede Request: ", " Roll: "),
    *("Le membre 'Ede' a effectué l'action suivante :", "'D6' : ", "Rolled ", ", total "),
]
ROLLS = [
    "Ede dobott: 8,2,6. 3d10-zel 15, 2d6+1: 4+2+1 = 7 (2 siker)",
    "I rolled a 14 on a d20 + 5 = 19 and 6 for damage",
    "Le membre 'Ede' a effectué l'action suivante : Jet\n#1 'D6' : 3, 4",
    "08:15, Today: Ede rolled 17,6 using 2d10+1,1d6 with rolls of 9,7,6. – [roll=1.2.3]",
    "Ede Request: [2 4d6 k3] Rolls:\n[6, 5, 3, 1] ~~[1]~~ Result: 14",
    "2d20kh1 (~~4~~, 15) + 1d4mi2 (1 -> 2) [fire] = 17",
    "14 ⟵ [6, 3, 3] 3d6 + 2\n1d100 ⟶ [29] = [29]\n🎲 3, 6",
    "🎲 Ede Request: +d20 Roll: [9, 4] [4] = 9\n*Note: rolled 9*\nEde Roll: [3] Result: 3",
    "@ede: 2d6k1! = (3+6+4) = 10\n@ede rolled 12. (3 + 4 = 7, 5)",
    "3 < 9 ⟵ [3] ⟵ [2] 1d4!3 ++ 1 < [9] 1d10\n9 (d10) + 4 (skill) = 13",
    "1d20 + 6 ⇒ (19) + 6 = 251d10 ⇒ 3",
    "2d6+1: [3, 5] +1 = 9 3d6 => 4, 1, 2 => 7 Rolled 2d6 : 1, 5, total 6 (1d6) [3]",
]
fragments = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=2), max_size=14).map("".join)


@st.composite
def damaged_rolls(draw):
    text = draw(st.sampled_from(ROLLS))
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(st.sampled_from(FRAGMENTS)) + text[at + draw(st.integers(0, 3)) :]


def read_as_pasted(text, k="die"):
    is_marked_edited(text)
    post = Post(id="1", author="Réka", passages=passages_of(text))
    return find_rolls(post, ForumSettings(k=k))


@settings(max_examples=120)
@given(fragments | damaged_rolls(), st.sampled_from(["die", "keep"]))
def test_any_text_gives_rolls_that_can_be_stored(text, k):
    assert not any(roll.vouched for roll in read_as_pasted(text, k).rolls)
    found = found_in(text, ForumSettings(k=k))
    lines = [roll.line for roll in found.rolls]
    assert lines == sorted(lines)
    assert all(0 <= line <= text.count("\n") for line in [*lines, *found.unread])
    for roll in found.rolls:
        values = [*roll.faces, *roll.dropped, roll.total or 0, roll.sides or 0, roll.modifier]
        assert all(abs(value) < 10**6 for value in values)
        assert roll.faces or roll.dropped or roll.total is not None
        assert len(roll.mixed) in (0, len(roll.faces))
        assert len(roll.roller or "") <= 100


@given(
    st.sampled_from(
        [
            "{dice}: {commas}",
            "Dobás ({dice}): {spaces}",
            "{dice} = {pluses}",
            "{dice} ({commas})",
            "{dice}: [{commas}]",
            "{dice} ⇒ ({commas})",
        ]
    ),
    st.lists(st.integers(1, 10), min_size=1, max_size=12),
    st.integers(0, 3),
)
def test_printed_faces_and_totals_come_back_as_they_are(shape, faces, error):
    joined = {"commas": ", ", "spaces": " ", "pluses": "+"}
    lists = {name: sign.join(map(str, faces)) for name, sign in joined.items()}
    total = sum(faces) + error
    roll = roll_in(f"{shape.format(dice=f'{len(faces)}d10', **lists)} = {total}")
    assert numbers(roll) == (len(faces), 10, tuple(faces), 0, total)
    assert is_sound(roll) == (error == 0)


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        ("", "1"),
        ("", " "),
        ("", "1d6+"),
        ("", "d1!"),
        ("dobtam: ", "1, "),
        ("", "1 rolled -"),
        ("1d6 (", "1 -> "),
        ("1d6: ", "[1]+"),
        ("1 ⟵ d6 ", "[1, "),
        ("Ede rolled 1 using ", "1d6,"),
        ("", "' a'"),
        ("", "Request: "),
        ("Ede Roll: ", "[1] "),
        ("", "a Rolls:\n"),
        ("@a: 1d6 = ", "(1+"),
        ("@a rolled 1. (", "1 + "),
        ("1 ⟵ d6 ", "[1] ⟵ "),
        ("", "1 (die) + "),
        ("", "[img]"),
        ("", "[quote="),
        ("", "<!--<a "),
    ],
)
def test_a_hostile_repeat_takes_linear_time(start, repeated):
    """A pattern that started again at each repeat would need billions of steps here."""
    text = start + repeated * (100_000 // len(repeated)) + "z"
    assert len(read_as_pasted(text).rolls) <= 1
