"""The players' site: pages that open from disk, drawn with the desk's own templates."""

import bisect
import itertools
import tempfile
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

import jinja2

from journal import files, progress
from journal.campaign import Campaign
from journal.campaign.names import Names
from journal.campaign.reading.months import page_of
from journal.campaign.reading.view import Audience, View
from journal.errors import Refusal
from journal.reports import charts, explanation, overview, rule_changes, rulesets, rulings
from journal.reports.wording.voice import Voice
from journal.web import templating
from rules import system

_PAGE = 500
_IN_MEMORY = 4_000_000
_LIST = ".kronika-site"
"""Names the files of the last publishing, so that the next can take away those that are stale."""

File = tuple[str, bytes]


class _Site:
    def __init__(self, view: View, seal: str, language: str) -> None:
        self.seal, self._view = seal, view
        with progress.share(0.05, 0.12):
            self.state = view.status()
        self.outlook = view.forecast()
        self._people = [each.id for each in self.state.characters if each.max_hp]
        self.rules = system.load(self.state.names.game).build(view.rules())
        self.editions = view.rules_history()
        # Any page may link to any event, so the journal is read once for their places alone.
        self._seqs = array("l")
        names: dict[int, str] = {}
        with progress.share(0.12, 0.3):
            for log in view.log_pages():
                names |= log.names.by_id
                self._seqs.extend(entry.event.seq for entry in log.entries)
        self.voice = Voice(Names(self.state.names.game, names))
        self.last_page = max(0, len(self._seqs) - 1) // _PAGE + 1
        self._templates = jinja2.Environment(
            loader=jinja2.PackageLoader("journal.web"), autoescape=True
        )
        templating.prepare(self._templates, self._link)
        self._templates.globals.update(
            site=self, voice=self.voice, asset=str, language=lambda: language
        )

    def _link(self, what: str, number: int) -> str | None:
        if what == "character":
            return f"character-{number}.html" if number in self._people else None
        page = self._page_of(number) if what == "event" else None
        return f"journal-{page}.html#e{number}" if page else None

    def _page_of(self, seq: int) -> int | None:
        place = bisect.bisect_left(self._seqs, seq)
        return place // _PAGE + 1 if seq in self._seqs[place : place + 1] else None

    def _page(self, name: str, template: str, **values: Any) -> File:
        page = self._templates.get_template(f"site/{template}.html").render(page=template, **values)
        return f"{name}.html", page.encode(errors="replace")

    def _characters(self) -> Iterator[File]:
        voice = self.voice
        forecasts = {each.character.id: each for each in self.outlook.forecasts}
        for who, why in self._view.explain_all(self._people).items():
            told, coming = explanation.explanation(voice, why, in_full=True), forecasts.get(who)
            drawn = charts.with_forecast(voice, why, coming)
            values = {"character": why.character, "told": told, "coming": coming}
            counters = {
                key: explanation.counter(voice, why, key, in_full=True)[1:]
                for key in why.character.counters
            }
            yield self._page(
                f"character-{who}", "character", chart=drawn, counters=counters, **values
            )

    def _journal(self) -> Iterator[File]:
        entries = (entry for log in self._view.log_pages() for entry in log.entries)
        for number, group in itertools.groupby(entries, lambda e: self._page_of(e.event.seq)):
            yield self._page(f"journal-{number}", "journal", entries=list(group), number=number)

    def files(self) -> Iterator[File]:
        voice, static = self.voice, Path(__file__).parent / "static"
        yield from ((name, (static / name).read_bytes()) for name in ("style.css", "icon.svg"))
        owed = overview.due(voice, self.state) if self.state.due else []
        month = self.state.dating and page_of(self.state, self.state.today)
        yield self._page("index", "index", people=self.state.characters, owed=owed, month=month)
        with progress.share(0.3, 0.4):
            yield from self._characters()
        with progress.share(0.4, 0.7):
            yield from self._journal()
        with progress.share(0.7, 1):
            ruled = [rulings.ruling(voice, c) for c in self._view.rulings()[::-1]]
        yield self._page("rulings", "rulings", cases=ruled)
        history = rule_changes.history(voice, self.editions[::-1])
        yield self._page("rules", "rules", rules=rulesets.in_words(self.rules), history=history)


def pages(campaign: Campaign, language: str, audience: Audience) -> Iterator[File]:
    with progress.share(0, 0.05):
        seal = campaign.seal()
    with campaign.fresh_view(audience) as view:
        yield from _Site(view, seal, language).files()


def write(folder: Path, site: Iterable[File]) -> int:
    """Into a new or empty folder, or over an earlier site. Other files there are left alone."""
    try:
        # The earlier site stands until the whole of the new one has been made.
        with tempfile.SpooledTemporaryFile(_IN_MEMORY) as spool:
            sizes = {name: spool.write(data) for name, data in site}
            spool.seek(0)
            _replace(folder, sizes, spool)
    except OSError as error:
        raise files.cannot_write(folder, error) from None
    return len(sizes)


def _replace(folder: Path, sizes: dict[str, int], spool: IO[bytes]) -> None:
    listed = folder / _LIST
    earlier = set(listed.read_text("utf-8", "replace").split()) if listed.is_file() else set()
    present = {path.name for path in folder.iterdir()} if folder.exists() else set()
    if clash := sorted((present & sizes.keys()) - earlier):
        raise Refusal(
            "{file} is there already, and is never overwritten. Choose another name.",
            file=folder / clash[0],
        )
    folder.mkdir(parents=True, exist_ok=True)
    listed.write_text("\n".join(sorted(earlier | sizes.keys())), "utf-8")
    for name, size in sizes.items():
        (folder / name).write_bytes(spool.read(size))
    for name in (present & earlier) - sizes.keys():
        (folder / name).unlink()
