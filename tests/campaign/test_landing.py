"""A roll from a post lands on the day of the post's thread."""

import pytest

from journal.forum.addresses import locate_thread
from tests.threads import Written


@pytest.fixture
def inn(gm):
    gm.play("""
        character add Ann hp=20 melee=2 defence=2 strength=2
        character add Bo hp=20 melee=2 defence=2
        advance 5
        thread set Inn --day 2 --url https://www.forum.example/viewtopic.php?f=2&t=7&start=15
    """)
    gm.paste("1", "2d10: 7, 8", "--thread", "inn")
    return gm


@pytest.mark.parametrize(
    ("options", "day"), [("", 2), ("--dice 7,8", 2), ("--day 4", 4), ("--after 3", 1)]
)
def test_a_pasted_roll_takes_its_threads_day_unless_told_otherwise(inn, options, day):
    assert inn(f"check Ann strength --post 1 {options}")["day"] == day


def test_the_receipt_and_the_log_name_the_thread(inn):
    assert "in the thread Inn" in inn.text("check Ann strength --post 1")
    assert inn("log")["events"][-1]["thread"] == "Inn"


def test_a_closed_thread_decides_nothing(inn):
    inn("thread close Inn")
    assert inn("check Ann strength --post 1")["day"] == 6


@pytest.mark.parametrize(
    ("where", "day"), [({}, 2), ({"topic": 77}, 6), ({"host": "other.example"}, 6)]
)
def test_an_imported_page_is_known_by_the_threads_address(inn, where, day):
    inn.save([Written(20, "anna", "2d10: 3, 4")], **where)
    assert inn("check Ann strength --post 20")["day"] == day


@pytest.mark.parametrize(
    ("address", "place"),
    [
        ("forum.example/t7p15-the-inn", ("forum.example", "7")),
        ("https://forum.example/threads/inn.7/page-2", ("forum.example", "7")),
        ("https://r.rpol.net/display.cgi?gi=5&ti=7", ("rpol.net/5", "7")),
        ("https://discord.com/channels/5/7", ("discord.com/5", "7")),
        ("https://forum.example/t/the-inn/7/3", ("discourse/7", "7")),
        ("https://forum.example/t/7/3", ("discourse/7", "7")),
        ("the inn", None),
    ],
)
def test_an_address_names_its_thread(address, place):
    assert locate_thread(address) == place


@pytest.mark.parametrize(("where", "day"), [("", 6), ("--thread Inn", 2), ("--thread Road", 4)])
def test_a_fight_on_a_later_day_goes_on_there(inn, where, day):
    inn.play(f"thread set Road --day 4\nfight start f Ann Bo {where}")
    inn.paste("2", "2d10: 1, 1\n2d10: 5, 5", "--thread", "Inn")
    assert inn("attack Ann Bo --post 1")["day"] == day
    answer = inn("defend Bo --post 2:1")
    assert (answer["day"], answer["outcome"]["margin"]) == (day, 13)
    assert inn("check Ann strength --post 2:2")["day"] == 2


def test_a_roll_comes_no_earlier_than_its_maker_or_what_it_answers(inn):
    inn.play("character add Cy hp=9 strength=2\nsneak Ann Bo --dice 5")
    assert "follows what happened later" in inn.text("check Cy strength --post 1")
    inn.paste("2", "1d10: 4", "--thread", "Inn")
    assert inn("defend Bo --post 2")["day"] == 6
