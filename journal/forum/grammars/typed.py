"""Rolls typed by hand, in Hungarian, French or English.

A roll starts at a cue: dice, or a word such as "dobtam". The surer the cue, the less is asked of
the numbers after it and of the word that follows them.
"""

from attrs import evolve, frozen

from journal.forum.grammars import words
from journal.forum.grammars.cues import Cue, next_cue
from journal.forum.grammars.dice import EXPRESSION, Dice, Unreadable, number, pattern
from journal.forum.grammars.results import Run, runs_at, throw_from
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import Face

# What may follow the numbers.
_ENDS = pattern(rf"(?<=t)|[ ]?(?:$|[^\w\s%]|{words.FOLLOWS}|\d++[ ]?{words.SUCCESSES})")
_ALONE = pattern(rf"[ .!]{{0,3}}(?:\([^()\n]{{0,60}}\))?[ .!]{{0,3}}(?:$|[,–-][ ]|{words.FOLLOWS})")
_UNIT = pattern(rf"(?<![t)\]])[ ]?(?:{words.UNIT}|[€$°])")
_PROSE = pattern(rf"""(?<![t)\]])(?:[ ]?{words.ESTIMATE}|[ ](?:à|to)[ ]\d|-[^\W\d])
    # The first row of a table of outcomes.
    |(?<=\b1)(?:[ ]?[:=][ ]?[^\W\d][^\n\d]{{0,80}}+\n?|(?:[^\n\d]{{0,80}}+\n){{2}})2\b""")
_BROKEN = pattern(r"""[ ]?[,;+][ ]?[^\s,;\d]{1,2}[ ]?[,;+][ ]?\d|\.[ ]\d++\.[ ]\d
    |[ ]?[,+=*][ ]?(?:\?|\d++(?![dk]\d|[ :-]))""")
_COUNTED = pattern(rf"[ ]?{words.SUCCESSES}")
_THEN_SUCCESSES = pattern(rf"[ ,.(=>→–-]{{1,5}}\d++[ ]?{words.SUCCESSES}")
_ABOUT_DICE = pattern(rf"[ ](?:{words.WITH}|for)[ ][^\n.]{{0,30}}?\b(?:{words.ROLL}|{words.DICE})")
_DICE_AFTER = pattern(rf"""[ ](?:dob(?:tam|ott)[ ])?(?:{words.WITH}[ ])?(?:{words.THE}[ ])?\(?
    (?P<dice>{EXPRESSION})(?:-?[^\W\d]{{2,3}})?(?!\w)\)?
    (?:[ ]?=[ ]?(?P<total>-?\d++)(?![,+])|(?P<own>[ ]?[:=]))?""")
# What may stand in their place: a date, a decimal or a range, or a result that is not in digits.
_NO_RESULT = pattern(r"""\d{4}[-./]|\d++[-./]\d++[-./]\d{4}|\d++[.:]\d++(?!\.\d)
    |(?P<range>\d++-\d++(?![-+]|[ ]?=[ ]?-?\d))""")
_GARBLED = pattern(rf"[(\[ ]{{0,2}}(?:(?!{EXPRESSION})\d|\?|img\]|[-+][ ,]{{1,2}}[-+0]|[⚀-⚅])")
_SPELT = pattern(rf"""(?:{words.ARTICLE}[ ])?{words.IN_LETTERS}
    (?:[ ]?(?:$|[.,!(]|dob)|[ ](?:for|on|aux?|sur)[ ])""")
# What may stand before the cue.
_CONDITION = pattern(rf"(?<!\w){words.IF}[^.,;:!?]*+\Z")
_RULE = pattern(rf"(?<!\w){words.WHOEVER}[^.,;:!?]*+\Z")
_PICKS = pattern(rf"(?<!\w){words.PICKS}")
_ARTICLE = pattern(words.ARTICLE)
_SAME_SENTENCE = pattern(r"[^\n.!?\d]{0,40}")
_REST_OF_LINE = pattern(r".*+")

