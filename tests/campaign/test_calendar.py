"""Dates are names for days."""

import datetime
import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.calendars import GREGORIAN, Calendar, Date, Month

OWN = """
weekdays = ["Hold", "Kard", "Kenyér"]
leap_every = 4
months = [
  { name = "Fagy", days = 30 },
  { name = "Napforduló", days = 1, leap_days = 2, outside = true },
  { name = "Rügy", days = 30 },
]
"""


@pytest.fixture
def dated(gm):
    """Today is day 100, and 3 Fagy 1493. A year has 61 days, and 1492 had 62."""
    gm.play("character add Ann hp=15\nadvance 99")
    gm(["calendar", "set", gm.file("own.toml", OWN), "--today", "3 Fagy 1493"])
    return gm


def date(gm, *options):
    return tuple(gm(["status", *options])["date"].values())


@given(st.dates())
def test_the_gregorian_calendar_agrees_with_pythons(day):
    own = Date(day.year, day.month - 1, day.day)
    count = (day - datetime.date.min).days + 366
    assert (GREGORIAN.count(own), GREGORIAN.date(count)) == (count, own)
    assert GREGORIAN.weekday(own) == day.weekday()


@pytest.mark.parametrize("every", [None, 1, 3, "gregorian"])
def test_dates_agree_with_counting_them_one_by_one(every):
    months = Month("A", 2, first=2), Month("B", 0, 1, outside=True), Month("C", 3, 2)
    calendar = Calendar(months, ("x", "y", "z", "w"), every, leap_from=1)
    first = Date(-110, 0, 2)
    count, weekday = calendar.count(first), calendar.weekday(first)
    for year in range(-110, 110):
        n = year - 1
        is_leap = (
            n % 4 == 0 and (n % 100 or not n % 400)
            if every == "gregorian"
            else every and not n % every
        )
        for month, days in enumerate(
            [(2, 3), (1,), (1, 2)] if is_leap else [(2, 3), (), (1, 2, 3)]
        ):
            for day in days:
                own = Date(year, month, day)
                assert (calendar.date(count), calendar.count(own)) == (own, count)
                assert calendar.weekday(own) == (None if month == 1 else weekday % 4)
                count, weekday = count + 1, weekday + (month != 1)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("3 Fagy 1493", 100),
        ("1493. fagy 1.", 98),
        ("30 RUGY 1492", 97),
        ("Rügy 1st, 1492", 68),
        ("2. napfordulo 1492", 67),
        ("Fagy 2.", 99),
        ("1493. Fagy hava 2.", 99),
        ("4 Fagy", 39),
        ("1 Napforduló", 66),
        ("1491. Rügy 30-án", 35),
    ],
)
def test_a_date_is_typed_wherever_a_day_is(dated, typed, day):
    assert dated(["status", "--day", typed])["day"] == day
    assert dated(["character", "set", "Ann", "hp=16", "--day", typed])["day"] == day
    dated(["thread", "set", "inn", "--day", typed])
    assert dated("thread list")["threads"][0]["day"] == day
    rules = dated.file("new.toml", "[care]\nbandage = 2")
    assert dated(["rules", "adopt", rules, "--from-day", typed, "--reason", "vote"])["day"] == day


@pytest.mark.parametrize(
    "typed",
    [
        "31 Fagy 1492",
        "2 Napforduló 1491",
        "0 Rügy",
        "3 Hó 1492",
        "Fagy",
        "1492-01-03",
        "4 Fagy 1493",
    ],
)
def test_a_date_that_is_no_day_of_the_story_is_refused(dated, typed):
    dated.refused(["status", "--day", typed])
    dated.refused(["wound", "Ann", "1", "--day", typed])


def test_advancing_to_a_date(dated):
    assert dated(["advance", "--to", "1493. Rügy 1."])["today"] == 129
    assert dated(["advance", "--to", "5 Rügy"])["today"] == 133
    assert "Choose a later one" in dated.refused(["advance", "--to", "4 Rügy"])["error"]
    dated.play('thread set inn --day 100\nadvance --to "10 Fagy" --thread inn')
    assert (dated("thread list")["threads"][0]["day"], date(dated)) == (107, (1493, "Rügy", 5))


def test_dates_show_wherever_days_do(dated):
    dated("wound Ann light")
    for line in ("status", "explain Ann", "forecast", "log", "status --format bbcode"):
        assert "100 (3 Fagy 1493)" in dated.text(line), line
    assert "100. nap (1493. Fagy 3.)" in dated.text("--lang hu status")
    assert "jour 102 (5 Fagy 1493)" in dated.text("--lang fr forecast")
    dated("log --csv log.csv")
    assert Path("log.csv").read_text("utf-8-sig").rstrip().endswith(",3 Fagy 1493")


