"""What the desk shows as recorded is recorded, and is what the GM saw."""

import contextlib
import sqlite3
from pathlib import Path

import pytest

from tests import threads
from tests.web.tabs import open_desk, upload, visit

YES, AGAIN = "Yes, record it", "Send it again"


@pytest.fixture
def desk(gm):
    gm.play(
        "character add Ann hp=20 melee=3 defence=2 strength=2 --player anna\n"
        "character add Bo hp=20 melee=3 defence=2"
    )
    return open_desk(gm)


def names(gm):
    return [each["name"] for each in gm("status")["characters"]]


def last(gm):
    return gm.campaign.log(limit=1).entries[-1]


def test_another_entry_after_back_is_not_taken_for_a_repeat(desk, gm):
    page = visit(desk, "/record/wound")
    page.press("Declare a wound", who="#2", size="3")
    second = page.press("Declare a wound", who="#2", size="5")
    assert ("Not recorded" in second.text, second.value("size"), gm.hp("Ann")) == (True, "5", 17)
    second.press("Declare a wound")
    assert gm.hp("Ann") == 12


def test_a_repeat_records_once_and_is_not_shown_as_recorded_once_undone(desk, gm):
    page = visit(desk, "/record/wound")
    page.press("Declare a wound", who="#2", size="3")
    assert "recorded only once" in page.press("Declare a wound", who="#2", size="3").text
    assert gm.hp("Ann") == 17
    gm("undo")
    assert "Not recorded" in page.press("Declare a wound", who="#2", size="3").text


def test_another_file_after_back_is_not_taken_for_a_repeat(desk):
    def save(faces):
        text = threads.page([threads.dice_post(7, "anna", faces)])
        return page.press("Import saved pages", threads=upload(text, "t.html"))

    page = visit(desk, "/inbox")
    save([1, 2])
    assert "Not recorded" in save([3, 4]).text


def test_the_first_page_tells_a_repeat_from_another_campaign(newcomer):
    page = visit(open_desk(newcomer), "/start")
    for name in ("One", "One", "Two"):
        assert f"{name}, day 1" in page.press("Start", name=name).text


def test_a_restore_sent_twice_opens_the_campaign(gm):
    gm("export b.jsonl")
    gm.db += "2"
    page = visit(open_desk(gm), "/start")
    for _ in range(2):
        file = upload(Path("b.jsonl").read_text(encoding="utf-8"))
        assert "Test, day 1" in page.press("Restore", file=file).text


@pytest.fixture
def question(desk, gm):
    """A defence of 9 or less on day 1 leaves a mortal wound, which kills at the dawn after."""
    gm("attack Ann Bo --total 45 --force --reason x")
    gm("advance --force --reason x")
    for _ in range(60):
        page = visit(desk, "/record/defend").press("Let Krónika roll", who="#3", day="1")
        if "Bo would die" in page.text:
            return page
        assert "Recorded" in page.text
        gm("undo --yes")
    pytest.fail("never asked")


def test_a_yes_records_the_dice_that_were_asked_about(question, gm):
    for _ in range(8):
        assert "Bo would die" in question.press(YES, note="asks again").text
    question.press(YES)
    assert gm.character("Bo")["condition"] == "dead"


def test_a_yes_does_not_outlive_the_head(question, gm):
    gm("thread set Inn")
    head, page = gm.head, question.press(YES)
    assert ("has moved on" in page.text, YES in page.text, gm.head) == (True, False, head)


@pytest.mark.parametrize("what", ["head", "desk"])
def test_an_old_yes_in_a_fresh_form_is_asked_again(desk, gm, what):
    preview = visit(desk, "/").press("Advance…")
    if what == "head":
        gm("wound Ann 3")
    else:
        preview.client = open_desk(gm)
        assert "too old" in preview.press(YES).text
    fresh = visit(preview.client, "/")
    page = preview.press(YES, csrf=fresh.value("csrf"), head=fresh.value("head"))
    assert ("nothing is recorded yet" in page.text, gm("status")["day"]) == (True, 1)


def test_another_roster_gets_its_own_preview(desk, gm):
    page = visit(desk, "/record/roster").press("Import a roster…", file=upload("name,hp\nCy,9"))
    page = page.press(YES, file=upload("name,hp\nDi,9"))
    assert ("nothing is recorded yet" in page.text, names(gm)) == (True, ["Ann", "Bo"])
    page.press(YES)
    assert names(gm) == ["Ann", "Bo", "Di"]


def test_a_file_that_is_no_longer_kept_is_asked_for(desk):
    def preview():
        return visit(desk, "/record/roster").press("Import a roster…", file=upload("name,hp\nCy,9"))

    first, *_later = (preview() for _ in range(6))
    assert "Choose them again" in first.press(YES).text


