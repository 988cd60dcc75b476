"""No backup is lost, no erased text stays, and a clock that was set back tells no lies."""

import os
import shutil
from pathlib import Path

import pytest
from freezegun import freeze_time

from journal import Campaign, NeedsConsent
from tests.gm import GM

BACKUP = Path("b.jsonl")


def asks_first(gm, says):
    before = BACKUP.read_bytes()
    assert says in gm("export b.jsonl", code=1)["error"]
    with pytest.raises(NeedsConsent, match="does not continue"):
        Campaign.open(gm.db).export(BACKUP)
    assert BACKUP.read_bytes() == before
    assert gm("export b.jsonl --yes")["seal"] in BACKUP.read_text("utf-8")


def test_another_campaigns_export_is_asked_about(gm):
    gm("export b.jsonl")
    asks_first(GM(gm.folder, "other.db").init(), "another campaign")


@pytest.mark.parametrize("days", [0, 1, 2])
def test_an_export_from_an_older_or_a_parted_copy_is_asked_about(gm, days):
    copy = GM(gm.folder, shutil.copy(gm.db, "copy.db"))
    gm("character add Ann hp=5")
    gm("export b.jsonl")
    if days:
        copy(f"advance {days}")
    asks_first(copy, "events that this journal lacks")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-20],
        lambda data: data.replace(b"Ann", b"Bob"),
        lambda data: data + data,
        lambda data: b"My notes on the kronika-export format",
        lambda data: b"\xff\xfe\x00",
    ],
)
def test_a_damaged_export_or_another_file_is_asked_about(gm, spoil):
    gm("character add Ann hp=5")
    gm("export b.jsonl")
    BACKUP.write_bytes(spoil(BACKUP.read_bytes()))
    asks_first(gm, "no export, or a damaged one")


def test_an_export_is_continued_unasked_and_takes_a_redaction_along(gm):
    gm("advance --note Budapest")
    gm("export b.jsonl")
    gm("export b.jsonl")
    gm("redact 2 --reason asked")
    gm("export b.jsonl")
    assert b"Budapest" not in BACKUP.read_bytes()


def test_no_yes_replaces_the_journal_or_a_folder(gm):
    os.link(gm.db, "twin")
    for name in (gm.db, "twin", "."):
        assert "is no export" in gm.refused(["export", name, "--yes"])["error"]


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "is_kept"), [("y\n", False), ("\n", True)])
def test_on_a_terminal_the_export_asks(gm, answer, is_kept):
    BACKUP.write_text("notes")
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer.encode())
    assert "would be lost" in gm.spawn("export", BACKUP, stdin=terminal).communicate()[1]
    os.close(keyboard)
    os.close(terminal)
    assert (BACKUP.read_bytes() == b"notes") == is_kept


@pytest.mark.parametrize("seq", [2, 3, 4])
def test_redact_erases_the_reason_from_every_day_of_an_advance(anywhere, seq):
    anywhere("advance 3 --force --reason X")
    anywhere("advance --note X")
    anywhere(f"redact {seq} --reason asked")
    assert anywhere.sql("SELECT seq FROM texts WHERE body = 'X'") == [(5,)]
    assert anywhere("verify")["ok"]


def test_redact_erases_a_play_files_note_and_leaves_each_lines_own_words(anywhere):
    anywhere.play("character add Ann hp=9\nwound Ann 1 --reason own\nadvance", "--note", "X")
    anywhere("redact 2 --reason asked")
    assert anywhere.sql("SELECT body FROM texts ORDER BY seq") == [("own",), ("asked",)]
    assert anywhere("verify")["ok"]


def test_nothing_stamped_later_was_known_though_the_clock_was_set_back(newcomer):
    for hour, line in (("09", "init T"), ("12", "character add A hp=5"), ("10", "advance")):
        with freeze_time(f"2026-03-14T{hour}:00Z"):
            newcomer(line)
    assert newcomer("status --known-at 2026-03-14T11:00Z")["seq"] == 1
    assert newcomer("status --known-at 2026-03-14T12:00Z")["seq"] == 3


def test_one_process_throws_the_same_dice_until_something_is_recorded(gm):
    gm("character add Ann hp=9 strength=30")
    thrown = []
    for _ in range(2):
        with pytest.raises(InterruptedError), Campaign.open(gm.db).command() as command:
            command.record("check", who="Ann", attribute="strength", roll=True)
            thrown.append(command._ledger.steps[-1].content.faces)
            raise InterruptedError
    assert thrown[0] == thrown[1]
