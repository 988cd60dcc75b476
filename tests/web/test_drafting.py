"""A thread's page: its posts beside their lines, and one button that records them."""

import re

import pytest
from playwright.sync_api import expect

from tests import threads
from tests.audit.test_syncing import forum  # noqa: F401
from tests.benchmarks.threads import thread
from tests.drafting.inn import AFTER, CAST, FIGHT, OPENING, edited, hp_of, kinds, post
from tests.web.tabs import open_desk, visit
from tests.web.test_browser import loaded, press

RECORD = "Record the draft"
VAGUE = [OPENING, ("anna", "Attack 3d10: 9, 8, 7"), ("gm", "Defence 3d10: 2, 3, 4")]
WOLF = "character add Wolf hp=20 defence=3 --npc"


@pytest.fixture
def table(gm):
    gm.play(CAST)
    return gm


def draft_of(gm, posts, *options):
    post(gm, posts, *options)
    return visit(open_desk(gm), "/draft")


def copied(tab):
    return "\n".join(box.text() for box in tab.html.css(".copy textarea"))


def lines(tab):
    return [each.text() for each in tab.html.css(".drafted strong")]


def test_two_presses_lead_from_new_posts_to_a_long_fights_summary(gm, forum):  # noqa: F811
    posts, rolls = thread(gm.campaign, 29)
    written = [threads.Written(n, a, t.replace("\n", "<br>")) for n, (a, t) in enumerate(posts, 1)]
    forum.pages = {"/viewtopic.php?t=7": threads.page(written, "127.0.0.1")}
    gm(["thread", "set", "road", "--url", f"{forum.url}/viewtopic.php?t=7"])
    done = visit(open_desk(gm), "/").press("Check for new posts").press(RECORD)
    assert sum(kind in ("attack", "defend") for kind in kinds(gm)) == len(rolls) == 40
    stated = re.findall("[0-9]+/[0-9]+", posts[-1][1])
    assert [each in copied(done) for each in stated] == [True] * 3
    assert (gm.findings(), lines(done)) == ([], [])


def test_the_page_shows_each_post_beside_its_lines_and_records_nothing(table):
    tab = draft_of(table, FIGHT)
    third = tab.html.css("article")[2]
    assert "Ogre defends 3d10: 2, 3, 4" in third.css_first("blockquote").text()
    assert "Ogre attacks Ann: 5, 6, 2, 4" in third.css_first("ul").text()
    assert (len(lines(tab)), kinds(table)) == (11, [])


def test_one_undo_takes_back_what_the_button_recorded(table):
    draft_of(table, FIGHT).press(RECORD)
    assert hp_of(table) == AFTER
    table("undo")
    assert kinds(table) == []


def test_only_the_new_posts_are_drafted(table):
    draft_of(table, FIGHT[:4]).press(RECORD)
    tab = draft_of(table, FIGHT)
    assert (len(tab.html.css("article")), len(lines(tab))) == (5, 6)


def test_a_line_is_changed_in_place_and_the_rest_follows(table):
    wolf = table(WOLF)["seq"]
    tab = draft_of(table, VAGUE)
    assert "Ann attacks Ogre: 9, 8, 7" in lines(tab)
    changed = visit(tab.client, tab.press("Read it so", other=str(wolf)).answer.location)
    assert lines(changed)[1:] == ["Ann attacks Wolf: 9, 8, 7", "Defend: Wolf → Ann (2, 3, 4)"]
    assert lines(changed.follow("Take back my choice")) == lines(tab)
    changed.press(RECORD)
    assert (table.hp("Wolf"), table.hp("Ogre")) == (17, 47)


def test_an_unsure_line_offers_its_alternative_as_a_link(table):
    table(WOLF)
    tab = draft_of(table, [("gm", "An Ogre and a Wolf. Combat!"), *VAGUE[1:]])
    assert "unsure" in tab.text
    tab.follow("Or: Attack (melee): Ann → Wolf").press(RECORD)
    assert table.hp("Wolf") == 17


def test_several_changes_are_all_recorded(table):
    table(WOLF)
    post(table, [*VAGUE, ("anna", "Strength check 3d10: 5, 5, 9")])
    tab = visit(open_desk(table), "/draft?pin=2:1 attack Ann Wolf&pin=4:1 none")
    tab.press(RECORD)
    assert (table.hp("Wolf"), table("draft")["lines"]) == (17, [])
    assert "check" not in {each["kind"] for each in table("log")["events"]}


def test_back_and_the_button_again_records_nothing_twice(table):
    tab = draft_of(table, FIGHT)
    tab.press(RECORD)
    head = table.head
    assert "Ann" in copied(tab.press(RECORD))
    assert (table.head, hp_of(table)) == (head, AFTER)


def test_a_stale_tab_records_nothing_that_it_did_not_show(table):
    stale = draft_of(table, FIGHT[:4])
    post(table, FIGHT)
    refused = stale.press(RECORD)
    assert (refused.answer.status_code, kinds(table)) == (409, [])
    assert len(lines(refused.follow("Cancel"))) == 11
    refused.press(RECORD)
    assert kinds(table) == ["fight-start", "attack", "defend", "attack", "defend"]