@pytest.mark.parametrize("where", ["thread=Inn", "day=2"])
def test_a_roster_goes_on_the_day_of_its_page(desk, gm, where):
    gm.play("advance 5\nthread set Inn --day 2")
    page = visit(desk, f"/?{where}").follow("Import a roster")
    page.press("Import a roster…", file=upload("name,hp\nCy,9")).press(YES)
    assert (names(gm)[-1], last(gm).event.day) == ("Cy", 2)


def test_a_refused_form_keeps_a_thread_that_was_closed_meanwhile(desk, gm):
    gm.play("advance 5\nthread set Inn --day 2")
    page = visit(desk, "/record/wound?thread=Inn")
    gm("thread close Inn")
    page = page.press("Declare a wound", who="#2", size="3").press("Declare a wound")
    assert ("is closed" in page.text, gm.hp("Ann")) == (True, 20)


@contextlib.contextmanager
def locked(db):
    with contextlib.closing(sqlite3.connect(db)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@contextlib.contextmanager
def gone(db):
    moved = Path(db).rename(f"{db}.away")
    yield
    moved.rename(db)


@pytest.mark.parametrize("outage", [locked, gone])
def test_a_form_outlasts_the_database(desk, gm, monkeypatch, outage):
    monkeypatch.setenv("KRONIKA_WAIT", "1")
    page = visit(desk, "/inbox")
    with outage(gm.db):
        page = page.press("Paste a post", post="1", author="anna", text="I climb.\n2d10: 7, 8")
    assert page.value("text") == "I climb.\n2d10: 7, 8"
    assert "Recorded" in page.press(AGAIN).text


def test_a_file_the_rules_and_a_name_outlast_the_database(desk, gm):
    roster, rules, campaign = (visit(desk, a) for a in ("/record/roster", "/rules", "/campaign"))
    with gone(gm.db):
        roster = roster.press("Import a roster…", file=upload("name,hp\nCy,9")).press(AGAIN)
        rules = rules.press("Compare", **{"care.bandage": "7"})
    assert "bandage: 1 → 7" in rules.press(AGAIN).text
    roster.press(AGAIN).press(YES)
    assert names(gm)[-1] == "Cy"
    assert campaign.press("Save", gm="x" * 999).value("gm") == "x" * 999


def test_the_rules_outlast_a_restart(desk, gm):
    page = visit(desk, "/rules")
    page.client = open_desk(gm)
    assert "bandage: 1 → 7" in page.press("Compare", **{"care.bandage": "7"}).press(AGAIN).text


def switch(desk):
    visit(desk, "/start").press("Start", name="Other", game="jorune")


@pytest.mark.parametrize(
    ("address", "how", "label"),
    [
        ("/campaign", "follow", "Export, to restore from"),
        ("/campaign", "follow", "The journal as a spreadsheet"),
        ("/campaign", "follow", "Download the site"),
        ("/campaign", "press", "Check and seal"),
        ("/record/roster", "follow", "Or fill in the template."),
        ("/rules", "press", "Compare"),
        ("/", "follow", "Add a character"),
    ],
)
def test_a_page_acts_only_on_its_own_campaign(desk, address, how, label):
    act = getattr(visit(desk, address), how)
    assert act(label).answer.status_code == 200
    switch(desk)
    assert "another campaign" in act(label).text


def test_a_download_that_names_no_campaign_is_of_the_open_one(desk):
    switch(desk)
    assert "Other" in desk.get("/kronika-export.jsonl").text


def test_a_form_waits_for_its_own_campaign(desk, gm):
    page = visit(desk, "/record/check")
    switch(desk)
    page = page.press("Record", who="#2", attribute="strength", dice="7, 8").press(AGAIN)
    assert "another campaign" in page.text
    visit(desk, "/start").press("Test")
    assert "Recorded" in page.press(AGAIN).text


def test_an_adoption_is_previewed_again_once_the_journal_has_moved(desk, gm):
    trial = visit(desk, "/rules").press("Compare", **{"wounds.moderate.damage": "5"})
    gm("wound Ann moderate")
    page = trial.press("Adopt these rules", reason="voted").press("Adopt these rules…")
    assert ("Ann" in page.text, "wounds.moderate.damage" in page.text, gm.hp("Ann")) == (
        True,
        True,
        17,
    )
    page.press(YES)
    assert gm.hp("Ann") == 15


@pytest.mark.parametrize(
    ("table", "row"), [("wounds", "grave"), ("wounds", "severe"), ("potions", "Healing")]
)
def test_a_new_row_never_overwrites_one(desk, table, row):
    page = visit(desk, "/rules")
    key = page.html.css_first(f'[type=number][name^="{table}.."]').attributes["name"]
    page = page.press("Compare", **{f"new.{table}": row, key: "4"})
    assert ("which exists" in page.text, page.value(f"new.{table}")) == (True, row)


@pytest.mark.parametrize("day", ["3", "6"])
def test_a_typed_day_is_never_passed_over(desk, gm, day):
    gm("advance 5")
    page = visit(desk, "/rules").press("Compare", day=day, **{"care.bandage": "2"})
    assert "To start from a day" in page.text
    page.press("Compare", start="day").press("Adopt these rules", reason="voted")
    assert last(gm).event.day == int(day)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("2d6: 4, 5", "not a roll of d10s"),
        ("1d10+1d6: 4, 5", "not a roll of d10s"),
        ("3d10: 4, 5", "every die"),
    ],
)
def test_a_pasted_line_of_other_dice_is_refused(desk, gm, line, why):
    page = visit(desk, "/record/check").press("Record", who="#2", attribute="strength", dice=line)
    assert (why in page.text, page.value("dice"), gm.head) == (True, line, 3)


