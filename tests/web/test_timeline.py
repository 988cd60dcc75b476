"""Casts, the weekly round and the calendar, on the desk."""

import pytest
from playwright.sync_api import expect

from tests.campaign.test_calendar import OWN
from tests.campaign.test_casts import FIGHT, casts, stands, table  # noqa: F401
from tests.web.tabs import open_desk, upload, visit


@pytest.fixture
def at(table):  # noqa: F811
    client = open_desk(table)
    return lambda address: visit(client, address)


def test_a_threads_form_joins_those_it_records_for_unless_unticked(gm, at):
    form = at("/characters/2?thread=harbour")
    assert "checked" in form.html.css_first('[name="join"]').attributes
    form.press("Declare a wound", size="light")
    assert (casts(gm)["harbour"], stands(gm, "Ann")) == (["Ann"], (14, 4))
    asked = at("/characters/3?thread=harbour").press("Declare a wound", size="light", join="")
    assert "Bo would die on day 33" in asked.text
    again = asked.press("Join the thread: Bo")
    assert (again.value("size"), again.value("thread")) == ("light", "harbour")
    again.press("Declare a wound")
    assert stands(gm, "Bo") == (14, 4)


def test_a_button_in_someones_row_records_on_their_own_day(gm, at):
    gm.play("thread join harbour Ann\nwound Ann light --thread harbour")
    assert "in the thread harbour, on day 4" in at("/").press("bandage").text
    ann = gm.character("Ann")
    assert (ann["day"], ann["wounds"][0]["care"]) == (4, "bandage")


def test_the_preview_of_a_deadly_dawn_treats_all_in_one_click(gm, at):
    gm.play("wound Ann mortal\nwound Bo mortal")
    again = at("/").press("Advance…", days="3").press("bandage: Ann, Bo")
    again.press("Advance…").press("Yes, record it")
    assert [(c["day"], c["condition"], c["dying"]) for c in gm("status")["characters"][:2]] == [
        (43, "ok", False)
    ] * 2


def test_several_are_treated_at_once_and_a_program_may_still_send_one_name(gm, at):
    gm.play('character rename Bo "Bo the Bold"\nwound Ann 2\nwound "Bo the Bold" 2')
    form = at("/record/treat?who=%232&who=%233&care=bandage")
    form.press("Treat")
    at("/record/treat").press("Treat", who="Bo the Bold", care="surgeon")
    cares = [c["wounds"][0]["care"] for c in gm("status")["characters"][:2]]
    assert cares == ["bandage", "surgeon"]


def test_more_like_an_npc_need_only_a_name(gm, at):
    form = at("/characters/4?thread=harbour").follow("Add more like them…")
    assert [each.attributes["name"] for each in form.html.css("[required]")] == ["name"]
    form.press("Add a character", name="Whelp", count="3")
    assert casts(gm)["harbour"] == ["Whelp 1", "Whelp 2", "Whelp 3"]
    assert (stands(gm, "Whelp 3"), gm.character("Whelp 3")["npc"]) == ((20, 4), True)


def test_a_waiting_fights_page_goes_on_in_its_thread(gm, at):
    gm.play(FIGHT + "thread join feast Ann\nfight start hall Ann Bo --thread feast")
    at("/").follow("dock").press("Record", dice="5 5 6")
    assert (gm("log --kind defend")["events"][0]["day"], gm.hp("Ann")) == (4, 14)


def test_a_calendar_is_uploaded_and_dates_are_typed(gm, at):
    typed = {"file": upload(OWN, "own.toml"), "today": "3 Fagy 1493"}
    assert "Fagy 1493" in at("/timeline").press("Set the calendar", **typed).text
    assert "Day 38 (1 Fagy 1493)" in at("/?day=1+Fagy").text
    at("/record/wound?who=%232").press("Declare a wound", size="1", day="2 Fagy")
    assert gm("log --kind wound")["events"][0]["day"] == 39
    preview = at("/").press("Advance…").press("Preview again", to="5 Fagy")
    assert "2 days pass: it is day 42 (5 Fagy 1493)" in preview.text
    assert "has no date" in at("/journal?day=31+Fagy").text
    assert "Rügy 1492" in at("/timeline").follow("← The month before").text


def test_the_players_site_has_the_open_casts_and_the_month(gm, at):
    gm.play("""
        thread join harbour Ann
        thread join feast Bo --secret
        calendar set gregorian --today 2026-03-14
    """)
    gm("publish site")
    index = (gm.folder / "site/index.html").read_text("utf-8")
    assert "in the thread harbour, on day 4 (6 February 2026)" in index
    assert ("March 2026" in index, "feast" in index) == (True, False)


def test_a_threads_life_on_the_timeline_in_a_browser(table, page):  # noqa: F811
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/timeline")
    for thread in ("harbour", "feast"):
        page.get_by_role("link", name=f"Join the thread…: {thread}").click()
        page.get_by_label("Ann").check()
        page.get_by_role("button", name="Join the thread").click()
    expect(page.locator(".notice.warning").last).to_contain_text("Ann: whole in the thread feast")
    short, long = (bar.bounding_box() for bar in page.locator(".spans .fill").all())
    assert short["x"] + short["width"] < long["x"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_role("link", name="Close the thread…: harbour").click()
    page.get_by_role("button", name="Close the thread").click()
    expect(page.locator(".spans li")).to_have_count(1)
