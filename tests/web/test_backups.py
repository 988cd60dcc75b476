import datetime
import shutil
import sqlite3
from contextlib import closing

import pytest
from freezegun import freeze_time

from journal.campaign.safekeeping import backups
from tests.gm import GM
from tests.web.tabs import open_desk, visit


@pytest.fixture
def folder(gm):
    return gm.folder / "kronika.db-backups"


def kept(folder):
    return sorted(path.name for path in folder.glob("*.db"))


def back_up(gm, days):
    for day in days:
        backups.make(gm.folder / "kronika.db", datetime.date(2026, 3, day))


def test_each_day_of_use_gets_one_backup_from_before_its_work(gm, folder):
    client = open_desk(gm)
    with freeze_time("2026-03-01 12:00") as clock:
        visit(client, "/")
        gm("advance 2")
        visit(open_desk(gm), "/")
        clock.move_to("2026-03-02 12:00")
        client.get("/head")
        clock.move_to("2026-03-05 12:00")
        page = visit(client, "/campaign").text
    assert kept(folder) == ["kronika-2026-03-01.db", "kronika-2026-03-05.db"]
    assert [GM(folder, folder / name)("status")["day"] for name in kept(folder)] == [1, 3]
    assert "keeps the last 14" in page
    assert "The newest is kronika-2026-03-05.db. Copies kept: 2." in page


def test_there_is_none_before_there_is_a_campaign(newcomer):
    client = open_desk(newcomer)
    visit(client, "/")
    assert list(newcomer.folder.iterdir()) == []
    newcomer.init()
    visit(client, "/")
    assert len(kept(newcomer.folder / "kronika.db-backups")) == 1


def test_fourteen_are_kept_and_no_file_goes_that_the_desk_did_not_make(gm, folder):
    back_up(gm, [1, 2])
    GM(folder, folder / "kronika-2026-03-02.db")("advance")
    for name in ("kronika-2020-01-01.db", "kronika-2026-03-03.db"):
        (folder / name).write_text("mine")
    back_up(gm, range(3, 19))
    assert kept(folder) == [
        "kronika-2020-01-01.db",
        *(f"kronika-2026-03-{day:02}.db" for day in (2, 3, *range(5, 19))),
    ]
    assert (folder / "kronika-2026-03-03.db").read_text() == "mine"


@pytest.mark.parametrize("text", ["", "[1]", '{"kronika-2026-03-01.db": 1}'])
def test_with_a_damaged_list_it_goes_on_and_deletes_nothing(gm, folder, text):
    back_up(gm, [1])
    (folder / "made-by-kronika.json").write_text(text)
    back_up(gm, [2])
    assert kept(folder) == ["kronika-2026-03-01.db", "kronika-2026-03-02.db"]


def test_a_backup_that_fails_is_told_and_the_desk_goes_on(gm, folder):
    folder.write_text("in the way")
    page = visit(open_desk(gm), "/")
    assert page.answer.status_code == 200
    assert "Today's backup could not be made" in page.text
    folder.unlink()
    assert "could not be made" not in page.follow("Try the backup again").text
    assert len(kept(folder)) == 1


def test_a_locked_or_damaged_journal_leaves_no_copy(gm, folder, monkeypatch):
    monkeypatch.setattr(backups, "_SECONDS", 0)
    with closing(sqlite3.connect(gm.db)) as other:
        (page,) = other.execute("SELECT rootpage FROM sqlite_master WHERE name='events'").fetchone()
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(backups.Refusal, match="locked"):
            back_up(gm, [1])
    with (gm.folder / "kronika.db").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 64)
    with pytest.raises(backups.Refusal, match="malformed"):
        back_up(gm, [1])
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("was_sent", [False, True])
def test_an_old_form_is_refused_once_a_backup_is_put_back_and_has_as_many_events(gm, was_sent):
    client, backup = open_desk(gm), shutil.copy(gm.db, gm.folder / "backup.db")
    gm("character add Ann hp=20")
    old = visit(client, "/record/language")
    if was_sent:
        old.press("Change the language", language="en")
    before = client.get("/head").json
    shutil.copy(backup, gm.db)
    gm.play("character add Bo hp=9" + "\nadvance" * was_sent)
    now = client.get("/head").json
    assert now["head"] == before["head"] and now["seen"] != before["seen"]
    for desk in (client, open_desk(gm)):
        old.client = desk
        page = old.press("Change the language", language="en").press("Send it again")
        assert ("put back to another copy" in page.text, gm.head) == (True, now["head"])


def test_a_program_may_send_the_head_alone(gm):
    client = open_desk(gm)
    page = visit(client, "/record/language")
    sent = {name: page.value(name) for name in ("csrf", "campaign", "head")}
    assert client.post("/record/language", data=sent | {"language": "fr"}).status_code == 303
