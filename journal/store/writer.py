"""Appending to one campaign, inside a transaction that holds its lock."""

import datetime
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, TableClause, delete, insert, select, true

from journal.store.envelope import NO_META, Event, Text, chain_hash, checkpoint_hash, timestamp
from journal.store.reader import PAGE, CampaignRow, Reader, chunks
from journal.store.tables import checkpoints, events, tags, texts

_THINNED = 12


class Writer(Reader):
    def __init__(self, connection: Connection, campaign: CampaignRow) -> None:
        super().__init__(connection, campaign)
        self._events_due: list[tuple[Any, ...]] = []
        self._texts_due: list[tuple[Any, ...]] = []
        self.batch = self.head + 1
        self._now = timestamp(datetime.datetime.now(datetime.UTC))
        self.saved_days: set[int] = set()
        """Of the checkpoints that it has made."""

    def append(
        self,
        kind: str,
        day: int,
        payload: str,
        *,
        version: int = 1,
        after: int | None = None,
        target: int | None = None,
        audience: str = "all",
        by: str = "",
        meta: str = NO_META,
    ) -> int:
        place = self.head + 1, self.batch, kind, version, day, after, target
        fields = (*place, audience, by, self._now, meta, payload)
        self._add(fields, chain_hash(self.campaign.uuid, fields, self.state[1]))
        return self.head

    @property
    def last(self) -> Event:
        """The event just appended, without the flush that reading it back would cost."""
        event = Event(*self._events_due[-1][1:]) if self._events_due else self.event(self.head)
        assert event is not None
        return event

    def copy(self, event: Event) -> None:
        """Append an event that is already chained, as a restore does."""
        self._add(event.fields, event.hash)

    def _add(self, fields: tuple[Any, ...], digest: str) -> None:
        self.head, self._hash = fields[0], digest
        self._events_due.append((self.campaign.id, *fields, digest))
        if len(self._events_due) >= PAGE:
            self.flush()

    def keep(self, text: Text) -> None:
        self._texts_due.append((self.campaign.id, text.seq, text.field, text.salt, text.body))

    def erase(self, erased: Collection[Text]) -> None:
        self.flush()
        for field in {text.field for text in erased}:
            ours = texts.c.campaign == self.campaign.id, texts.c.field == field
            for chunk in chunks(text.seq for text in erased if text.field == field):
                self._connection.execute(delete(texts).where(*ours, texts.c.seq.in_(chunk)))

    def flush(self) -> None:
        if self._events_due:
            earliest = min(row[5] for row in self._events_due)
            self._drop_checkpoints(checkpoints.c.day >= earliest)
            self._insert(events, self._events_due)
        if self._texts_due:
            self._insert(texts, self._texts_due)

    def _insert(self, into: TableClause, rows: list[tuple[Any, ...]]) -> None:
        names = into.c.keys()
        self._connection.execute(insert(into), [dict(zip(names, r, strict=True)) for r in rows])
        rows.clear()

    def add_tags(self, rows: Collection[tuple[int, int, int]]) -> None:
        if rows:
            self._insert(tags, [(self.campaign.id, *row) for row in rows])

    def mark_tagged(self, version: int) -> None:
        ours = tags.c.campaign == self.campaign.id
        self._connection.execute(delete(tags).where(ours, tags.c.tag == 0))
        self.add_tags([(0, version, self.head)])

    def forget_tags(self) -> None:
        self._connection.execute(delete(tags).where(tags.c.campaign == self.campaign.id))

    def save_checkpoint(self, engine: str, day: int, state: str, widest: int) -> None:
        """Keep the state at the end of a day.

        Older ones thin out, twice as far apart each time, but to no more than `widest` events.
        """
        c = checkpoints.c
        ours = select(c.day).where(c.campaign == self.campaign.id, c.engine == engine, c.day < day)
        days = [day, *(row[0] for row in self._rows(ours.order_by(c.day.desc())))]
        kept = [day]
        for candidate, older in zip(days[1:], [*days[2:], None], strict=False):
            # Those far back were found to be needed when they were nearer.
            if (
                older is None
                or len(kept) > _THINNED
                or kept[-1] - older > day - candidate + 1
                or self.count_on((older + 1, kept[-1]), widest + 1) > widest
            ):
                kept.append(candidate)
        gone = set(days).difference(kept)
        self._drop_checkpoints((c.engine != engine) | c.day.in_(gone))
        self.put_checkpoint(engine, day, state)
        self.saved_days = self.saved_days.difference(gone) | {day}

    def put_checkpoint(self, engine: str, day: int, state: str) -> None:
        self._drop_checkpoints(checkpoints.c.day == day)
        digest = checkpoint_hash(self.campaign.uuid, engine, day, state, self.state[1])
        self._insert(checkpoints, [(self.campaign.id, day, self.head, digest, engine, state)])

    def forget_checkpoints(self) -> None:
        self._drop_checkpoints(true())

    def _drop_checkpoints(self, where: Any) -> None:
        ours = checkpoints.c.campaign == self.campaign.id
        self._connection.execute(delete(checkpoints).where(ours, where))
