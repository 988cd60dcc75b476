"""How far numbers that no grammar read look like dice, before the rules are asked."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from journal.drafting.lexicon import Mention
from journal.drafting.script import Throw
from journal.drafting.thread import Passage
from journal.drafting.words import LABEL, Words

Span = tuple[int, int]
Look = Literal["none", "faint", "firm"]
"""A faint one is a lone number, which can only be a single die that the rules call for."""

_LEAD = 12
_HABIT = 6


def _leads(cue: Mention, gap: Passage, line: Passage) -> bool:
    """`Attack: 24` and `I rolled a 24` give a result. `Melee 4` gives a value on a sheet."""
    words = [each for each in gap.tokens if each.word.isalpha()]
    if cue.cue != "roll":
        return not words and any(each.text in ":=→>" for each in gap.tokens)
    is_ending = words and line.text[words[0].start - 1] == "-"
    return not words or (not words[1:] and bool(is_ending or words[0].word in ("a", "an", "un")))


def look_of(throw: Throw, line: Passage, span: Span, actions: Collection[str], sides: int) -> Look:
    roll, (start, end) = throw.roll, span
    is_announced = line.text[:start].rstrip().endswith((":", "→", ">", "=", "["))
    if roll.faces:
        is_sum = not roll.faces[2:] and "+" in line.text[start:end] and not roll.total
        is_dice = min(roll.faces) > 0 and max(roll.faces) <= sides
        return "firm" if is_dice and (is_announced or not is_sum) else "none"
    is_figure = any(
        m.figure is not None and m.start <= start < m.end and m.cue != "roll" for m in line.mentions
    )
    if is_figure or line.text[start - 1 : start] in ("+", "-", "−"):
        return "none"
    # `24 in all` names its result afterwards.
    if any(m.start == start and m.figure is not None for m in line.cues("roll")):
        return "firm"
    rest = line.part(end, len(line.text)).tokens
    is_last = not rest or rest[0].text in ".,)]!;/" or rest[0].text.isupper()
    near = (m for m in line.cues("roll", *actions) if 0 <= start - m.end <= _LEAD)
    if is_last and any(_leads(cue, line.part(cue.end, start), line) for cue in near):
        return "firm"
    is_set_off = (
        is_last
        or (is_announced and rest[0].text != "-")
        or rest[0].start in {m.start for m in line.cues("then")}
    )
    is_beside = any(-_LEAD < m.start - end < _LEAD for m in line.cues(*actions) if m.figure is None)
    return "faint" if (is_set_off or is_beside) and 0 < (roll.total or 0) <= sides else "none"


def odds_of(
    throw: Throw, line: Passage, span: Span, words: Words, actions: Collection[str]
) -> float:
    """That it is a roll: what is lost by leaving it out, or below 0, by taking it."""
    roll = throw.roll
    is_labelled = any(words.weight(cue) >= LABEL for cue in ("roll", *actions))
    if not roll.faces:
        return -1.0 if is_labelled else -1.5
    before, after = line.text[: span[0]].rstrip()[-1:], line.text[span[1] :].strip()[:1]
    is_set_off = before in ":([→>=/" or not after.isalpha()
    return min(
        5.5,
        1.5 * len(roll.faces) - 7 + 2.5 * is_set_off + 2.5 * is_labelled + 2.5 * bool(roll.total),
    )


def types_dice(throws: Iterable[Throw]) -> bool:
    """Where a table types its dice into its prose, a bare row of numbers is likely more of them."""
    return sum(bool(each.roll.faces[2:]) and not each.roll.native for each in throws) >= _HABIT


def is_misread(throw: Throw, others: Sequence[Throw]) -> bool:
    """Whether a grammar took only a piece of a longer run."""
    roll = throw.roll
    own = list(roll.faces) or [roll.total or 0]
    longer = (e.roll.faces for e in others if e.is_loose and e.roll.line == roll.line)
    return not (throw.is_loose or roll.native) and any(
        list(run[: len(own)]) == own and len(run) > len(own) + bool(own[1:]) for run in longer
    )
