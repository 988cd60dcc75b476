"""Cutting copied text into posts, by the layout that fits it best."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from attrs import frozen

from journal.forum import pasted, stamps
from journal.forum.copied import quotes
from journal.forum.copied.layouts import (
    AVATAR,
    BUTTON,
    DATE,
    FIELD,
    FOOT,
    LAYOUTS,
    PRESENCE,
    TOP,
    Layout,
)
from journal.forum.posts import Passage
from journal.forum.readers.source import tidy

_LONGEST_HEAD = 300
_LONGEST_NAME = 60
_PROFILE_LINES = 16
_AFTER_DATE = re.compile(
    r"(?: ?#\d+| »|[\])]:?|:| \([^()]*(?:modifi|edit|módos)[^()]*\)| (?:Post subject|Sujet du).*"
    r"| (?:Reply with quote|Répondre en citant|Hozzászólás az előzmény).*)$"
)
_BEFORE_DATE = re.compile(r".*(?:[»—] |\[|\(|: )")
_CLOCK_BELOW = re.compile(r"(?<=\d)\n(?=at \d\d:\d\d$)", re.MULTILINE)
_NO_NAME = re.compile(r"[:.!?]$|: |\dd\d|\b(?:edit(?:ed)?|édition|modification|modifié)\b", re.I)


@frozen
class Cut:
    author: str
    date: str
    passages: tuple[Passage, ...]
    edited: bool
    has_open_quote: bool


@frozen
class Split:
    cuts: Sequence[Cut] = ()
    is_sure: bool = False
    """A forum's own wording cut it, and not the general rule."""


@frozen
class _Line:
    text: str
    shape: str
    """As the layouts see it."""
    date: str = ""


@frozen
class _Head:
    start: int
    end: int
    date: str
    author: str | None


def split(text: str, *, has_quotes: bool = True) -> Split:
    """No cuts, where nothing fits."""
    text = _CLOCK_BELOW.sub(" ", "\n".join(filter(None, map(tidy, text.splitlines()))))
    lines = _names_freed([line for each in text.splitlines() if (line := _line(each)).shape])
    found = [(layout, _heads(lines, layout)) for layout in LAYOUTS.values()]
    most = max(len(heads) for _, heads in found)
    # Dates in profiles and side boxes can give the general rule more heads than there are posts.
    found.sort(key=lambda f: (f[0].is_sure and len(f[1]) * 3 >= most, len(f[1])), reverse=True)
    layout, heads = found[0]
    if len(heads) < (1 if layout.is_sure else 2):
        return Split()
    return Split(_cuts(lines, heads, layout, has_quotes), layout.is_sure)


def _line(text: str) -> _Line:
    text = "" if AVATAR.match(text) else found[1] if (found := PRESENCE.match(text)) else text
    if len(text) > _LONGEST_HEAD or not re.search(r"\d|ago$|il y a|perce$", text):
        return _Line(text, text)
    after = _AFTER_DATE.search(text)
    rest = text[: after.start()] if after else text
    before = _BEFORE_DATE.match(rest)
    tail = rest[before.end() :] if before else rest
    is_clock = before and re.fullmatch(r"\d\d?:\d\d(?: [AP]M)?", tail)
    date = tail if is_clock else stamps.ending(tail)
    return _Line(text, rest.removesuffix(date) + DATE + text[len(rest) :] if date else text, date)


def _names_freed(lines: list[_Line]) -> list[_Line]:
    """Sam is a Saturday in French. It is a name where other posts' dates lack a word there."""

    def form(date: str) -> str:
        return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "0", date))

    forms = {form(each.date) for each in lines if re.match(rf"[^:{DATE}]+{DATE}", each.shape)}
    for at, line in enumerate(lines):
        lacks_name = re.match(rf"(?:.*\b(?:by|par) )?{DATE}", line.shape)
        date = stamps.ending(line.date.partition(" ")[2]) if lacks_name else ""
        if date and form(date) in forms and line.date[0].isalpha():
            lines[at] = _Line(line.text, line.text.replace(date, DATE), date)
    return lines


def _heads(lines: Sequence[_Line], layout: Layout) -> list[_Head]:
    starts = list(accumulate((len(line.shape) + 1 for line in lines), initial=0))
    heads: list[_Head] = []
    for found in layout.head.finditer("\n".join(line.shape for line in lines)):
        start, last = (bisect_right(starts, at) - 1 for at in found.span())
        author = found.groupdict().get("author")
        if "author" in layout.head.groupindex and author is None:  # a chat's next message
            author = heads[-1].author if heads else ""
        is_doubtful = author and not layout.is_sure and not _is_name(author)
        if author != "" and not is_doubtful:
            date = next(line.date for line in lines[start : last + 1] if line.date)
            heads.append(_Head(start, last + 1, date, author))
    return heads


