"""Where prose lists the rolls that follow, as in `parry, then attack`, each has its own item."""

import itertools
import re
from collections.abc import Collection, Iterator, Sequence

from journal.drafting.thread import Passage

_NUMBERED = re.compile(r"\W*#?[0-9][).:]\s")
_BRACKETS = re.compile(r"\(([^()]*)\)")
_SPEECH = ("«", "–", "—", "“", "„")
_LAST_CLAUSES = 8


def tells(passage: Passage, actions: Collection[str]) -> bool:
    """Whether it says who rolls, or what for."""
    return any(m.people or (m.figure is None and m.cue in actions) for m in passage.mentions)


def calls_in(
    story: Sequence[Passage], count: int, actions: Collection[str]
) -> Sequence[Passage | None]:
    if count == 1:
        # A short last line says what is rolled.
        return [story[-1] if story[1:] and len(story[-1].tokens) < 16 else None]
    numbered = [line for line in story if _NUMBERED.match(line.text)]
    if len(numbered) == count:
        return numbered
    for line in story[-2:]:
        if len(starts := line.numbering()) == count:
            return [line.part(*span) for span in itertools.pairwise([*starts, len(line.text)])]
    sentences = [s for line in story[-1:] for s in _sentences(line) if tells(s, actions)]
    joined = (s.tokens[0].start in {m.start for m in s.cues("then")} for s in sentences[1:])
    if len(sentences) == count and all(joined):
        return sentences
    for place, clause in enumerate(itertools.islice(_clauses(story), _LAST_CLAUSES)):
        if found := _listed(clause, count, actions, is_last=place < 2):
            return found
    is_plain = len(sentences) == count and all(each.names for each in sentences)
    return sentences if is_plain else [None] * count


def _listed(
    clause: Passage, count: int, actions: Collection[str], *, is_last: bool
) -> Sequence[Passage]:
    items = _items(clause)
    telling = [item for item in items if tells(item, actions)]
    # `and at Réka` only ends the item before it.
    tails = [
        item
        for item in telling[1:]
        if all(m.is_object or not (m.cue in actions or m.people) for m in item.mentions)
    ]
    if 0 < len(telling) - count <= len(tails):
        telling = [item for item in telling if item not in tails[count - len(telling) :]]
    if len(telling) == count:
        starts = [*(item.tokens[0].start for item in telling), len(clause.text)]
        parts = (clause.part(start, end) for start, end in itertools.pairwise(starts))
        return sorted(parts, key=lambda part: not part.cues("first"))
    is_joined = clause.cues("then", "ordinal")
    is_list = (telling and (is_last or is_joined)) or (is_joined and clause.cues("roll"))
    return items if len(items) == count and is_list and len(clause.tokens) < 9 * count else ()


def _sentences(line: Passage) -> list[Passage]:
    return [line.sentence(number) for number in sorted({each.sentence for each in line.tokens})]


def _clauses(story: Sequence[Passage]) -> Iterator[Passage]:
    """Sentences between their colons, and what they hold in brackets, the last first."""
    for line in [each for each in story if not each.text.startswith(_SPEECH)][::-1]:
        for sentence in _sentences(line)[::-1]:
            cuts = [each.start for each in sentence.tokens if each.text == ":"]
            bounds = [*itertools.pairwise([0, *cuts, len(line.text)])][::-1]
            bounds += [found.span(1) for found in _BRACKETS.finditer(line.text)]
            yield from (part for a, b in bounds if (part := sentence.part(a, b)).tokens[1:])


def _items(clause: Passage) -> list[Passage]:
    cuts = [each.start for each in clause.tokens if each.text in ",;+/"]
    cuts += [each.start for each in clause.cues("then")]
    first, last = clause.tokens[0].start, clause.tokens[-1].start
    asides = [
        range(*found.span()) for found in _BRACKETS.finditer(clause.text, first + 1, last + 1)
    ]
    cuts = [cut for cut in cuts if not any(cut in aside for aside in asides)]
    parts = (clause.part(a, b) for a, b in itertools.pairwise([0, *sorted(cuts), len(clause.text)]))
    joints = {each.start for each in clause.cues("then")}
    return [p for p in parts if any(t.word.isalpha() and t.start not in joints for t in p.tokens)]
