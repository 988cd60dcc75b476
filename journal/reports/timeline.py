"""Threads over the days, with who is in each; and the calendar's month."""

from attrs import frozen

from journal.campaign.reading.months import Page, Square
from journal.campaign.reading.overview import Status
from journal.replay.threads import CastThread
from journal.reports.formats.document import Cell, Column, Document, Heading, Line, Table
from journal.reports.wording import dates
from journal.reports.wording.voice import Voice
from journal.reports.wording.words import _, _n, day_cell, listing


@frozen
class Span:
    """A thread's bar, in hundredths of the days that are drawn."""

    thread: CastThread
    start: float
    end: float


def lag(thread: CastThread, today: int) -> str:
    behind = _n("{count} day behind", "{count} days behind", today - thread.day)
    return _("closed") if thread.closed else behind if thread.day < today else _("today")


def threads(voice: Voice, state: Status, *, closed: bool) -> Document:
    listed = (each for each in state.threads if closed or not each.closed)
    rows: list[list[Cell]] = [
        [
            each.name,
            day_cell(each.day),
            lag(each, state.today),
            voice.listing(each.cast),
            Line(each.url or "", url=each.url),
        ]
        for each in sorted(listed, key=lambda each: (each.closed, each.day))
    ]
    columns = [
        Column(_("Thread")),
        Column(_("Day"), right=True, labelled=True),
        Column(""),
        Column(_("Cast"), labelled=True),
        Column(_("Address")),
    ]
    return [Table(columns, rows), *overlaps(voice, state)] if rows else []


def overlaps(voice: Voice, state: Status) -> Document:
    by_threads: dict[tuple[str, int, str, int], list[str]] = {}
    for each in state.overlaps:
        pair = each.later.name, each.later.day, each.earlier.name, each.earlier.day
        by_threads.setdefault(pair, []).append(voice.name(each.who))
    return [
        Line(
            _(
                "{names}: whole in the thread {name} on day {day}, "
                "while {other} is still undecided on day {earlier}.",
                names=listing(names),
                **dict(zip(("name", "day", "other", "earlier"), pair, strict=True)),
            ),
            "warn",
        )
        for pair, names in by_threads.items()
    ]


def spans(state: Status) -> tuple[int, list[Span]]:
    """The first day that is drawn, and the open threads."""
    listed = sorted((each for each in state.threads if not each.closed), key=lambda each: each.day)
    first = min((each.began for each in listed), default=state.today)
    scale = 100 / (state.today - first + 1)
    return first, [
        Span(each, round((each.began - first) * scale, 2), round((each.day - first + 1) * scale, 2))
        for each in listed
    ]


def title(page: Page) -> str:
    return dates.month(page.dating.calendar, page.squares[0].date)


def weekdays(page: Page) -> list[str]:
    is_outside = page.squares[0].weekday is None
    return [""] * 7 if is_outside else dates.weekdays(page.dating.calendar)


def month(page: Page) -> Document:
    def cell(square: Square | None) -> Cell:
        if square is None:
            return ""
        number = f"{square.date.day}{'*' * bool(square.threads)}"
        return Line(f"[{number}]", "strong") if square.day == page.today else number

    columns = [Column(name[:3], right=True) for name in weekdays(page)]
    document: Document = [
        Heading(title(page)),
        Table(columns, [[cell(square) for square in week] for week in page.weeks]),
    ]
    for square in (each for each in page.squares if each.threads):
        text = _("day {day}: {text}", day=square.day, text=listing(square.threads))
        document.append(Line(f"* {text}"))
    today = page.dating.calendar.weekday(page.dating.date_of(page.today))
    weekday = today is not None and dates.weekdays(page.dating.calendar)[today]
    return [*document, Line(listing([_("Today is day {day}", day=page.today), weekday or ""]))]
