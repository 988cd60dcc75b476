"""A line from a post, put where a form asks for the dice."""

import re
from typing import Any

from journal.audit.posts import sum_of
from journal.errors import Refusal
from journal.forum.posts import ForumSettings, Post
from rules.facts import Roll


def dice(text: str, kind: type[Roll]) -> dict[str, Any]:
    """The arguments of a roll. What is no posted roll is left for the campaign to read."""
    if not re.search(r"[^\d\s,;+\[\]().]", text):
        return {"dice": text}
    from journal.forum import grammars, pasted  # slow to import

    post = Post(id="", author="", passages=pasted.passages_of(text))
    rolls = grammars.find_rolls(post, ForumSettings()).rolls
    if len(rolls) != 1:
        return {"dice": text}
    (roll,) = rolls
    if roll.sides not in (None, kind.SIDES) or roll.mixed:
        raise Refusal(
            "That line is not a roll of d{sides}s. Paste another, or type the faces.",
            sides=kind.SIDES,
        )
    if not roll.faces:
        if roll.count == 1:
            return {"dice": [sum_of(roll)]}
        return {"total": sum_of(roll)} | ({"count": roll.count} if roll.count else {})
    if roll.dropped or roll.count not in (None, len(roll.faces)):
        raise Refusal(
            "That line does not count every die that it rolls. Type the faces that stand."
        )
    return {"dice": roll.faces}
