from datetime import UTC, datetime, timedelta

import pytest
import tzlocal
from hypothesis import given
from hypothesis import strategies as st

from journal.errors import Refusal
from journal.forum.dates import find_zone, read_time, read_times
from tests.forum.saves import BUDAPEST, SAVED


def shown(time):
    return time.moment and time.moment.isoformat(" ", timespec="minutes")


def in_a_thread(*raws, saved_at=SAVED):
    return [shown(time) for time in read_times(raws, saved_at=saved_at, zone=BUDAPEST)]


# Saved on Sunday 10 March 2024, at 13:00 in Budapest.
@pytest.mark.parametrize(
    ("raw", "expected", "inferred"),
    [
        ("2024-03-05T17:52:10Z", "2024-03-05 17:52+00:00", ""),
        ("2024-03-05 17:52", "2024-03-05 17:52+01:00", ""),
        ("2024-03-05 17:52 UTC-5", "2024-03-05 17:52-05:00", ""),
        ("45356,75", "2024-03-05 18:00+01:00", ""),
        ("1709681580", "2024-03-05 23:33+00:00", ""),
        ("2023-07-05", "2023-07-05 00:00+02:00", ""),
        ("Mar 4 Jan - 17:52", "2022-01-04 17:52+01:00", "year"),
        ("Mer 1 Mar - 9:05", "2023-03-01 09:05+01:00", "year"),
        ("Mar 5 Mar - 9:05", "2024-03-05 09:05+01:00", "year"),
        ("Mar 19 Juin - 21:20:42", "2018-06-19 21:20+02:00", "year"),
        ("Ven 23 Déc à 1:08", "2022-12-23 01:08+01:00", "year"),
        ("Lun 29 Fév - 8:00", "2016-02-29 08:00+01:00", "year"),
        ("11 Mar - 8:00", "2023-03-11 08:00+01:00", "year"),
        ("12 Mar 2013 à 10h05", "2013-03-12 10:05+01:00", ""),
        ("Dim 20 Aoû 2017 - 22:11", "2017-08-20 22:11+02:00", ""),
        ("mar. mars 05, 2024 1:37 pm", "2024-03-05 13:37+01:00", ""),
        ("janvier 1er, 2007, 12:37 am", "2007-01-01 00:37+01:00", ""),
        ("Aujourd’hui à 10:18", "2024-03-10 10:18+01:00", "day"),
        ("il y a 5 minutes", "2024-03-10 12:55+01:00", "day"),
        ("il y a moins d’une minute", "2024-03-10 13:00+01:00", "day"),
        ("07/12/2012 14:38:46", "2012-12-07 14:38+01:00", "day"),
        ("25/12/2012 14:38", "2012-12-25 14:38+01:00", ""),
        ("12/25/2012 2:38 PM", "2012-12-25 14:38+01:00", ""),
        ("Thu Nov 29, 2007 2:51 pm", "2007-11-29 14:51+01:00", ""),
        ("Mar 4, 2020 at 12:10 PM", "2020-03-04 12:10+01:00", ""),
        ("October 19th 2016, 5:14 am", "2016-10-19 05:14+02:00", ""),
        ("Yesterday at 3:10 pm", "2024-03-09 15:10+01:00", "day"),
        ("Friday at 3:10 PM", "2024-03-08 15:10+01:00", "day"),
        ("an hour ago", "2024-03-10 12:00+01:00", "day"),
        ("18:33, Mon 05 June", "2023-06-05 18:33+02:00", "year"),
        ("Pént. Jún. 04, 2010 11:25 am", "2010-06-04 11:25+02:00", ""),
        ("Hétfõ 7 Jún. 2010 - 8:23", "2010-06-07 08:23+02:00", ""),
        ("2007.01.02. 13:37", "2007-01-02 13:37+01:00", ""),
        ("2007. 01. 02. du. 1:37", "2007-01-02 13:37+01:00", ""),
        ("2007. január 1., hétfő 13:37", "2007-01-01 13:37+01:00", ""),
        ("Tegnap 14:05-kor", "2024-03-09 14:05+01:00", "day"),
        ("Ma, 0:00", "2024-03-10 00:00+01:00", "day"),
        ("5 perccel ezelőtt", "2024-03-10 12:55+01:00", "day"),
        ("2 órája", "2024-03-10 11:00+01:00", "day"),
        ("31 June 2020, 10:00", None, ""),
        ("Today at 25:00", None, ""),
        ("May the 4th be with you", None, ""),
        ("12", None, ""),
    ],
)
def test_a_date_is_read_with_its_inferences_marked(raw, expected, inferred):
    time = read_time(raw, saved_at=SAVED, zone=BUDAPEST)
    assert (time.raw, shown(time), time.inferred) == (raw, expected, tuple(inferred.split()))


def test_with_no_zone_it_is_this_machines_and_inferred(monkeypatch):
    monkeypatch.setattr(tzlocal, "get_localzone", lambda: BUDAPEST)
    time = read_time("2023-07-05 10:00", saved_at=SAVED, zone=None)
    assert (shown(time), time.inferred) == ("2023-07-05 10:00+02:00", ("zone",))


def test_today_is_the_forums_day_and_not_greenwichs():
    late = datetime(2024, 3, 9, 23, 30, tzinfo=UTC)
    assert in_a_thread("Ma 0:10", saved_at=late) == ["2024-03-10 00:10+01:00"]


def test_the_order_of_posts_settles_the_hour_that_comes_twice():
    assert in_a_thread(*(f"2023.10.29. {clock}" for clock in ("2:40", "2:10", "2:50", "3:00"))) == [
        "2023-10-29 02:40+02:00",
        "2023-10-29 02:10+01:00",
        "2023-10-29 02:50+01:00",
        "2023-10-29 03:00+01:00",
    ]


def test_the_order_of_posts_settles_the_years():
    read = in_a_thread("1 Fév - 9:00", "30 Déc - 9:00", "2 Jan - 9:00")
    assert [each[:10] for each in read] == ["2023-02-01", "2023-12-30", "2024-01-02"]


def test_one_plain_date_settles_day_and_month_for_its_page():
    first, _ = read_times(["03/04/2020", "03/25/2020"], saved_at=SAVED, zone=UTC)
    assert (shown(first), first.inferred) == ("2020-03-04 00:00+00:00", ())


@pytest.mark.parametrize(
    ("name", "hours"),
    [
        ("Europe/Paris", 1),
        ("budapest", 1),
        ("UTC+1", 1),
        ("+05:30", 5.5),
        ("GMT-5", -5),
        ("utc", 0),
    ],
)
def test_a_zone_by_name_or_offset(name, hours):
    assert SAVED.astimezone(find_zone(name)).utcoffset() == timedelta(hours=hours)


def test_an_unknown_zone_is_refused_with_the_nearest():
    with pytest.raises(Refusal, match="Did you mean Europe/Budapest"):
        find_zone("Europe/Budapset")


WORDS = ["Mar", "29", "Fév", "0000", "9999", "0", "23:59", "pm", "/", "-", ".", "UTC+14", "²", " "]


@given(st.lists(st.sampled_from(WORDS), max_size=8), st.sampled_from(["", " "]))
def test_no_text_crashes_the_reading_of_a_date(words, gap):
    moment = read_time(gap.join(words), saved_at=SAVED, zone=BUDAPEST).moment
    assert moment is None or moment.utcoffset() is not None