_HIGHEST_WITHOUT_DICE = 200
_REACH = 200
"""How many characters may lie between dice and a result that does not name them again."""


@frozen
class _Named:
    """Dice that had no result where they stood."""

    dice: Dice
    end: int


def read(scan: Scan) -> None:
    at = last_roll = 0
    named: _Named | None = None
    while cue := next_cue(scan, at):
        if cue.kind == "also" and not (
            last_roll and _SAME_SENTENCE.fullmatch(scan.text, last_roll, cue.match.start())
        ):
            at = cue.match.end()
            continue
        earlier = named.dice if named and cue.result - named.end <= _REACH else None
        try:
            dice = cue.dice(scan)
            at, taken = _read_cue(scan, cue, dice, earlier)
        except Unreadable:
            rest = _REST_OF_LINE.match(scan.text, max(cue.result, cue.match.end()))
            at, taken = (rest or cue.match).end(), True
            if cue.kind in ("dice", "rolled", "roll", "first") and not cue.doubtful:
                scan.give_up(cue.match.start(), at)
        if taken:
            named, last_roll = None, at
        elif cue.kind == "dice":
            named = _Named(dice, cue.match.end())


def _read_cue(scan: Scan, cue: Cue, dice: Dice, earlier: Dice | None) -> tuple[int, bool]:
    """Where to go on, and whether there was a roll."""
    text, start, on = scan.text, cue.match.start(), cue.match.end()
    if _is_hypothetical(scan, cue) or _is_no_result(text, cue.result, dice):
        return on, False
    runs = runs_at(text, cue.result, dice)
    if not runs:
        if _is_garbled(text, cue):
            scan.give_up(start, max(on, cue.result))
        return on, False
    end = runs[-1].end
    if earlier and not dice.terms and _belongs_to(earlier, cue, runs):
        dice = earlier
        runs = runs_at(text, cue.result, dice)
    if _is_prose(text, cue, end):
        return end, False
    if _is_a_roll(text, cue, runs, dice):
        return _record(scan, cue, runs, dice), True
    if cue.doubtful:  # there may be a better cue in the words between
        return on, False
    if _may_be_a_roll(text, cue, runs):
        scan.give_up(start, end)
    return end, False


def _record(scan: Scan, cue: Cue, runs: list[Run], dice: Dice) -> int:
    text, start, end = scan.text, cue.match.start(), runs[-1].end
    after = None if dice.terms else _DICE_AFTER.match(text, end)
    if after and after["own"]:
        after = None
    with scan.claim(start, after.end() if after else end):
        if after:
            dice = scan.dice(after["dice"])
            runs = runs_at(text, cue.result, dice)
            if after["total"]:
                runs.append(Run([Face(number(after["total"]))], [], False, after.end()))
        if _BROKEN.match(text, end) or _is_unclear(text, runs, dice):
            raise Unreadable
        throw = throw_from(runs, dice)
        around = scan.before(start, 60) + text[start : end + 40].partition("\n")[0]
        if _PICKS.search(around) or "+" in scan.before(start, 2):
            throw = evolve(throw, summed=False)
        scan.add("typed", throw, native=False)
    return after.end() if after else end


def _is_hypothetical(scan: Scan, cue: Cue) -> bool:
    """As in "if you rolled a 1" and "whoever rolls a 20"."""
    if ":" in cue.gap:
        return False
    before = scan.before(cue.match.start(), 50)
    return bool(_CONDITION.search(before) or (cue.kind == "rolls" and _RULE.search(before)))


def _is_no_result(text: str, at: int, dice: Dice) -> bool:
    found = _NO_RESULT.match(text, at)
    if not (found and found["range"]):
        return bool(found)
    low, high = (number(part) for part in found["range"].split("-"))
    return low < high and not (dice.count == 2 and high <= (dice.sides or 0))


def _is_prose(text: str, cue: Cue, end: int) -> bool:
    """A unit makes a number a measure, except in "1d6 = 4 rounds"."""
    rolled_for = cue.kind == "dice" and cue.gap.rstrip().endswith(("=", ">", "→"))
    return bool(_PROSE.match(text, end) or (_UNIT.match(text, end) and not rolled_for))


