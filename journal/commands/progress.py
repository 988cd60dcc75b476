"""A progress bar that appears only on a terminal, and only once the work has proved long."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

from journal import progress
from journal.reports.wording.words import _

_PATIENCE = 0.5


class _Bar:
    def __init__(self) -> None:
        self._since = time.monotonic()
        self._shown: Any = None

    def update(self, done: int, total: int) -> None:
        if self._shown is None:
            if time.monotonic() - self._since < _PATIENCE:
                return
            from rich import console, progress

            self._shown = progress.Progress(
                console=console.Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._shown.add_task(_("Working"))
            self._shown.start()
        self._shown.update(self._shown.task_ids[0], completed=done, total=total)

    def end(self) -> None:
        if self._shown is not None:
            self._shown.stop()
            self._shown = None


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[], None]]:
    """Gives the function that takes the bar away, to call before any output."""
    bar = _Bar()
    token = progress.watcher.set(bar.update if sys.stderr.isatty() else None)
    try:
        yield bar.end
    finally:
        bar.end()
        progress.watcher.reset(token)
