"""Puts dice together with the faces and the total that are printed for them."""

import re
from collections.abc import Sequence
from itertools import islice

from attrs import evolve, frozen

from journal.forum.grammars.dice import (
    MAX_DIGITS,
    MAX_FACES,
    Dice,
    Term,
    Unreadable,
    dice_of,
    number,
    pattern,
)

_FACE = r"(?:~~)?\d++(?>(?:!?[ ]->[ ]\d++)*)[!*_^dprov]{0,3}+(?:~~)?"
FACES = rf"(?:{_FACE}(?>(?:(?:[ ]?,\s?|\s){_FACE})*))"
GROUP = rf"(?:[(\[]\s?{FACES}\s?[)\]])"
WORKING = rf"(?:(?:\d++[ ]?\+[ ]?)?{GROUP}(?>(?:\s?[-+*/x×]\s?-?(?:{GROUP}|\d++))*))"
"""A sum with the faces in place of the dice: `(4, 1) + (2) + 3`."""
TOTAL = r"(?P<total>-?\d++)(?![.,]\d)"

_MARKED = pattern(r"(~~)|(\d++)(!?[ ]->[ ])?([!*_^dprov]*+)")
_GROUP = pattern(GROUP)


@frozen
class Face:
    value: int
    dropped: bool = False
    altered: bool = False


@frozen(kw_only=True)
class PrintedDice:
    """The fields of a `PostedRoll` that are about its dice."""

    faces: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    total: int | None = None
    count: int | None = None
    sides: int | None = None
    mixed: tuple[int, ...] = ()
    modifier: int = 0
    summed: bool = True
    plain: bool = True


def faces_of(text: str) -> list[Face]:
    """`~~4~~` and `4d` are dropped, `6!` exploded, and `1 -> 2` is a 2."""
    faces: list[Face] = []
    struck = changed = False
    for strike, digits, arrow, flags in _MARKED.findall(text):
        if strike:
            struck = not struck
        elif arrow:
            changed = True
        else:
            altered = changed or bool(flags.strip("*_d"))
            faces.append(Face(number(digits), struck or "d" in flags, altered))
            changed = False
    return faces


def worked(dice: Dice, working: str, total: str | None) -> PrintedDice:
    """From a `WORKING`. Its numbers are the modifier, if it shows any."""
    groups = [faces_of(group) for group in _GROUP.findall(working)]
    shown = dice_of(_GROUP.sub("d1", working))
    modifier = shown.modifier or dice.modifier
    dice = evolve(dice, modifier=modifier, summed=dice.summed and shown.summed)
    return throw_of(dice, groups, None if total is None else number(total))


def interleaved(expression: str, term: re.Pattern[str], total: str) -> PrintedDice:
    """From a sum in which each `term` has its `faces` beside its `die`."""
    groups = [faces_of(each["faces"]) for each in term.finditer(expression)]
    dice = dice_of(term.sub(r"\g<die>", expression))
    if len(groups) != len(dice.terms):
        raise Unreadable
    if "." in total:
        return throw_of(evolve(dice, summed=False), groups, None)
    return throw_of(dice, groups, number(total))


def throw_of(dice: Dice, groups: Sequence[Sequence[Face]], total: int | None) -> PrintedDice:
    """`groups` holds the faces of each kind of dice, or all faces as one group, or nothing."""
    shown = [face for group in groups for face in group]
    if max(len(shown), dice.count) > MAX_FACES or abs(dice.modifier) >= 10**MAX_DIGITS:
        raise Unreadable
    if len(shown) == 1 and dice.count > 1 and not dice.pool:
        # One number for several dice is their sum.
        total = shown[0].value if total is None and not dice.modifier else total
        shown = []
    if shown:
        return _with_faces(dice, _by_term(dice, groups), total)
    if total is None or dice.pool:
        raise Unreadable
    if dice.count == 1 and not dice.modifier and dice.summed and total >= 0:
        return _with_faces(dice, [(dice.terms[0], [Face(total)])], total)
    plain = not any(term.altered or term.keep is not None for term in dice.terms)
    return PrintedDice(
        total=total,
        count=dice.count if dice.terms else None,
        sides=dice.sides,
        modifier=dice.modifier,
        summed=dice.summed and plain,
        plain=plain,
    )


def _by_term(dice: Dice, groups: Sequence[Sequence[Face]]) -> list[tuple[Term, list[Face]]]:
    if len(groups) == len(dice.terms):
        return [(term, list(group)) for term, group in zip(dice.terms, groups, strict=True)]
    faces = [face for group in groups for face in group]
    if len(faces) == dice.count:
        rest = iter(faces)
        return [(term, list(islice(rest, term.thrown))) for term in dice.terms]
    altered = any(term.altered or term.keep is not None for term in dice.terms)
    return [(Term(dice.count or None, dice.sides, altered=altered), faces)]


def _with_faces(
    dice: Dice, groups: list[tuple[Term, list[Face]]], total: int | None
) -> PrintedDice:
    marked = [(term, face) for term, faces in groups for face in _drop(term, faces)]
    kinds = [_sides(term, face) for term, face in marked if not face.dropped]
    known = None not in [_sides(term, face) for term, face in marked]
    counted = any(term.count is not None for term in dice.terms) or len(marked) == dice.count
    return PrintedDice(
        faces=tuple(face.value for _, face in marked if not face.dropped),
        dropped=tuple(face.value for _, face in marked if face.dropped),
        total=None if dice.pool else total,
        count=dice.count if counted else None,
        sides=dice.sides if known else None,
        mixed=tuple(filter(None, kinds)) if dice.sides is None and all(kinds) else (),
        modifier=dice.modifier,
        summed=dice.summed and all(_adds_up(term, faces) for term, faces in groups),
        plain=not any(term.altered or face.altered or face.dropped for term, face in marked),
    )


def _drop(term: Term, faces: list[Face]) -> list[Face]:
    """Marks the dice that do not count, where the roller did not or its marks were lost."""
    if term.keep is None or any(face.dropped for face in faces):
        return faces
    best = sorted(range(len(faces)), key=lambda at: faces[at].value, reverse=not term.lowest)
    kept = set(best[: term.keep])
    return [evolve(face, dropped=at not in kept) for at, face in enumerate(faces)]


def _sides(term: Term, face: Face) -> int | None:
    if term.sides and (term.altered or face.altered) and not 1 <= face.value <= term.sides:
        return None
    return term.sides


def _adds_up(term: Term, faces: list[Face]) -> bool:
    """An extra face may be an explosion, which counts, or a reroll, which replaces one."""
    if not term.altered or len(faces) == term.thrown:
        return True
    lowest = term.explodes_from or term.sides or 0
    exploded = sum(lowest <= face.value <= (term.sides or -1) for face in faces)
    return any(face.dropped for face in faces) or (
        term.keep is None and len(faces) - term.thrown == exploded
    )
