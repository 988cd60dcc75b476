"""Reading one campaign's events.

A reader is pinned to a head and reads in pages, each its own short statement. Under SQLite's
rollback journal an open cursor would lock every writer out for the length of a replay.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from attrs import frozen
from sqlalchemy import (
    ColumnElement,
    Connection,
    LargeBinary,
    Select,
    cast,
    func,
    literal_column,
    select,
    tuple_,
)
from sqlalchemy.exc import DBAPIError

from journal import progress
from journal.store import queries
from journal.store.envelope import Event, Text, checkpoint_hash
from journal.store.queries import OURS
from journal.store.tables import checkpoints, events, tags, texts

PAGE = 5000
_CHUNK = 500
_EVER = 2**31 - 1

State = tuple[int, str]
"""The last event's number and hash. Through the chain, they stand for all the events."""

StoryRow = tuple[int, int, str, int, str]
"""seq, day, kind, version, payload."""


@frozen
class CampaignRow:
    id: int
    uuid: str
    name: str


class Reader:
    def __init__(
        self, connection: Connection, campaign: CampaignRow, head: int | None = None
    ) -> None:
        self._connection = connection
        self.campaign = campaign
        self._hash: str | None = None
        if head is None:
            last = connection.execute(queries.LAST, {"campaign": campaign.id}).first()
            head, self._hash = last or (0, "")
        self.head: int = head

    @property
    def state(self) -> State:
        if self._hash is None:
            self._hash = self.hash_of(self.head)
        return self.head, self._hash

    def hash_of(self, seq: int) -> str:
        """Even past the head. Empty where there is no such event."""
        return "".join(row[0] for row in self._rows(queries.HASH, seq=seq))

    def outline(self, seq: int) -> Sequence[tuple[str, int | None, int]]:
        """Each kind and target between `seq` and the head, with its earliest day."""
        first, last = sorted((seq, self.head))
        return self._rows(queries.OUTLINE, first=first + 1, last=last)

    def kinds_of(self, seqs: Iterable[int]) -> Iterator[tuple[str, int | None]]:
        """The kind and the target of each, even past the head."""
        for chunk in chunks(seqs):
            yield from self._rows(queries.KINDS, seqs=chunk)

    def at(self, head: int) -> "Reader":
        """The journal as it was known when `head` was its last event."""
        self.flush()
        return Reader(self._connection, self.campaign, min(head, self.head))

    def flush(self) -> None:
        """A writer sends what it has buffered before any read."""

    def _rows(self, query: Select[Any], **values: Any) -> Sequence[Any]:
        """The driver's own tuples: wrapping each in a Row would double the cost of reading."""
        self.flush()
        with self._connection.execute(query, {"campaign": self.campaign.id, **values}) as result:
            try:
                return result.cursor.fetchall()
            except self._connection.dialect.loaded_dbapi.Error as error:
                raise DBAPIError(None, None, error) from None

    def _found(self, query: Select[Any], **values: Any) -> list[Event]:
        # Sorted and pinned here, not in SQL, where either tempts the planner off the right index.
        return [Event(*row) for row in sorted(self._rows(query, **values)) if row[0] <= self.head]

    def _events(self, *where: ColumnElement[bool]) -> list[Event]:
        return self._found(queries.ENVELOPES.where(*where))

    def event(self, seq: int) -> Event | None:
        found = self._found(queries.EVENT, seq=seq) if 0 < seq <= self.head else None
        return found[0] if found else None

    def events(self, seqs: Iterable[int]) -> list[Event]:
        return [e for chunk in chunks(seqs) for e in self._found(queries.EVENTS, seqs=chunk)]

    def stream(self, seqs: Collection[int]) -> Iterator[Event]:
        """The same, for more than can be held."""
        for number, chunk in enumerate(chunks(seqs)):
            yield from self.events(chunk)
            progress.report(number * _CHUNK, len(seqs))

    def seqs_of(self, kinds: Collection[str], holding: str = "") -> set[int]:
        """Of the events of these kinds whose payload holds this text."""
        query = select(events.c.seq).where(OURS, events.c.kind.in_(kinds))
        if holding:
            query = query.where(events.c.payload.contains(holding, autoescape=True))
        return {seq for (seq,) in self._rows(query) if seq <= self.head}

    def aimed_at(self, seqs: Iterable[int]) -> list[Event]:
        """The voids and amendments of these events."""
        return [e for chunk in chunks(seqs) for e in self._found(queries.AIMED, seqs=chunk)]

    def of_kind(self, *kinds: str, from_day: int | None = None) -> list[Event]:
        first = -_EVER if from_day is None else from_day
        return self._found(queries.OF_KIND, kinds=kinds, from_day=first)

    def of_kind_after(self, seq: int, *kinds: str) -> list[Event]:
        """For a short stretch."""
        stretch = events.c.seq.between(seq + 1, self.head)
        return self._events(stretch, queries.KIND.in_(kinds))

    def metas(self, days: tuple[int, int], text: str) -> Sequence[tuple[int, str]]:
        """(seq, meta) of the events from one day to another whose meta holds this text."""
        query = select(events.c.seq, events.c.meta).where(OURS, events.c.day.between(*days))
        return self._rows(query.where(events.c.meta.contains(text, autoescape=True)))

    def mentioning(self, kind: str, text: str, days: tuple[int, int]) -> list[Event]:
        """The events of one kind, from one day to another, whose payload holds this text."""
        holds = events.c.payload.contains(text, autoescape=True)
        return self._events(events.c.kind == kind, events.c.day.between(*days), holds)

    def count_on(self, days: tuple[int, int], most: int) -> int:
        some = select(events.c.seq).where(OURS, events.c.day.between(*days)).limit(most)
        return int(self._rows(select(func.count()).select_from(some.subquery()))[0][0])

    def displaced(self, from_day: int) -> list[Event]:
        """The events from this day on that have a target or an anchor."""
        return self._found(queries.DISPLACED, from_day=from_day)

    def days_of(self, kind: str, from_day: int) -> list[tuple[int, int]]:
        """(seq, day) of each event of one kind."""
        return sorted(self._rows(queries.DAYS, of_kind=kind, from_day=from_day, last=self.head))

    def secret_seqs(self) -> frozenset[int]:
        is_secret = events.c.audience == literal_column("'gm'")
        return frozenset(row[0] for row in self._rows(select(events.c.seq).where(OURS, is_secret)))

    def recorders(self, after: int) -> set[tuple[str, str]]:
        """Who has recorded since that event, and for which audience."""
        query = (
            select(events.c.recorded_by, events.c.audience).where(OURS, queries.BETWEEN).distinct()
        )
        return set(self._rows(query, first=after + 1, last=self.head))

    def last_seq_by(self, time: str) -> int:
        """The event before the first that is stamped later, since a clock can be set back."""
        query = select(func.min(events.c.seq)).where(OURS, events.c.recorded_at > time)
        later: int | None = self._rows(query)[0][0]
        return self.head if later is None else min(later - 1, self.head)

    def scan(
        self,
        *,
        backwards: bool = False,
        kind: str | None = None,
        meta_has: str | None = None,
        after: int = -_EVER,
    ) -> Iterator[list[Event]]:
        """Pages of events in the order recorded. They start small, for a reader who wants few."""
        query = queries.ENVELOPES
        if kind is not None:
            query = query.where(queries.KIND.in_([kind]))
        if meta_has is not None:
            query = query.where(events.c.meta.contains(meta_has, autoescape=True))
        query = query.order_by(events.c.seq.desc() if backwards else events.c.seq)
        low, high, size = after + 1, self.head, 128
        while rows := self._rows(query.where(events.c.seq.between(low, high)).limit(size)):
            yield [Event(*row) for row in rows]
            last = rows[-1][0]
            low, high = (low, last - 1) if backwards else (last + 1, high)
            progress.report(self.head - last if backwards else last, self.head)
            size = min(size * 4, PAGE)

    def story(
        self, from_day: int, to_day: int | None = None, without: str = ""
    ) -> Iterator[Sequence[StoryRow]]:
        """Pages of events by day, then as recorded. `without` is a kind to leave out."""
        last_day = _EVER if to_day is None else to_day
        given = {"last": self.head, "without": without, "to_day": last_day, "most": PAGE}
        place, done = (from_day, 0), 0
        while True:
            rows = self._rows(queries.STORY, on=place[0], past=place[1], **given)
            yield rows
            if len(rows) < PAGE:
                return
            place, done = (rows[-1][1], rows[-1][0]), done + PAGE
            progress.report(done, self.head)

    def texts(self, seqs: Iterable[int]) -> list[Text]:
        return [
            Text(*row) for chunk in chunks(seqs) for row in self._rows(queries.TEXTS, seqs=chunk)
        ]

    def texts_between(self, first: int, last: int) -> list[Text]:
        query = select(*list(texts.c)[1:]).where(texts.c.campaign == self.campaign.id)
        return [Text(*row) for row in self._rows(query.where(texts.c.seq.between(first, last)))]

    def texts_of_command(self, batch: int) -> list[Text]:
        own = select(events.c.seq).where(OURS, events.c.seq >= batch, events.c.batch == batch)
        return self.texts_between(
            batch, self._rows(own.order_by(events.c.seq.desc()).limit(1))[0][0]
        )

    def tagged(self, wanted: Iterable[int]) -> set[int]:
        pages = (self._rows(queries.TAGGED, seqs=chunk) for chunk in chunks(wanted))
        return {seq for rows in pages for (seq,) in rows if seq <= self.head}

    def tagged_near(self, tag: int, place: int, count: int) -> set[int]:
        """So many on each side."""
        c = tags.c
        query = select(c.seq).where(c.campaign == self.campaign.id, c.tag == tag).limit(count)
        query = query.where(c.seq + 0 <= self.head)
        before = query.where(c.place < place).order_by(c.place.desc(), c.seq.desc())
        after = query.where(c.place > place).order_by(c.place, c.seq)
        return {seq for side in (before, after) for (seq,) in self._rows(side)}

    def tagged_at(self, tag: int, places: Iterable[int]) -> set[int]:
        query = select(tags.c.seq).where(tags.c.campaign == self.campaign.id, tags.c.tag == tag)
        pages = (self._rows(query.where(tags.c.place.in_(chunk))) for chunk in chunks(places))
        return {seq for rows in pages for (seq,) in rows if seq <= self.head}

    def last_tagged(self, tag: int) -> list[int]:
        """At each place."""
        c = tags.c
        query = select(func.max(c.seq)).where(c.campaign == self.campaign.id, c.tag == tag)
        return [seq for (seq,) in self._rows(query.where(c.seq + 0 <= self.head).group_by(c.place))]

    def tagged_to(self, version: int) -> int:
        return max((seq for (seq,) in self._rows(queries.TAGGED_TO, version=version)), default=0)

    def all_tags(self, head: int) -> Iterator[tuple[int, int, int]]:
        key = tags.c.tag, tags.c.place, tags.c.seq
        query = select(*key).where(tags.c.campaign == self.campaign.id, tags.c.seq + 0 <= head)
        last: Any = 0, 2**62, 0
        while rows := self._rows(query.where(tuple_(*key) > last).order_by(*key).limit(PAGE)):
            yield from rows
            last = rows[-1]

    def checkpoints(
        self, engine: str, before_day: int | None, from_day: int = -_EVER
    ) -> Iterator[tuple[int, str]]:
        """The day and the state of each that is as it was saved and still holds, latest first."""
        c = checkpoints.c
        days = {"from_day": from_day, "before_day": _EVER if before_day is None else before_day}
        for (day,) in self._rows(queries.CHECKPOINT_DAYS, engine=engine, **days):
            chained = select(events.c.hash).where(OURS, events.c.seq == c.seq).scalar_subquery()
            columns: list[Any] = [c.seq, chained, self._raw(c.hash), self._raw(c.state)]
            row = select(*columns).where(*queries.CHECKPOINT, c.day == day)
            for seq, last, digest, data in self._rows(row, engine=engine):
                state = data.decode(errors="replace")
                due = checkpoint_hash(self.campaign.uuid, engine, day, state, last)
                if digest == due.encode() and not self.reaches_back(seq, day):
                    yield day, state

    def _raw(self, column: ColumnElement[str]) -> ColumnElement[bytes]:
        """As bytes, since the driver would raise on a damaged text that is no longer UTF-8."""
        if self._connection.dialect.name == "sqlite":
            return cast(column, LargeBinary)
        return func.convert_to(column, "UTF8")

    def reaches_back(self, seq: int, day: int) -> bool:
        """Whether an event between `seq` and the head lies on or before `day`."""
        first, last = sorted((seq, self.head))
        return bool(self._rows(queries.REACHING, first=first + 1, last=last, to_day=day))


def chunks(seqs: Iterable[int]) -> Iterator[Collection[int]]:
    listed = sorted(set(seqs))
    return (listed[start : start + _CHUNK] for start in range(0, len(listed), _CHUNK))