def _is_garbled(text: str, cue: Cue) -> bool:
    if cue.doubtful or cue.next_line or cue.kind not in ("dice", "first", "rolled", "roll"):
        return False
    if cue.linked and _GARBLED.match(text, cue.result):
        return True
    return (cue.linked or cue.kind in ("first", "rolled")) and bool(_SPELT.match(text, cue.result))


def _shown(runs: list[Run]) -> list[int]:
    """The numbers that may be faces."""
    return [f.value for f in runs[0].faces] + [n for sign, n in runs[0].steps if sign == "+"]


def _fits(dice: Dice, runs: list[Run]) -> bool:
    """There is a number for each of several dice."""
    return dice.count > 1 and dice.count in (len(runs[0].faces), len(_shown(runs)))


def _belongs_to(dice: Dice, cue: Cue, runs: list[Run]) -> bool:
    """Whether dice named a little earlier are those of this result."""
    if cue.kind == "result":
        return True
    too_high = sum(value > (dice.sides or value) for value in _shown(runs))
    return _fits(dice, runs) and too_high * 2 < dice.count


def _is_a_roll(text: str, cue: Cue, runs: list[Run], dice: Dice) -> bool:
    end, shown = runs[-1].end, len(_shown(runs))
    ends = bool((_ALONE if cue.next_line else _ENDS).match(text, end))
    listed = len(runs[0].faces) > 1
    if cue.doubtful:
        return _fits(dice, runs) or (ends and shown > 2 and cue.kind != "dice")
    match cue.kind:
        case "dice" if cue.linked and not cue.next_line and cue.match["expression"]:
            return ends or listed or not cue.gap.rstrip().endswith(("–", "—", "-", "…", "."))
        case "dice":
            led = cue.linked or cue.next_line or cue.instrumental or len(runs) > 1
            return ends and (led or _fits(dice, runs) or (listed and shown > 2))
        case "rolled" if cue.next_line:
            return ends and (cue.linked or shown > 2)
        case "rolled":
            article = _ARTICLE.match(text, cue.result) and cue.match[0].lower().endswith("ed")
            return ends or shown > 2 or bool(article) or bool(_DICE_AFTER.match(text, end))
        case "first" | "rolls" | "also":
            return ends and (cue.linked or not cue.next_line)
        case "got":
            return bool(_DICE_AFTER.match(text, end) or _ABOUT_DICE.match(text, end))
        case "roll":
            return cue.linked and (ends or shown > 2 or bool(_DICE_AFTER.match(text, end)))
        case "result":
            return ends and (bool(dice.terms) or (cue.linked and listed and shown > 2))
        case "plural" | "action":
            return cue.linked and ends and (listed or shown > 2)
    return shown > 1 and (bool(dice.terms and ends) or bool(_THEN_SUCCESSES.match(text, end)))


def _may_be_a_roll(text: str, cue: Cue, runs: list[Run]) -> bool:
    """Too little to go on, and too much to pass over."""
    end, shown = runs[-1].end, _shown(runs)
    if cue.kind == "rolled":
        return cue.linked and not cue.next_line
    if cue.kind == "action":
        return cue.linked and len(shown) > 1 and len(runs) > 1
    counting = shown == list(range(shown[0], shown[0] + len(shown))) and len(runs) == 1
    alone = bool(_ALONE.match(text, end))
    return cue.kind == "list" and alone and len(shown) > 2 and max(shown) <= 20 and not counting


def _is_unclear(text: str, runs: list[Run], dice: Dice) -> bool:
    """A count of successes with no faces, or a number too high to be a roll of unnamed dice."""
    if not dice.terms and max(_shown(runs)) > _HIGHEST_WITHOUT_DICE:
        return True
    few = dice.count != 1 and runs[0].first <= (dice.count or 9)
    return few and len(runs) == 1 and runs[0].single and bool(_COUNTED.match(text, runs[0].end))
