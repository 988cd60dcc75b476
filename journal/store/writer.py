"""Appending to one campaign, inside a transaction that holds its lock."""

import datetime
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, TableClause, delete, insert, select, true

from journal.store.envelope import NO_META, Event, Text, chain_hash, checkpoint_hash, timestamp
from journal.store.reader import PAGE, CampaignRow, Reader, chunks
from journal.store.tables import checkpoints, events, texts


class Writer(Reader):
    def __init__(self, connection: Connection, campaign: CampaignRow) -> None:
        super().__init__(connection, campaign)
        self._events_due: list[tuple[Any, ...]] = []
        self._texts_due: list[tuple[Any, ...]] = []
        self.batch = self.head + 1
        self._now = timestamp(datetime.datetime.now(datetime.UTC))
        last = self.event(self.head)
        self._hash = last.hash if last else ""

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
        self._add(fields, chain_hash(self.campaign.uuid, fields, self._hash))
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

    def save_checkpoint(self, engine: str, day: int, state: str) -> None:
        """Keep the state at the end of a day. Older ones thin out, twice as far apart each time."""
        c = checkpoints.c
        ours = select(c.day).where(c.campaign == self.campaign.id, c.engine == engine, c.day < day)
        days = [day, *(row[0] for row in self._rows(ours.order_by(c.day.desc())))]
        kept = [day]
        for candidate, older in zip(days[1:], [*days[2:], None], strict=False):
            if older is None or kept[-1] - older > day - candidate + 1:
                kept.append(candidate)
        self._drop_checkpoints((c.day == day) | c.day.not_in(kept))
        digest = checkpoint_hash(self.campaign.uuid, engine, day, state, self._hash)
        self._insert(checkpoints, [(self.campaign.id, day, self.head, digest, engine, state)])

    def forget_checkpoints(self) -> None:
        self._drop_checkpoints(true())

    def _drop_checkpoints(self, where: Any) -> None:
        ours = checkpoints.c.campaign == self.campaign.id
        self._connection.execute(delete(checkpoints).where(ours, where))