def test_a_pasted_line_is_judged_in_an_amendment_and_a_ruling(desk, gm):
    gm("check Ann strength --dice 1,2")
    gm("dispute open 4 --from anna --claim misread")
    amending, ruling = visit(desk, "/events/4"), visit(desk, "/disputes/5")
    assert "not a roll of d10s" in amending.press("Amend", dice="2d6: 4, 5", reason="x").text
    ruling = ruling.press("Give the ruling…", verdict="upheld", dice="2d6: 4, 5", reason="x")
    assert "not a roll of d10s" in ruling.text
    ruling = ruling.press("Give the ruling…", dice="2d10: 4, 5")
    assert "Recorded" in ruling.press("Yes, record it").text


def test_a_pasted_total_keeps_its_count(desk, gm):
    gm.play("character set Ann melee=7\nfight start f Ann Bo")
    page = visit(desk, "/record/attack").press("Record", who="#2", target="#3", dice="9d10-zel 68")
    assert "9 dice where 7d10 were due" in page.text


def test_the_inbox_names_the_defence_and_damage_takes_no_d20(newcomer):
    gm = newcomer.init(game="jorune")
    gm.play(
        "character add Ann hp=9 wound_limit=1 movement=2 --player anna\n"
        "character add Ogre hp=9 wound_limit=1\n"
        "equip Ann weapon=sword dots=2\nequip Ogre weapon=club dots=2 damage=1\n"
        "fight start f Ann Ogre\nattack Ogre Ann --level 10 --dice 11,12 --force --reason x"
    )
    blow = gm("log --kind attack")["events"][-1]["seq"]
    gm.paste("1", "2d20: 2, 3")
    desk = open_desk(gm)
    visit(desk, "/inbox").press(f"Defend #{blow} (dodge)")
    assert gm.campaign.log(kind="defend").entries[-1].content.using == "dodge"
    gm.play("round\nattack Ogre Ann --dice 1,1\ndefend Ann --with none")
    page = visit(desk, "/record/damage").press("Record", who="#3", dice="2d20: 4, 5")
    assert "not a roll of d8s" in page.text


def test_a_posts_author_can_be_corrected(desk, gm):
    def paste(author):
        return visit(desk, "/inbox").press("Paste a post", post="1", author=author, text="1d10: 7")

    paste("anan")
    page = paste("anna")
    assert "correct its author" in page.text
    page.press("Paste a post", force="yes", because="a slip")
    assert "Post 1 by anna" in visit(desk, "/post?ref=1").text


def test_advice_is_a_command_in_the_terminal_and_a_button_on_the_desk(desk, gm):
    seq = gm("wound Ann 1")["seq"]
    void = gm(f"void {seq} --reason slip")["seq"]
    refused = gm.refused(f"void {seq} --reason slip")["error"]
    assert refused.endswith(f'To restore it: kronika void {void} --reason "..."')
    page = visit(desk, f"/record/void?seq={seq}").press("Void…", reason="again")
    assert "kronika void" not in page.text
    assert page.follow("Restore…").value("seq") == str(void)


def test_the_desk_names_in_words_the_rules_that_an_adoption_carries_back(desk, gm):
    gm("advance")
    visit(desk, "/rules").press("Compare", start="now", **{"care.bandage": "2"}).press(
        "Adopt these rules", reason="voted"
    )
    changes = {"start": "beginning", "wounds.moderate.damage": "5"}
    trial = visit(desk, "/rules").press("Compare", **changes)
    asked = trial.press("Adopt these rules", reason="voted").html.css_first(".warning[role=alert]")
    assert ("bandage" in asked.text(), "care.bandage" in asked.text()) == (True, False)
