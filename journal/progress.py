"""Long work reports how far it is, to whoever is watching."""

from collections.abc import Callable
from contextvars import ContextVar

watcher: ContextVar[Callable[[int, int], None] | None] = ContextVar("watcher", default=None)


def report(done: int, total: int) -> None:
    watch = watcher.get()
    if watch is not None:
        watch(done, total)
