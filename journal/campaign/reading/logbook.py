"""The journal as a list: each event, and what has become of it."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import frozen

from journal.campaign.names import Names, names_of
from journal.replay.fold import check_day, world_of
from journal.replay.journal import RECORD_KINDS, Journal
from journal.replay.records import AMEND, Citation, Meta, Reading, Record, SavedPost, Told, Void
from journal.store.envelope import Event
from rules.facts import Fact
from rules.typed import choose

if TYPE_CHECKING:
    from journal.store.reader import Reader

PAGE = 2000


@frozen
class Correction:
    seq: int
    by: str
    reason: str | None
    note: str | None
    content: Fact | Record
    citation: Citation | None


@frozen(kw_only=True)
class Entry:
    event: Event
    content: Fact | Record
    """As it was recorded."""
    meta: Meta
    texts: dict[str, str | None]
    """By field; None for one that has been erased."""
    voided: Correction | None
    amended: Correction | None

    url: str | None
    """Of the post that it cites."""
    restores: int | None = None
    """The event that it brings back, by voiding its void."""

    @property
    def citation(self) -> Citation | None:
        return self.amended.citation if self.amended else self.meta.post

    @property
    def people(self) -> tuple[int, ...]:
        contents = [self.content, *([self.amended.content] if self.amended else [])]
        named = (who for each in contents if isinstance(each, Fact) for who in each.people())
        return (self.content.who,) if isinstance(self.content, Told) else tuple(named)


@frozen
class Log:
    entries: tuple[Entry, ...]
    """In the order recorded."""
    more: bool
    """Whether earlier ones were left out by the limit."""
    names: Names


def _url(journal: Journal, source: Event) -> str | None:
    if source.kind == Reading.KIND:
        source = journal.event(journal.record(Reading, source).version)
    return journal.record(SavedPost, source).url


def _urls(journal: Journal, events: Sequence[Event]) -> dict[int, str | None]:
    """Of the posts that these events cite."""
    cited = {event.seq: post for event in events if (post := journal.meta(event).post)}
    sources = journal.reader.events(each.version for each in cited.values() if each.version)
    saved = {event.seq: _url(journal, event) for event in sources}
    return {seq: c.ref if "://" in c.ref else saved.get(c.version or 0) for seq, c in cited.items()}


def entries_of(journal: Journal, events: Sequence[Event]) -> list[Entry]:
    contents = {event.seq: journal.content(event) for event in events}
    # What was told falls with the roll that caused it.
    falls_with = {s: (c.cause, c.wound) for s, c in contents.items() if isinstance(c, Told)}
    settled = journal.corrections([*contents, *(s for pair in falls_with.values() for s in pair)])
    correcting = [*settled.struck.values(), *settled.amended.values()]
    urls = _urls(journal, [*events, *correcting])
    texts = journal.texts([*contents, *(event.seq for event in correcting)])

    def correction(event: Event | None) -> Correction | None:
        if event is None:
            return None
        reason = texts.get((event.seq, "reason"))
        cited = journal.meta(event).post
        return Correction(
            event.seq,
            event.recorded_by,
            reason,
            texts.get((event.seq, "note")),
            journal.content(event),
            cited,
        )

    def entry(event: Event) -> Entry:
        meta = journal.meta(event)
        voids = (settled.struck.get(seq) for seq in falls_with.get(event.seq, (event.seq,)))
        return Entry(
            event=event,
            content=contents[event.seq],
            meta=meta,
            texts={field: texts.get((event.seq, field)) for field in meta.texts},
            voided=correction(next(filter(None, voids), None)),
            amended=correction(settled.amended.get(event.seq)),
            url=urls.get(settled.amended.get(event.seq, event).seq),
            restores=restored_by(journal, event),
        )

    return [entry(event) for event in events]


def restored_by(journal: Journal, event: Event) -> int | None:
    """Each void in a chain of them reverses the one before."""
    voids = 0
    while event.kind == Void.KIND and event.target:
        event, voids = journal.event(event.target), voids + 1
    return event.seq if voids and voids % 2 == 0 else None


def log(
    journal: Journal,
    day: int | None,
    character: str | int | None = None,
    kind: str | None = None,
    limit: int | None = None,
    before: int | None = None,
) -> Log:
    chosen = _Choice(journal, day, character, kind)
    fitting = chosen.entries(journal.reader if before is None else journal.reader.at(before - 1))
    found = tuple(itertools.islice(fitting, limit))[::-1]
    return chosen.log(found, next(fitting, None) is not None)


def pages(
    journal: Journal,
    day: int | None,
    character: str | int | None = None,
    kind: str | None = None,
    limit: int | None = None,
) -> Iterator[Log]:
    """The same in pieces, of which there is at least one."""
    if limit is not None and limit <= PAGE:
        yield log(journal, day, character, kind, limit)
        return
    chosen, cut = _Choice(journal, day, character, kind), None
    if limit is not None and limit < journal.reader.head:
        cut = next(itertools.islice(chosen.entries(journal.reader), limit, None), None)
    fitting = chosen.entries(journal.reader, after=cut.event.seq if cut else 0)
    yield chosen.log(tuple(itertools.islice(fitting, PAGE)), cut is not None)
    while found := tuple(itertools.islice(fitting, PAGE)):
        yield chosen.log(found, cut is not None)


class _Choice:
    def __init__(
        self, journal: Journal, day: int | None, character: str | int | None, kind: str | None
    ) -> None:
        self._journal, self._day, self._world = journal, day, world_of(journal)
        if day is not None:
            check_day(day, journal.first_day, self._world.day)
        scene, kinds = journal.system.scene, [*journal.system.verbs, *RECORD_KINDS, AMEND]
        self._who = None if character is None else scene(self._world).character(character)
        self._kind = None if kind is None else choose(kind, kinds, {"advance": "day"})

    def log(self, found: tuple[Entry, ...], more: bool) -> Log:
        return Log(found, more, names_of(self._journal, self._world, (e.content for e in found)))

    def entries(self, reader: "Reader", after: int | None = None) -> Iterator[Entry]:
        """Backwards, or else from that event on."""
        journal, who, day = self._journal, self._who, self._day
        # Decoding is the cost, so an event whose text lacks the number is passed over before that.
        number = re.compile(rf'(?:"who":|"target":|"members":\[(?:\d+,)*){who}\b')
        amendments = journal.reader.of_kind(AMEND) if who else ()
        amended = {each.target for each in amendments if number.search(each.payload)}
        for page in reader.scan(backwards=after is None, kind=self._kind, after=after or 0):
            events = [event for event in page if day is None or event.day <= day]
            if who is not None:
                events = [
                    e
                    for e in events
                    if e.target or e.seq == who or e.seq in amended or number.search(e.payload)
                ]
            for start in range(0, len(events), PAGE):
                found = entries_of(journal, events[start : start + PAGE])
                yield from (entry for entry in found if _is_about(journal, entry, who))


def _is_about(journal: Journal, entry: Entry, who: int | None) -> bool:
    if who is None or who in entry.people or who in (entry.event.seq, entry.event.target):
        return True
    if not isinstance(entry.content, Void):
        return False
    content = journal.content(journal.root(entry.event))
    return isinstance(content, Fact) and who in content.people()
