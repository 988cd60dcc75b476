"""The private parts of a post whose text still shows their brackets or tags."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from attrs import evolve

from journal.forum.posts import Passage

TAGS = "private|priv|hide|hidden|hideit|secret|note|whisper|pm|gm|mj|rejt|rejtett"
SURE_TAGS = frozenset({"private", "hide"})
"""The others are private only where they are closed: a lone [GM] names who speaks."""

_ASIDE = re.compile(r"\s*+private to [^:]{1,100}:", re.I)
_OPENING = re.compile(
    rf"\[(?:\s*+private\s+to\s[^\[\]:]{{1,300}}+:|(?P<tag>{TAGS})(?:[= :][^\[\]\n]{{0,300}}+)?\])",
    re.I,
)
_CLOSING = re.compile(rf"\[/({TAGS})\b", re.I)
_BRACKET = re.compile(r"\[|(?P<closes>\])")


def private_lines(lines: Sequence[str]) -> set[int]:
    """The numbers, from 0, of those with any private text. What is never closed runs to the end."""
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    found = {number for number, line in enumerate(lines) if _ASIDE.match(line)}
    for start, end in _blocks("\n".join(lines)):
        found.update(range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)))
    return found


def set_apart(passages: Sequence[Passage]) -> list[Passage]:
    """With a line break on each side of a private block, so that what is beside it stays public."""
    text = "\n".join(passage.text for passage in passages)
    cuts = [at for block in _blocks(text) for at in block]
    parted, start = [], 0
    for passage in passages:
        end = start + len(passage.text)
        inner = cuts[bisect_right(cuts, start) : bisect_right(cuts, end)]
        pieces = (text[a:b].strip() for a, b in zip([start, *inner], [*inner, end], strict=True))
        parted += [evolve(passage, text=piece) for piece in pieces if piece]
        start = end + 1
    return parted


def marked(passages: Sequence[Passage]) -> tuple[Passage, ...]:
    private = private_lines([passage.text for passage in passages])
    return tuple(evolve(p, private=True) if n in private else p for n, p in enumerate(passages))


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    tags = SURE_TAGS | {tag.lower() for tag in _CLOSING.findall(text)}
    at = 0
    while opening := _OPENING.search(text, at):
        at, tag = opening.end(), (opening["tag"] or "").lower()
        if not tag or tag in tags:
            pair = rf"\[(?P<closes>/)?{tag}(?:[= :][^\[\]\n]{{0,300}}+)?\]"
            at = _end(text, at, re.compile(pair, re.I) if tag else _BRACKET)
            yield opening.start(), at


def _end(text: str, at: int, marks: re.Pattern[str]) -> int:
    depth = 1
    for mark in marks.finditer(text, at):
        depth += -1 if mark["closes"] else 1
        if not depth:
            return mark.end()
    return len(text)
