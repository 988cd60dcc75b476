"""Giving the campaign a calendar."""

import attrs

from journal import files
from journal.campaign.reading.dates import dating_of, no_such_date, own_names, parts_of
from journal.campaign.writing.circumstances import Circumstances
from journal.campaign.writing.ledger import Ledger
from journal.campaign.writing.parameters import ENCODING, READER, File
from journal.errors import Refusal
from journal.replay.records import CalendarSet
from rules.actions import Action
from rules.calendars import GREGORIAN, Calendar, Date, Dating
from rules.parameters import Flag, Text
from rules.typed import choose, loosely

LARGEST_FILE = 8 * files.MEGABYTE
"""An export of Simple Calendar holds its notes too."""


def set_calendar(
    ledger: Ledger,
    how: Circumstances,
    today: str | None,
    file: files.Saved | None = None,
    gregorian: bool = False,
    weekday: str | None = None,
    language: str = "en",
    encoding: str | None = None,
) -> None:
    if gregorian or (isinstance(file, str) and loosely(file) == "gregorian"):
        calendar = GREGORIAN
    elif file:
        from journal.campaign.writing.calendar_files import read_calendar  # slow to import

        name, data = files.named_bytes(file, LARGEST_FILE)
        files.check_size(data, LARGEST_FILE, name)
        calendar = read_calendar(files.decode(data, name, language, encoding).text, name)
    elif dating := dating_of(ledger.journal):
        calendar = dating.calendar
    else:
        raise Refusal("Choose a calendar's file, or the Gregorian calendar.")
    year, month, day = parts_of(calendar, today or "")
    if year is None:
        raise Refusal("Today's date needs its year. Add it.")
    if not calendar.has(date := Date(year, month, day)):
        raise no_such_date(today or "")
    if weekday:
        calendar = _on_weekday(calendar, date, weekday)
    # Every report shows its dates.
    own = attrs.evolve(how, secret=False, thread=None)
    ledger.note(CalendarSet(Dating(calendar, ledger.today.day, date)), own)


def _on_weekday(calendar: Calendar, date: Date, typed: str) -> Calendar:
    now, week = calendar.weekday(date), calendar.weekdays
    if now is None or calendar.months[date.month].weekday is not None:
        raise Refusal("That date's weekday cannot be chosen in this calendar. Leave it out.")
    others = {name: week[place] for name, place in own_names("days")} if calendar.is_ours else {}
    shift = week.index(choose(typed, week, others)) - now
    return attrs.evolve(calendar, first_weekday=(calendar.first_weekday + shift) % len(week))


ACTIONS = [
    Action(
        "calendar-set",
        set_calendar,
        "Set the calendar",
        "Give today a date, and so every other day too. It changes nobody's HP.",
        "calendar set gregorian --today 1492-10-12",
        [
            File(
                "file",
                "The calendar's file",
                "[FILE|gregorian]",
                hint="TOML, or the JSON of Simple Calendar. With none, only the date changes.",
            ),
            Flag("gregorian", "Or the Gregorian calendar"),
            Text(
                "today",
                "Today's date",
                "--today DATE",
                "The date of the campaign's present day, with its year.",
                needed=True,
                hint="The day, the month's name and the year.",
            ),
            Text(
                "weekday",
                "Today's weekday",
                "--weekday NAME",
                "Today's weekday, where the calendar gives another.",
                rare=True,
            ),
            ENCODING,
            READER,
        ],
    )
]