def test_a_second_tab_cannot_record_the_fight_again(table):
    first = draft_of(table, FIGHT)
    second = visit(first.client, "/draft")
    first.press(RECORD)
    assert (second.press(RECORD).answer.status_code, hp_of(table)) == (409, AFTER)


def test_a_line_that_breaks_a_rule_needs_the_tick_and_a_reason(table):
    tab = draft_of(table, edited(FIGHT, 2, "Attack 4d10: 9, 8, 6, 1"))
    assert "Ann threw 4 dice where 3d10 were due" in tab.text
    for typed in ({}, {"force": "yes"}):
        assert (tab.press(RECORD, **typed).answer.status_code, kinds(table)) == (422, [])
    tab.press(RECORD, force="yes", because="agreed at the table")
    assert (hp_of(table), table.findings()) == (AFTER, [])


def test_a_death_that_the_fights_end_brings_needs_consent(table):
    table("character set Ogre melee=5")
    blow = [("gm", "Ogre attacks Ann 5d10: 10, 10, 10, 10, 9"), ("anna", "Defence 3d10: 1, 2, 1")]
    draft_of(table, [OPENING, *blow]).press(RECORD)
    table("advance 2")  # the dawns wait for the fight to end
    asked = draft_of(table, [OPENING, *blow, FIGHT[-1]]).press(RECORD)
    assert ("Are you sure?" in asked.text, "fight-end" in kinds(table)) == (True, False)
    asked.press("Yes, record it")
    assert table.character("Ann")["condition"] == "dead"


def test_the_copy_boxes_hold_no_secrets_and_no_npcs_numbers(table):
    table("character add Spy hp=9 melee=2 --npc --secret")
    posts = edited(FIGHT, 5, "Round 2. Ann 12/14 HP, Ogre 40/47 HP, Spy 3/9 HP")
    posts[5:5] = [("gm", "Spy attacks Ogre 2d10: 1, 2\nOgre defends 1d10: 10")]
    tab = draft_of(table, posts[:6])
    assert "the rules give 44" in tab.text
    assert "the rules give 13" in copied(tab)
    done = tab.press(RECORD)
    assert "Spy attacks Ogre" in table.text("log")
    assert "13/14" in copied(done)
    assert not any(word in copied(tab) + copied(done) for word in ("44", "47", "Spy"))


def test_a_check_from_full_hp_cannot_be_recorded(table):
    checked = draft_of(table, FIGHT).press("Draft them", unhurt="yes", last="4")
    assert (len(lines(checked)), RECORD in checked.text) == (5, False)


def test_markup_in_a_name_or_a_post_stays_text(table):
    table(["character", "rename", "Ogre", "<i>Ox</i>"])
    tab = draft_of(table, [(a, t.replace("Ogre", "<i>Ox</i>")) for a, t in FIGHT])
    assert "Ann attacks <i>Ox</i>: 9, 8, 7" in lines(tab)
    assert tab.html.css("main i") == []


@pytest.mark.parametrize(
    "query",
    [
        "thread=nowhere",
        "first=99",
        "pin=x",
        "pin=2:1 attack %2399",
        "since=-5",
        "since=99999999999",
    ],
)
def test_a_wrong_address_is_no_crash(table, query):
    post(table, FIGHT[:4])
    assert visit(open_desk(table), f"/draft?{query}").answer.status_code < 500


def test_an_empty_campaign_says_what_to_do(gm):
    text = visit(open_desk(gm), "/draft").text
    assert "Paste a thread" in text
    assert "There are no characters yet" in text


def test_in_chromium_a_line_is_changed_recorded_and_copied(table, page):
    table(WOLF)
    post(table, VAGUE)
    page.goto("/draft")
    line = page.locator('[id="at-2:1"]')
    line.get_by_text("Change", exact=True).click()
    line.get_by_label("Against").select_option(label="Wolf")
    line.get_by_role("button", name="Read it so").click()
    expect(line).to_contain_text("Ann attacks Wolf")
    loaded(page)
    page.go_back()
    expect(line).to_contain_text("Ann attacks Ogre")
    page.go_forward()
    press(page, RECORD)
    page.locator(".copy summary").get_by_text("Plain text").first.click()
    expect(page.locator(".copy").first).to_contain_text("Copied.")
    assert "Ann attacks Wolf" in page.evaluate("navigator.clipboard.readText()")
    assert table.hp("Wolf") == 17


def test_the_gms_rolls_are_shown_and_chosen_by_their_labels(newcomer):
    rolls = '[rolls.a]\nlabel = "Mászás"\ndice = "1d20"\n[rolls.b]\nlabel = "Úszás"\ndice = "1d20"'
    gm = newcomer.init(rolls, "custom")
    gm("character add Ann hp=14 --player anna")
    tab = draft_of(gm, [("anna", "Felmászom. k20: 15")])
    assert [each.text() for each in tab.html.css("select[name=action] [selected]")] == ["Mászás"]
    changed = visit(tab.client, tab.press("Read it so", action="b").answer.location)
    assert "Úszás" in lines(changed)[0]
    changed.press(RECORD)
    assert "Ann rolls: Úszás" in gm.text("log")