def test_another_calendar_changes_only_the_dates(dated):
    dated.play("wound Ann light\nadvance 2")
    before = dated("status")["characters"]
    dated("calendar set gregorian --today 2024-03-01")
    assert (dated("status")["characters"], date(dated, "--day", 101)) == (
        before,
        (2024, "February", 29),
    )
    for typed in ("2024. február 29.", "29 févr. 2024", "Feb 29", "2024. 02. 29."):
        assert dated(["status", "--day", typed])["day"] == 101
    assert "vendredi" in dated.text("--lang fr calendar show")
    dated("calendar set --today 2024-03-02 --weekday kedd")
    assert "Tuesday" in dated.text("calendar show")
    for _ in range(2):
        dated("undo")
    assert date(dated) == (1493, "Fagy", 5)


def test_the_month_shows_its_threads(dated):
    dated.play("thread set inn --day 99\nthread set lair --day 99 --secret")
    dated('calendar set --today "3 Fagy 1493" --weekday Hold')
    days = dated("calendar show")["days"]
    assert [(d["day"], d["weekday"], d["threads"]) for d in days[:3]] == [
        (98, "Kard", []),
        (99, "Kenyér", ["inn", "lair"]),
        (100, "Hold", []),
    ]
    assert "lair" not in dated.text("calendar show --format plain")
    assert [d["weekday"] for d in dated("calendar show --day 66")["days"]] == [None, None]
    assert dated("calendar show --day 129")["days"][0]["weekday"] == "Kard"


def test_with_no_calendar_there_are_no_dates(gm):
    assert gm("status")["date"] is None
    assert "calendar set" in gm.refused("calendar show")["error"]
    assert "whole number" in gm.refused('status --day "3 Fagy"')["error"]


SIMPLE = {
    "months": [
        {"name": "Feast", "numberOfDays": 1, "intercalary": True},
        {
            "name": "Long",
            "numberOfDays": 4,
            "numberOfLeapYearDays": 5,
            "numericRepresentationOffset": 1,
        },
        {"name": "Fixed", "numberOfDays": 2, "startingWeekday": 2},
    ],
    "weekdays": [{"name": name} for name in "ABCDE"],
    "leapYear": {"rule": "custom", "customMod": 2},
    "year": {"yearZero": 10, "firstWeekday": 3},
}
OLD_KEYS = ["monthSettings", "weekdaySettings", "leapYearSettings", "yearSettings"]


@pytest.mark.parametrize(
    "saved",
    [
        {"calendar": SIMPLE},
        {"calendars": [SIMPLE]},
        dict(zip(OLD_KEYS, SIMPLE.values(), strict=True)),
    ],
)
def test_a_file_of_simple_calendar(gm, saved):
    gm(["calendar", "set", gm.file("saved.json", json.dumps(saved)), "--today", "Feast 10"])
    assert "day 1 (Feast 10)" in gm.text("status")
    weeks = [
        [(d["date"]["day"], d["weekday"]) for d in gm(f"calendar show --day {day}")["days"]]
        for day in (2, 7, 10)
    ]
    assert weeks == [
        [(2, "D"), (3, "E"), (4, "A"), (5, "B"), (6, "C")],
        [(1, "B"), (2, "C")],
        [(2, "A"), (3, "B"), (4, "C"), (5, "D")],
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("months = [", "is no calendar"),
        ('{"calendar": 3}', "is no calendar"),
        ('months = [{name = "A", day = 3}]', "unknown field `day`"),
        ('months = [{name = "A", days = -3}]', ">= 0"),
        ("months = []", "has no days"),
        ('months = [{name = "Á", days = 3}, {name = "a", days = 3}]', "the same name"),
        ('leap_every = 0\nmonths = [{name = "A", days = 3}]', "leap_every"),
        ('months = [{name = "A", days = 2}]', "has no date"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(gm, text, cause):
    assert cause in gm.refused(["calendar", "set", gm.file("c", text), "--today", "3 A 1"])["error"]


def test_each_predefined_calendar_of_simple_calendar(gm):
    folder = os.environ.get("KRONIKA_CALENDARS")
    if not folder:
        pytest.skip("KRONIKA_CALENDARS does not name Simple Calendar's src/predefined-calendars")
    files = [each for each in Path(folder).glob("*.json") if each.stem != "calendar-list"]
    for file in files:
        months = json.loads(file.read_bytes())["calendar"]["months"]
        gm(["calendar", "set", file, "--today", f"1 {months[0]['name']} 1001"])
        day = 1
        for month in (each for each in months if each["numberOfDays"]):
            days = gm(f"calendar show --day {day}")["days"]
            assert (days[0]["date"]["month"], len(days)) == (month["name"], month["numberOfDays"])
            day += len(days)
    assert len(files) >= 14
