"""The numbers of a roll typed by hand: `4, 5, 6 = 15`, `14 + 5 = 19`, `15 (4+5+6)`."""

import re

from attrs import evolve, frozen

from journal.forum.grammars import words
from journal.forum.grammars.dice import Dice, Unreadable, number, pattern
from journal.forum.grammars.throws import Face, PrintedDice, faces_of, throw_of

ARROW = r"(?:[-=]{1,2}>|[→⇒⟶➔➜➡])"
ENDING = r"(?:-?(?:[aeoö]s(?:[aeo]?t)?|[aeoö]?t)(?!\w))"
"""Of a Hungarian number: 7-es, 7-est, 15-öt."""

_NUMBER = rf"(?:\d++(?>{ENDING}?)(?![^\W_]|[.:]\d))"
_UNCOUNTED = rf"(?!\d[ ]?{words.SUCCESSES})"
_ITEM = rf"(?:(?:{words.ARTICLE}[ ])?(?:~~)?{_NUMBER}(?:~~)?)"
_JOIN = rf"(?:,?[ ](?:{words.AND}|&)[ ]|\][ ,]{{0,2}}\[|[ ]?[,;|][ ]?|[ ]|\n(?=\d++$))"
_NAMED = r"(?:[ ]?\([^\W\d][^()\d\n]{0,30}+\)|[ ][^\W\d]{2,15}+(?=[ ]?[-+=][ ]?\d))"
_STEP = rf"""(?:{_NAMED}?(?:[ ]?[-+*/x×][ ]?|[ ](?:plus|plusz)[ ]){_UNCOUNTED}
    (?:{_NUMBER}|\[\d++\]|\(\d++\))|[ ]?\([-+]\d++\))"""
_RUN = pattern(rf"""(?P<open>[(\[{{][ ]?)?(?P<minus>-(?=\d))?
    (?P<items>{_ITEM}(?>(?:(?P<join>{_JOIN}){_ITEM})*))
    (?(open)(?P<inner>(?>{_STEP}*))[ ]?[)\]}}])(?P<steps>(?>{_STEP}*))""")
_STEPS = pattern(r"([-+*/x×]|plusz?)[ (\[]{0,2}(\d++)")
_LEAD = pattern(rf"""(?:
    (?P<firm>{_NAMED}?\s?=(?!=?>)|[,.;]?\s?\(?(?:{words.THAT_IS}[ ])?{words.SUM}[ ]?[:=]?)
    |\s?{ARROW}|,?[ ]{words.THAT_IS}|[,.]?\s{words.RESULT}[ ]?:|(?=[ ]?[(\[])
)[ ]?{_UNCOUNTED}""")
_WORD = pattern(r"[ ]?[^\W\d]")
_FOLLOWS = pattern(rf"[ ]?{words.FOLLOWS}")
_NO_FACE = pattern(rf"[ ]?{words.SUCCESSES}|(?<=s)[ ]{words.TARGET}")
_MOST_RUNS = 4


@frozen
class Run:
    """Numbers between two equals signs: a list, and what is then added to it."""

    faces: list[Face]
    steps: list[tuple[str, int]]
    bracketed: bool
    end: int

    @property
    def single(self) -> bool:
        return len(self.faces) == 1 and not self.steps

    @property
    def first(self) -> int:
        return self.faces[0].value


def runs_at(text: str, at: int, dice: Dice) -> list[Run]:
    """The runs of the result that starts here, if one does."""
    runs = [run] if (run := _run(text, at, dice)) else []
    while runs and len(runs) < _MOST_RUNS and (lead := _LEAD.match(text, runs[-1].end)):
        run = _run(text, lead.end(), dice)
        if not run or (lead["firm"] is None and _is_a_remark(text, runs[-1], run, dice)):
            break
        runs.append(run)
    return runs


def _is_a_remark(text: str, last: Run, run: Run, dice: Dice) -> bool:
    """As in `1d100: 45 (60)` and `4, 5, 6 -> 3 wounds`."""
    if not run.single:
        return not last.single and not run.steps
    if last.single and not dice.modifier:
        return True
    return not (last.steps or run.bracketed) and bool(_WORD.match(text, run.end))


def _run(text: str, at: int, dice: Dice) -> Run | None:
    found = _RUN.match(text, at)
    if not found:
        return None
    faces = faces_of(re.sub(r"[^\d~]", " ", found["items"]))
    if _last_is_prose(found, len(faces), dice):
        return Run(faces[:-1], [], False, found.start("join"))
    if found["minus"]:
        faces[0] = Face(-faces[0].value)
    inner, steps = _steps(found["inner"] or ""), _steps(found["steps"])
    if inner and steps and dice.count != 1 and all(sign == "+" for sign, _ in inner):
        faces, inner = faces + [Face(value) for _, value in inner], []
    steps = inner + steps
    if len(faces) == 1 and _is_a_list(steps, dice):
        faces, steps = faces + [Face(value) for _, value in steps], []
    return Run(faces, steps, bool(found["open"]), found.end())


