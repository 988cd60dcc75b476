"""The campaign's calendar, and reading a day that is typed as a date."""

import re
from collections.abc import Iterator

from journal.campaign.reading.languages import LANGUAGES
from journal.errors import Advice, Refusal
from journal.replay.fold import today_of
from journal.replay.journal import Journal
from journal.replay.records import CalendarSet
from rules.calendars import Calendar, Date, Dating
from rules.typed import LONGEST_LABEL, day_number, is_whole, loosely

_NUMBER = r"(-?[0-9]{1,8})(\.?)(?:st|nd|rd|th|er|-j?[ae]n?)?"
_AROUND = (
    rf"(?:{_NUMBER}[ ,]*(?:of )?)?MONTH(?:\.| hava| ho)?(?:[ ,]*{_NUMBER})?(?:[ ,]+{_NUMBER})?"
)
_ISO = re.compile(r"([0-9]{1,6})(?:-|\. ?)(1[0-2]|0?[1-9])(?:-|\. ?)([0-9]{1,2})\.?")
_RAREST_LEAP = 400
"""Years, in which a date with no year is looked for."""

Typed = tuple[int | None, int, int]
"""The year if it was given, the month's place, and the day."""


def dating_of(journal: Journal) -> Dating | None:
    return next((record.dating for _, record in journal.live(CalendarSet)[::-1]), None)


def read_day(
    journal: Journal, typed: object, what: str = "--day", after: int | None = None
) -> int | None:
    """A date with no year is the latest up to today, or else the next one soon `after` that day."""
    dating = None if typed is None or is_whole(typed) else dating_of(journal)
    if dating is None:
        return day_number(typed, what)
    calendar, today = dating.calendar, today_of(journal)
    year, month, day = parts_of(calendar, str(typed))
    now = dating.date_of(today).year
    years = range(now + 1, now - _RAREST_LEAP, -1) if year is None else [year]
    dates = (Date(each, month, day) for each in years)
    coming = None
    for found in (dating.day_of(date) for date in dates if calendar.has(date)):
        if year is None and found > today:
            coming = found
        elif after is not None and coming is not None and 0 <= coming - after - 1 < after - found:
            return coming
        else:
            return found
    raise no_such_date(str(typed))


def no_such_date(typed: str) -> Refusal:
    return Refusal(
        "The calendar has no date “{value}”.",
        Advice("To see its months:", "calendar-show"),
        value=typed[:LONGEST_LABEL],
    )


def own_names(kind: str) -> Iterator[tuple[str, int]]:
    """The Gregorian `months` or `days` in every language, each with its place."""
    from babel import Locale  # slow to import

    for language in LANGUAGES:
        widths = getattr(Locale(language), kind)["format"]
        for width in ("wide", "abbreviated"):
            names = (name for _, name in sorted(widths[width].items()))
            yield from ((loosely(name).rstrip("."), place) for place, name in enumerate(names))


def parts_of(calendar: Calendar, typed: str) -> Typed:
    text = loosely(typed[: 2 * LONGEST_LABEL])
    names = {loosely(month.name): place for place, month in enumerate(calendar.months)}
    if calendar.is_ours:
        if iso := _ISO.fullmatch(text):
            return int(iso[1]), int(iso[2]) - 1, int(iso[3])
        names |= own_names("months")
    for name in sorted((name for name in names if name in text), key=len, reverse=True):
        found = re.fullmatch(_AROUND.replace("MONTH", re.escape(name)), text)
        if found and (parts := _year_and_day(calendar, names[name], *found.groups())):
            return parts
    if calendar.is_ours:
        raise Refusal(
            "“{value}” is no day and no date. Type a date like this: 1492-10-12.",
            value=typed[:LONGEST_LABEL],
        )
    raise Refusal(
        "“{value}” is no day and no date. Type a date like this: {number} {month} 1492. "
        "The months are: {choices}.",
        value=typed[:LONGEST_LABEL],
        number=calendar.months[0].first,
        month=calendar.months[0].name,
        choices=", ".join(month.name for month in calendar.months),
    )


def _year_and_day(calendar: Calendar, place: int, *groups: str | None) -> Typed | None:
    """Hungarians put the year first, and a dot after it."""
    month = calendar.months[place]
    numbers = [int(each) for each in groups[::2] if each is not None]

    def is_year(number: int) -> bool:
        return number < 0 or number >= max(100, month.longest + month.first)

    if len(numbers) == 2:
        first, second = numbers
        is_hungarian = groups[1] and not is_year(second)
        return (first, place, second) if is_hungarian or is_year(first) else (second, place, first)
    # A feast of one day needs no number.
    if month.longest == 1 and (not numbers or numbers[0] != month.first) and not numbers[1:]:
        return next(iter(numbers), None), place, month.first
    return (None, place, numbers[0]) if len(numbers) == 1 else None
