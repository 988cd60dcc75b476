"""An index of the events that bear on each post. A cache; no answer depends on it.

A tag is a digest, so two may collide: that only brings in events that are not needed.
"""

import hashlib
import itertools
import re
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import TYPE_CHECKING

from journal.forum.posts import COPIED, PostTime
from journal.replay.journal import Journal
from journal.replay.records import Authorship, Citation, Reading, SavedPage, SavedPost
from journal.store.envelope import Event
from rules.typed import loosely

if TYPE_CHECKING:
    from journal.store.writer import Writer

VERSION = 5
"""Raise it with any change to what is tagged."""
_DAYS_APART = 4
"""At the most, between two sights of a post: each may be a day off, and in another zone."""
Row = tuple[int, int, int]
"""The tag, a place by which those with one tag are sorted, and the event."""


def tag(*words: str) -> int:
    text = "\n".join(words).encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(text, digest_size=7).digest()) or 1


THREADS = tag("thread")
"""Of every post, with its thread's own tag as the place."""
COPIES = tag("copied")
"""Of every post that was copied as text."""
UNDATED = tag("undated")


def site_and_id(ref: str) -> tuple[str, str]:
    from journal.forum.addresses import locate  # only an address needs its patterns

    return ("/" in ref and locate(ref)) or ("", ref.lstrip("#"))


def ids_of(ref: str) -> set[str]:
    """Those that a reference may mean."""
    bare = site_and_id(ref)[1]
    return {bare, re.sub(r"^p(?=[0-9]+$)", "", bare)}


def of_address(address: str) -> int:
    """Some posts are known only by the end of their address."""
    return tag("address", address.partition("?u=")[0].rpartition("/")[2])


def number_of(saved: SavedPost) -> int:
    return int(saved.id[:19]) % 2**63 if saved.id.isdecimal() else 0


def of_rollers(saved: SavedPost) -> set[str]:
    return {loosely(name) for name in (saved.author, *(r.roller for r in saved.rolls)) if name}


def of_copies(saved: SavedPost) -> set[int]:
    """What a roll shares with its copies: the roller's own id, or else its likeness."""
    marks = (roll.ref.split("@")[:2] for roll in saved.rolls if roll.ref)
    return {tag("roll", part) for parts in marks for part in parts if part}


def _of_time(saved: SavedPost) -> set[int]:
    if not saved.posted_at:
        return {UNDATED}
    day, clock = saved.posted_at[:10], saved.posted_at[11:16]
    guessed = [tag("on some day at", clock)] if "day" in saved.inferred else []
    return {tag("on", day), tag("at", clock), *guessed}


def near_in_time(time: PostTime | None) -> set[int]:
    """Of every post that may be another sight of one with this time."""
    if not (time and time.moment):
        return {THREADS}
    days = (time.moment.date() + timedelta(n) for n in range(-_DAYS_APART, _DAYS_APART + 1))
    clock = tag("at" if "day" in time.inferred else "on some day at", f"{time.moment:%H:%M}")
    return {UNDATED, clock, *(tag("on", day.isoformat()) for day in days)}


def _of_post(seq: int, saved: SavedPost) -> Iterator[Row]:
    for own in (tag("post", saved.key), tag("id", saved.id), *of_copies(saved), *_of_time(saved)):
        yield own, 0, seq
    if saved.url:
        yield of_address(saved.url), 0, seq
    if saved.platform == COPIED:
        yield COPIES, 0, seq
    yield THREADS, tag(saved.thread), seq
    for name in of_rollers(saved):
        # Posts are not always saved in their thread's order, and not all have numbers.
        yield tag("saved by", saved.thread, name), seq, seq
        yield tag("posted by", saved.thread, name), number_of(saved), seq


def _of_citation(cited: Citation) -> set[int]:
    if cited.post:
        return {tag("cites", cited.post)}
    tags = {tag("cites", cited.ref), *(tag("cites id", each) for each in ids_of(cited.ref))}
    return tags | ({tag("cites an address")} if "/" in cited.ref else set())


def _rows(journal: Journal, event: Event) -> Iterable[Row]:
    if event.kind == SavedPost.KIND:
        return _of_post(event.seq, journal.record(SavedPost, event))
    tags: set[int] = set()
    if event.kind == SavedPage.KIND:
        tags = {tag("page", key) for key in journal.record(SavedPage, event).posts}
    elif event.kind == Reading.KIND:
        tags = {tag("post", journal.record(Reading, event).key)}
    elif event.kind == Authorship.KIND:
        credit = journal.record(Authorship, event)
        tags = {tag("post", credit.key), tag("credited to", loosely(credit.author))}
    elif '"post"' in event.meta and (cited := journal.meta(event).post):
        tags = _of_citation(cited)
    return ((each, 0, event.seq) for each in tags)


def _pages(journal: Journal, after: int) -> Iterator[set[Row]]:
    for page in journal.reader.scan(after=after):
        yield {row for event in page for row in _rows(journal, event)}


def update(journal: Journal, writer: "Writer") -> None:
    done = writer.tagged_to(VERSION)
    if done < writer.head:
        if not done:
            writer.forget_tags()
        for rows in _pages(journal, done):
            writer.add_tags(rows)
        writer.mark_tagged(VERSION)


def is_current(journal: Journal) -> bool:
    return journal.trusts_checkpoints and journal.reader.tagged_to(VERSION) >= journal.reader.head


def agrees(journal: Journal) -> bool:
    """As far as it claims to reach."""
    done = min(journal.reader.tagged_to(VERSION), journal.reader.head)
    if not done:
        return True
    due = itertools.chain.from_iterable(_pages(journal.at(done), 0))
    return sum(map(hash, due)) == sum(map(hash, journal.reader.all_tags(done)))
