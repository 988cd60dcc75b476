"""Long work reports how far it is, to whoever is watching."""

import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar

_STEPS = 1000

watcher: ContextVar[Callable[[int, int], None] | None] = ContextVar("watcher", default=None)


def report(done: int, total: int) -> None:
    watch = watcher.get()
    if watch is not None:
        watch(done, total)


@contextlib.contextmanager
def share(start: float, end: float) -> Iterator[None]:
    """What is reported inside fills this part of the whole, and never goes back."""
    outer, furthest = watcher.get(), 0.0

    def watch(done: int, total: int) -> None:
        nonlocal furthest
        furthest = max(furthest, min(1, done / total))
        if outer is not None:
            outer(round(_STEPS * (start + (end - start) * furthest)), _STEPS)

    watcher.set(watch)
    try:
        watch(0, 1)
        yield
    finally:
        watcher.set(outer)
