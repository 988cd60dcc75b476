"""Posts made of a few lines, and what is found in them."""

from journal.forum.grammars import find_rolls
from journal.forum.posts import ForumSettings, Passage, Post


def found_in(text, settings=None, *, markup=False, **post):
    passages = tuple(Passage(line, markup=markup) for line in text.split("\n"))
    return find_rolls(
        Post(id="1", author="Réka", passages=passages, **post), settings or ForumSettings()
    )


def rolls_in(text, settings=None, **post):
    found = found_in(text, settings, **post)
    assert found.unread == ()
    return found.rolls


def roll_in(text, settings=None, **post):
    (roll,) = rolls_in(text, settings, **post)
    return roll


def numbers(roll):
    return roll.count, roll.sides, roll.faces, roll.modifier, roll.total


def is_sound(roll):
    """What an audit asks of a roll: faces that its dice have, and a total that they make."""
    kinds = roll.mixed or [roll.sides] * len(roll.faces)
    if any(sides and not 1 <= face <= sides for face, sides in zip(roll.faces, kinds, strict=True)):
        return False
    checked = roll.summed and roll.faces and roll.total is not None
    return not checked or sum(roll.faces) + roll.modifier == roll.total
