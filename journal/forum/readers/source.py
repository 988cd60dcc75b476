"""What every reader is told about its file, and the steps that they all end with."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime, tzinfo
from itertools import pairwise

from attrs import evolve, frozen

from journal.errors import Refusal
from journal.forum import dates, privacy
from journal.forum.posts import ForumSettings, Notice, Page, Post, PostTime

# Colour codes, which Discord draws in code blocks, and characters with no shape.
_UNSEEN = re.compile(
    r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff]"
)


@frozen(kw_only=True)
class Source:
    name: str
    settings: ForumSettings
    saved_at: datetime
    zone: tzinfo | None
    archive_of: str | None = None
    """The address in a browser's single-file save. None for any other file."""
    address: str | None = None
    """Where the bytes were fetched from. None for a file."""


def tidy(text: str) -> str:
    """One spelling for text that looks the same."""
    return unicodedata.normalize("NFC", " ".join(_UNSEEN.sub("", text).split()))


def undated(raw: str) -> PostTime | None:
    """A time as printed. `finish` reads it, once the posts around it are known."""
    return PostTime(raw=raw, moment=None) if raw else None


def finish(page: Page, source: Source, likely: tzinfo | None = None) -> Page:
    """The page with each post once, oldest first, its private lines marked and its times read."""
    if not page.posts:
        raise Refusal("{file} holds no posts. Save or export the thread again.", file=source.name)
    first: dict[str, Post] = {}
    for post in page.posts:
        first.setdefault(post.id, evolve(post, passages=privacy.marked(post.passages)))
    posts = list(first.values())
    if _newest_first(posts):
        posts.reverse()
    raws = [post.time.raw if post.time else "" for post in posts]
    times = dates.read_times(raws, saved_at=source.saved_at, zone=source.zone, likely=likely)
    dated = (evolve(p, time=t) if p.time else p for p, t in zip(posts, times, strict=True))
    return evolve(page, posts=tuple(dated), notices=page.notices + _doubts(times, source))


def cut_off(source: Source) -> Notice:
    return Notice(
        "{file} is cut off, so only its whole posts were read. Save it again for the rest.",
        file=source.name,
    )


def _newest_first(posts: Sequence[Post]) -> bool:
    """A member can set a forum to show threads backwards. Two posts are too few to tell."""
    ids = [(len(post.id), post.id) for post in posts if post.id.isdecimal()]
    return len(ids) == len(posts) > 2 and all(a > b for a, b in pairwise(ids))


def _doubts(times: Sequence[PostTime], source: Source) -> tuple[Notice, ...]:
    notices = []
    if unread := [time.raw for time in times if time.raw and time.moment is None]:
        notices.append(
            Notice(
                "In {file}, some dates could not be read, such as {date}. They are kept as text.",
                file=source.name,
                date=unread[0][:80],
            )
        )
    for time in times:
        if time.moment and "day" in time.inferred and re.search(r"\d[/-]\d\d?[/-]\d", time.raw):
            notices.append(
                Notice(
                    "In {file}, the date {date} can be read two ways, and was taken as {taken}. "
                    "If that is wrong, save it with the year first or with names for the months.",
                    file=source.name,
                    date=time.raw,
                    taken=time.moment.date().isoformat(),
                )
            )
            break
    return tuple(notices)
