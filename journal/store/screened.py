"""A reader that gives each event only as a screen lets it through."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from sqlalchemy import ColumnElement, select

from journal.store.envelope import Event
from journal.store.reader import Reader
from journal.store.tables import events

Screen = Callable[[Event], Event | None]


class ScreenedReader(Reader):
    def __init__(self, whole: Reader, screen: Screen) -> None:
        whole.flush()
        super().__init__(whole._connection, whole.campaign, whole.head)
        self._screen = screen

    def _through(self, found: Iterable[Event]) -> list[Event]:
        return [event for event in map(self._screen, found) if event]

    def at(self, head: int) -> Reader:
        return ScreenedReader(super().at(head), self._screen)

    def _events(self, *where: ColumnElement[bool]) -> list[Event]:
        return self._through(super()._events(*where))

    def of_kind(self, *kinds: str, from_day: int | None = None) -> list[Event]:
        return [each for each in super().of_kind(*kinds, from_day=from_day) if each.kind in kinds]

    def days_of(self, kind: str, from_day: int) -> list[tuple[int, int]]:
        return [(event.seq, event.day) for event in self.of_kind(kind, from_day=from_day)]

    def scan(self, **choice: Any) -> Iterator[list[Event]]:
        return filter(None, map(self._through, super().scan(**choice)))

    def recorders(self) -> set[str]:
        query = select(events.c.recorded_by).where(self._ours, events.c.audience == "all")
        return {row[0] for row in self._rows(query.distinct())} & super().recorders()
