"""One month of the calendar, with the threads that stand in it."""

from attrs import frozen

from journal.campaign.reading.overview import Status
from journal.errors import Advice, Refusal
from rules.calendars import Date, Dating


@frozen
class Square:
    day: int
    date: Date
    weekday: int | None
    threads: tuple[str, ...]


@frozen
class Page:
    dating: Dating
    squares: tuple[Square, ...]
    today: int

    @property
    def weeks(self) -> list[list[Square | None]]:
        """Days outside the week come in rows of seven."""
        lead = self.squares[0].weekday
        width = 7 if lead is None else len(self.dating.calendar.weekdays)
        cells = [*[None] * (lead or 0), *self.squares]
        cells += [None] * (-len(cells) % width)
        return [cells[start : start + width] for start in range(0, len(cells), width)]


def page_of(state: Status, day: int) -> Page:
    dating = state.dating
    if dating is None:
        raise Refusal("The campaign has no calendar yet.", Advice("Give it one:", "calendar-set"))
    calendar, shown = dating.calendar, dating.date_of(day)
    first = calendar.months[shown.month].first

    def square(number: int) -> Square:
        date, own = Date(shown.year, shown.month, number), day + number - shown.day
        there = tuple(each.name for each in state.threads if each.day == own and not each.closed)
        return Square(own, date, calendar.weekday(date), there)

    numbers = range(first, first + calendar.length(shown.year, shown.month))
    return Page(dating, tuple(map(square, numbers)), state.today)