def _is_name(text: str) -> bool:
    is_furniture = any(each.match(text) for each in (FIELD, BUTTON, FOOT, quotes.START))
    is_short = len(text) <= _LONGEST_NAME and len(text.split()) <= 4
    return is_short and any(map(str.isalpha, text)) and not (is_furniture or _NO_NAME.search(text))


def _cuts(
    lines: Sequence[_Line], heads: Sequence[_Head], layout: Layout, has_quotes: bool
) -> list[Cut]:
    feet = [head.start for head in heads]
    if layout.is_below_text:
        heads = [_moved_up(lines, *pair) for pair in zip([None, *heads], heads, strict=False)]
    authors, stops = [], []
    for before, head in zip([None, *heads], heads, strict=False):
        at = head.start if head.author else _profile(lines, before.end if before else 0, head.start)
        authors.append(head.author or (lines[at].text if at < head.start else ""))
        stops.append(at)
    if not all(authors):
        return []
    cuts: list[Cut] = []
    said = quotes.Said()
    stops = feet if layout.is_below_text else [*stops[1:], len(lines)]
    for head, author, stop in zip(heads, authors, stops, strict=True):
        below = lines[head.end : stop]
        if layout.has_profile_below or layout.is_below_text:
            below = below[_past_profile(below) :]
        whole = "\n".join(line.text for line in (*lines[head.start : head.end], *below))
        own = _own(below, author, next(iter(authors[len(cuts) + 1 :]), ""))
        own, is_open = said.unquoted(own, authors) if has_quotes else (own, False)
        edited = pasted.is_marked_edited(whole)
        cuts.append(Cut(author, head.date, pasted.passages_of("\n".join(own)), edited, is_open))
    return cuts


def _moved_up(lines: Sequence[_Line], before: _Head | None, foot: _Head) -> _Head:
    """To the name at the top of the post, for a layout that prints name and date below it."""
    span = range(before.end if before else 0, foot.start)
    named = [at for at in span if lines[at].text.startswith(foot.author or "")]
    tops = [at for at in named if any(FIELD.match(each.shape) for each in lines[at : at + 6])]
    top = next(iter(tops[-1:] or (named[:1] if before else named[-1:])), span.start)
    return _Head(top, top + 1, foot.date, foot.author)


def _profile(lines: Sequence[_Line], floor: int, head: int) -> int:
    """The line of the name, in the profile above a head. The head's own, where there is none."""
    start = head
    while start > floor and not _is_above_profile(lines[start - 1], is_first=not floor):
        start -= 1
    near = range(max(start, head - _PROFILE_LINES), head)
    first = next((n for n in near if FIELD.match(lines[n].shape) or lines[n].shape == DATE), head)
    names = [n for n in near if n < first and _is_name(lines[n].text) and not lines[n].date]
    # An avatar is copied as its owner's name, or is their initial.
    for at in reversed(names):
        if at and lines[at - 1].text in (lines[at].text, lines[at].text[0].upper()):
            return at - 1 if at - 1 in names else at
    if start == floor or start < near.start:  # nothing marks its top: a name, and then a rank
        return next(iter(names[-2:]), head)
    # A signature may stand between the mark and the name.
    prose = [n for n in near if names[1:] and n < names[-2] and len(lines[n].text.split()) > 4]
    return next((n for n in names if n > max(prose, default=-1)), head)


def _is_above_profile(line: _Line, *, is_first: bool) -> bool:
    is_state = line.text in ("Offline", "Hors ligne")
    return bool((FOOT.match(line.shape) and not is_state) or (is_first and TOP.match(line.shape)))


def _past_profile(lines: Sequence[_Line]) -> int:
    """A field's value may stand on the line below its label."""
    past = 0
    for at, line in enumerate(lines[:_PROFILE_LINES]):
        if FIELD.match(line.shape):
            past = at + (1 if ":" in line.text.rstrip(":") or line.text[0].isdigit() else 2)
        elif FOOT.match(line.shape) and past:
            break
    return past + any(re.match("Re ?: ", line.text) for line in lines[past : past + 1])


def _own(lines: Sequence[_Line], author: str, following: str) -> list[str]:
    """Up to the post's foot, or to its author's profile, or to the next post's subject."""
    own: list[str] = []
    for at, line in enumerate(lines):
        is_profile = line.text in (author, following) and any(
            FIELD.match(each.shape) for each in lines[at + 1 : at + 6]
        )
        is_subject = at >= len(lines) - 2 and re.match("Re ?: ", line.text, re.IGNORECASE)
        if FOOT.match(line.shape) or is_profile or is_subject:
            break
        own.append(line.text)
    return own
