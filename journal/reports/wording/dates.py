"""Dates in the reader's language."""

import functools
from typing import Any

from journal.reports.wording.words import _, catalogue, date_of
from rules.calendars import Calendar, Date, Dating


def count_by(dating: Dating | None) -> None:
    """From now on, days are told with their dates in this calendar."""
    date_of.set((lambda day: date(dating.calendar, _date_of(dating, day))) if dating else None)


@functools.lru_cache(maxsize=1024)
def _date_of(dating: Dating, day: int) -> Date:
    return dating.date_of(day)


def _our_names(kind: str) -> Any:
    from babel import Locale  # slow to import

    return getattr(Locale(catalogue.get().info()["language"]), kind)["format"]["wide"]


def month_name(calendar: Calendar, place: int) -> str:
    return str(_our_names("months")[place + 1]) if calendar.is_ours else calendar.months[place].name


def weekdays(calendar: Calendar) -> list[str]:
    return [_our_names("days")[n] for n in range(7)] if calendar.is_ours else [*calendar.weekdays]


def month(calendar: Calendar, of: Date) -> str:
    return _("{month} {year}", month=month_name(calendar, of.month), year=of.year)


def date(calendar: Calendar, of: Date) -> str:
    if calendar.months[of.month].longest == 1:
        return month(calendar, of)
    name = month_name(calendar, of.month)
    return _("{number} {month} {year}", number=of.day, month=name, year=of.year)
