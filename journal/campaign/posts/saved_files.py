"""Finding the saved threads that a GM names, and reading them into pages."""

import datetime
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import attrs

from journal import files, progress
from journal.errors import Refusal
from journal.files import Saved
from journal.forum.posts import Page, PostTime
from journal.replay.journal import Journal
from journal.replay.records import Forum

_BESIDE = re.compile(r"^\.|[_-](files|elemei|fájlok|fichiers)$")


def forum_of(journal: Journal) -> Forum:
    earlier = journal.live(Forum)
    return earlier[-1][1] if earlier else Forum()


def with_guesses(known: Forum, pages: Iterable[Page]) -> Forum:
    """A forum's later pages are read as its first was, or their posts might get other ids."""
    layouts = {**known.settings.layouts, **{p.forum: dict(p.guess) for p in pages if p.guess}}
    return attrs.evolve(known, settings=attrs.evolve(known.settings, layouts=layouts))


def read_all(
    sources: Iterable[Saved],
    known: Forum,
    saved_at: str | None,
    language: str,
    encoding: str | None = None,
) -> list[Page]:
    from journal.forum import readers  # slow to import

    zone = zone_of(known)
    stated = typed_time(saved_at, known).moment if saved_at else None
    listed = [each for source in sources for each in _files_in(source, readers.SUFFIXES)]
    pages: list[Page] = []
    for done, source in enumerate(listed):
        progress.report(done, len(listed))
        moment = datetime.datetime.now(datetime.UTC)
        if isinstance(source, tuple):
            name, data = source
        else:
            name, data = str(source), files.read_bytes(source, readers.LARGEST_FILE)
            moment = datetime.datetime.fromtimestamp(Path(source).stat().st_mtime, datetime.UTC)
        pages += readers.read_pages(
            data,
            name,
            settings=with_guesses(known, pages).settings,
            saved_at=stated or moment,
            zone=zone,
            language=language,
            encoding=encoding,
        )
    return pages


def _files_in(source: Saved, suffixes: Iterable[str]) -> Iterator[Saved]:
    if isinstance(source, tuple) or not os.path.isdir(source):  # noqa: PTH112 - never raises
        yield source
        return
    folder = Path(source)
    # A browser's "complete page" save keeps its adverts and frames in a folder beside the page.
    found = [
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in suffixes
        and path.is_file()
        and not any(_BESIDE.search(part) for part in path.relative_to(folder).parts)
    ]
    if not found:
        raise Refusal("The folder {file} holds no saved thread. Check its name.", file=source)
    yield from sorted(found, key=_page_order)


def _page_order(path: Path) -> str:
    """Page 2 comes before page 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), str(path.with_suffix("")))


def zone_of(known: Forum) -> datetime.tzinfo | None:
    from journal.forum import dates

    return dates.find_zone(known.timezone) if known.timezone else None


def typed_time(typed: str, known: Forum) -> PostTime:
    from journal.forum import dates

    time = dates.read_time(typed, saved_at=datetime.datetime.now(datetime.UTC), zone=zone_of(known))
    if time.moment is None:
        raise Refusal(
            "“{value}” is no time that can be read. Type it like 2026-03-14T20:30.", value=typed
        )
    return time
