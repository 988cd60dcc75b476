"""A reader that gives each event only as a screen lets it through."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any

from sqlalchemy import Select

from journal.store.envelope import Event
from journal.store.reader import Reader

Screen = Callable[[Event], Event]


class ScreenedReader(Reader):
    def __init__(self, whole: Reader, hidden: Container[int], screen: Screen) -> None:
        """The screen may change the kind of a correction, and of nothing else."""
        whole.flush()
        super().__init__(whole._connection, whole.campaign, whole.head)
        self._hash, self._hidden, self._screen = whole._hash, hidden, screen

    def _through(self, found: Iterable[Event]) -> list[Event]:
        return [self._screen(event) for event in found if event.seq not in self._hidden]

    def at(self, head: int) -> Reader:
        return ScreenedReader(super().at(head), self._hidden, self._screen)

    def _found(self, query: Select[Any], **values: Any) -> list[Event]:
        return self._through(super()._found(query, **values))

    def of_kind(self, *kinds: str, from_day: int | None = None) -> list[Event]:
        return [each for each in super().of_kind(*kinds, from_day=from_day) if each.kind in kinds]

    def days_of(self, kind: str, from_day: int) -> list[tuple[int, int]]:
        return [each for each in super().days_of(kind, from_day) if each[0] not in self._hidden]

    def scan(self, **choice: Any) -> Iterator[list[Event]]:
        return filter(None, map(self._through, super().scan(**choice)))

    def recorders(self, after: int) -> set[tuple[str, str]]:
        return {each for each in super().recorders(after) if each[1] == "all"}