def _last_is_prose(found: re.Match[str], items: int, dice: Dice) -> bool:
    """As in `3,9,5, 2 siker` and `1d20: 14, 3 orcs fall`."""
    text, end, join = found.string, found.end("items"), found["join"]
    if join not in (" ", ", ", "; ") or found.end() != end or items == dice.count:
        return False
    if _NO_FACE.match(text, end):
        return True
    counts = _WORD.match(text, end) and not _FOLLOWS.match(text, end) and text[end - 1].isdigit()
    return bool(counts) and (items == dice.count + 1 or found["items"].count(join) == 1)


def _steps(text: str) -> list[tuple[str, int]]:
    return [("+" if len(sign) > 1 else sign, number(value)) for sign, value in _STEPS.findall(text)]


def _is_a_list(steps: list[tuple[str, int]], dice: Dice) -> bool:
    """As in `3-9-5` and `3/9/5`."""
    if {sign for sign, _ in steps} not in ({"-"}, {"/"}) or dice.count == 1 or dice.modifier < 0:
        return False
    return len(steps) > 1 or (dice.count == 2 and steps[0][1] <= (dice.sides or 0))


def throw_from(runs: list[Run], dice: Dice) -> PrintedDice:
    first, last = runs[0], runs[-1]
    if len(runs) == 1:
        if first.single or (len(first.faces) == 1 and [s for s, _ in first.steps] == ["/"]):
            return throw_of(dice, [], first.first)  # "45/60" is a roll against a skill
        return _throw(first, [], None, dice)
    if len(runs) == 2 and first.single and _total_comes_first(first, last, dice):
        return _throw(last, [], first.first, dice)
    if len(last.faces) > 1:
        raise Unreadable
    return _throw(first, [step for run in runs[1:-1] for step in run.steps], last.first, dice)


def _total_comes_first(first: Run, last: Run, dice: Dice) -> bool:
    return not last.single or (last.bracketed and last.first != first.first + dice.modifier)


def _throw(run: Run, later: list[tuple[str, int]], total: int | None, dice: Dice) -> PrintedDice:
    faces, steps = _split(run, total, dice)
    steps += later
    if any(face.value < 0 for face in faces):
        raise Unreadable
    if total is None and len(faces) > dice.count == 1 and dice.modifier:
        raise Unreadable  # faces, or the totals of several rolls
    if any(sign not in "+-" for sign, _ in steps):
        dice = evolve(dice, modifier=0, summed=False)
    elif steps:
        dice = evolve(dice, modifier=sum(value if s == "+" else -value for s, value in steps))
    if total is not None and len(run.faces) > 1 and _is_no_sum(faces, total, dice):
        dice = evolve(dice, summed=False)
    return throw_of(dice, [faces], total)


def _split(run: Run, total: int | None, dice: Dice) -> tuple[list[Face], list[tuple[str, int]]]:
    """Tells the faces in a sum such as `4+5+2` from its modifiers."""
    if len(run.faces) > 1 or dice.count == 1:
        return run.faces, list(run.steps)
    values = [run.first]
    for sign, value in run.steps:
        if sign != "+" or _is_a_modifier(values, value, len(run.steps), total, dice):
            break
        values.append(value)
    return [Face(value) for value in values], run.steps[len(values) - 1 :]


def _is_a_modifier(faces: list[int], value: int, steps: int, total: int | None, dice: Dice) -> bool:
    if not dice.terms:
        return steps == 1 and faces[0] > 10
    if len(faces) >= dice.count:
        return bool(dice.modifier) or value > (dice.sides or value)
    if len(faces) > 1:
        return value == dice.modifier and len(faces) == steps and total == sum(faces) + value
    # The first number may be the sum of all the dice, as in "2d6+3: 7+3 = 10".
    if steps == 1 and value == dice.modifier:
        return total != faces[0] + 2 * value
    return steps + 1 < dice.count and faces[0] > (dice.sides or faces[0])


def _is_no_sum(faces: list[Face], total: int, dice: Dice) -> bool:
    """A count of successes, or the better of two d20."""
    values = [face.value for face in faces]
    if len(values) == 2 and dice.sides == 20 and dice.terms[0].keep is None:
        return total - dice.modifier in values
    return len(values) > 2 and not dice.modifier and total < min(len(values) + 1, max(values))
