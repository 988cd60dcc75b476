"""A world's calendar: which date a game day has. Days stay the truth, and no rule reads a date."""

import bisect
from typing import Literal

from attrs import frozen


@frozen
class Month:
    name: str
    days: int
    leap_days: int | None = None
    outside: bool = False
    """Its days have no weekday, and the week does not count them."""
    weekday: int | None = None
    """The place of the weekday on which it always begins."""
    first: int = 1
    """The number of its first day."""

    @property
    def longest(self) -> int:
        return max(self.days, self.leap_days or 0)

    def length(self, is_leap: bool) -> int:
        return self.leap_days if is_leap and self.leap_days is not None else self.days


@frozen
class Date:
    year: int
    month: int
    """Its place in the year, from 0."""
    day: int


@frozen
class Calendar:
    months: tuple[Month, ...]
    weekdays: tuple[str, ...] = ()
    leap_every: int | Literal["gregorian"] | None = None
    leap_from: int = 0
    """The year from which leap years are counted."""
    first_weekday: int = 0
    """The place of the weekday with which the year 0 begins."""
    is_ours: bool = False
    """The Gregorian calendar, whose names each language has for itself."""

    def _leaps_before(self, year: int) -> int:
        if self.leap_every is None:
            return 0
        signs = {4: 1, 100: -1, 400: 1} if self.leap_every == "gregorian" else {self.leap_every: 1}
        last, zero = year - self.leap_from - 1, -self.leap_from - 1
        return sum(sign * (last // every - zero // every) for every, sign in signs.items())

    def is_leap(self, year: int) -> bool:
        return self._leaps_before(year + 1) > self._leaps_before(year)

    def length(self, year: int, month: int) -> int:
        return self.months[month].length(self.is_leap(year))

    def has(self, date: Date) -> bool:
        return 0 <= date.day - self.months[date.month].first < self.length(date.year, date.month)

    def count(self, date: Date, *, of_weeks: bool = False) -> int:
        """The days since the year 0 began, or only those that have a weekday."""
        months = [(n, m) for n, m in enumerate(self.months) if not (of_weeks and m.outside)]
        common, leap = (sum(m.length(kind) for _, m in months) for kind in (False, True))
        years = common * date.year + (leap - common) * self._leaps_before(date.year)
        is_leap = self.is_leap(date.year)
        passed = sum(month.length(is_leap) for place, month in months if place < date.month)
        return years + passed + date.day - self.months[date.month].first

    def date(self, count: int) -> Date:
        def new_year(year: int) -> int:
            return self.count(Date(year, 0, self.months[0].first))

        reach = abs(count) + 1
        year = bisect.bisect_right(range(-reach, reach + 1), count, key=new_year) - reach - 1
        left, month = count - new_year(year), 0
        while left >= self.length(year, month):
            left, month = left - self.length(year, month), month + 1
        return Date(year, month, left + self.months[month].first)

    def weekday(self, date: Date) -> int | None:
        month = self.months[date.month]
        if month.outside or not self.weekdays:
            return None
        if month.weekday is not None:
            return (month.weekday + date.day - month.first) % len(self.weekdays)
        return (self.first_weekday + self.count(date, of_weeks=True)) % len(self.weekdays)


@frozen
class Dating:
    """A calendar, and the date of one game day."""

    calendar: Calendar
    day: int
    date: Date

    def date_of(self, day: int) -> Date:
        return self.calendar.date(self.calendar.count(self.date) + day - self.day)

    def day_of(self, date: Date) -> int:
        return self.day + self.calendar.count(date) - self.calendar.count(self.date)


_OUR_MONTHS = {
    "January": 31,
    "February": 28,
    "March": 31,
    "April": 30,
    "May": 31,
    "June": 30,
    "July": 31,
    "August": 31,
    "September": 30,
    "October": 31,
    "November": 30,
    "December": 31,
}
GREGORIAN = Calendar(
    tuple(Month(name, days, 29 if days == 28 else None) for name, days in _OUR_MONTHS.items()),
    ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    "gregorian",
    first_weekday=5,
    is_ours=True,
)
