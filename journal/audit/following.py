"""Dice that no grammar read, followed into another version of their post by the text round them."""

import difflib
import re
from collections.abc import Sequence

import attrs

from journal.forum.numbers import numbers_in
from journal.forum.posts import PostedRoll

_ALIKE = 0.6


def _place(part: list[int], whole: list[int]) -> int | None:
    return next((n for n in range(len(whole)) if whole[n : n + len(part)] == part), None)


def _wording(line: str) -> str:
    return re.sub("[0-9]+", "0", line)


def followed(roll: PostedRoll, old: Sequence[str], new: Sequence[str]) -> PostedRoll | None:
    """The roll as the other text has it. None where it is gone."""
    text = old[roll.line]
    dice, around = list(roll.faces) or [roll.total or 0], numbers_in(text)
    start = _place(dice, around)
    likeness = {
        n: difflib.SequenceMatcher(None, _wording(text), _wording(line)).ratio()
        for n, line in enumerate(new)
    }
    alike = sorted((n for n in likeness if likeness[n] >= _ALIKE), key=lambda n: -likeness[n])
    # A lone number may stand anywhere by chance. Dice that the text never showed go by all of it.
    for line in [*alike, *(likeness if dice[1:] and start is not None else ())]:
        numbers = numbers_in(new[line])
        if numbers == around if start is None else _place(dice, numbers) is not None:
            return attrs.evolve(roll, line=line)
    for line in alike if start is not None else ():
        numbers = numbers_in(new[line])
        if len(numbers) == len(around) and new[line] not in old:
            now = numbers[start or 0 :][: len(dice)]
            faces, total = (tuple(now), None) if roll.faces else ((), now[0])
            return attrs.evolve(roll, line=line, faces=faces, total=total)
    return None
