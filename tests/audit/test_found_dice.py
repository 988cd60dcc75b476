"""Typed dice that stand in a post where no grammar saw them are held against its edits."""

import json

import pytest

from tests.gm import GM

CHECK = "check Ada strength --post 1"
TEXT = "Nekifeszül az ajtónak.\nakaraterő 7 3 9"


def found(gm):
    return json.loads(gm.campaign.log(limit=1).entries[-1].event.meta)["post"].get("found")


@pytest.fixture
def seq(table):
    assert table.paste("1", TEXT)["posts"][0]["rolls"] == []
    return table(f"{CHECK} --dice 7,3,9")["seq"]


def test_the_citation_holds_the_reading(table, seq):
    assert found(table) == {"line": 1, "grammar": "loose", "faces": [7, 3, 9]}
    assert (table.findings(), table("inbox")["rolls"]) == ([], [])
    assert table("luck")["rollers"][0]["dice"] == 3


@pytest.mark.parametrize(
    ("edited", "codes"),
    [
        ("akaraterő 7 8 9", ["roll-changed"]),
        ("Nekifeszül az ajtónak.", ["roll-vanished"]),
        ("Más.\nEgészen más.\nakaraterő 7 3 9", []),
        ("Ezúttal 2 kézzel, minden erejével: 7 3 9", []),
        ("akaraterő 9 7 3", []),
        ("akaraterő 3d10: 7, 3, 9", []),
    ],
)
def test_only_an_edit_of_the_dice_is_a_finding(table, seq, edited, codes):
    table.paste("1", edited)
    assert table.findings() == [(code, seq) for code in codes]
    assert table("inbox")["rolls"] == []


@pytest.mark.parametrize(
    ("edited", "codes"),
    [("vágás 25", ["roll-changed"]), ("Teljes erőből lesújt az orkra, 21", [])],
)
def test_a_lone_total_is_followed_too(table, edited, codes):
    table.paste("1", "vágás 21")
    table("attack Ada Orc --post 1 --total 21")
    table.paste("1", edited)
    assert [code for code, _ in table.findings()] == codes


def test_another_line_with_the_same_dice_does_not_cover_for_an_edit(table):
    table.paste("1", "akaraterő 7 3 9\nügyesség 7 3 9")
    seq = table(f"{CHECK} --dice 7,3,9")["seq"]
    table.paste("1", "akaraterő 7 8 9\nügyesség 7 3 9")
    assert table.findings() == [("roll-changed", seq)]


def test_dice_from_an_edit_are_held_against_the_first_version(table):
    table.paste("1", "akaraterő 1 3 9")
    table.paste("1", "akaraterő 7 3 9")
    table(f"{CHECK} --dice 7,3,9")
    assert sorted(code for code, _ in table.findings()) == ["post-mismatch", "roll-changed"]


def test_numbers_count_as_often_as_they_stand(table):
    table.paste("1", "akaraterő 7 3 9\nügyesség 7 3 9")
    table.play(f"{CHECK} --dice 7,3,9\n{CHECK} --dice 7,3,9")
    assert table.findings() == []
    seq = table(f"{CHECK} --dice 7,3,9")["seq"]
    assert table.findings() == [("roll-reused", seq)]


def test_dice_that_the_text_lacks_cite_only_the_post(table):
    table.paste("1", TEXT)
    table(f"{CHECK} --dice 1,1,2")
    assert (found(table), table.findings()) == (None, [])


def test_an_amendment_keeps_the_reading(table, seq):
    table(f"amend {seq} --note seen --reason forgot")
    assert found(table)["faces"] == [7, 3, 9]
    table(f"amend {seq} --dice 7,3,10 --reason slip")
    assert table.findings() == [("post-mismatch", seq)]
    table(f"amend {seq} --dice 9,3,7 --reason slip")
    assert table.findings() == []


def test_an_amendment_finds_the_dice_that_were_mistyped(table):
    table.paste("1", TEXT)
    seq = table(f"{CHECK} --dice 7,3,8")["seq"]
    table(f"amend {seq} --dice 7,3,9 --reason slip")
    table.paste("1", "akaraterő 7 8 9")
    assert table.findings() == [("roll-changed", seq)]


def test_the_reading_falls_with_its_event(table, seq):
    table("undo")
    table.paste("1", "akaraterő 7 8 9")
    assert (table.findings(), table("inbox")["rolls"]) == ([], [])


def test_an_accepted_edit_stays_accepted_when_the_post_gains_a_roll(table, seq):
    table.paste("1", "akaraterő 7 8 9")
    table(f"accept {seq} --reason typo")
    table.paste("1", "akaraterő 7 8 9\n1d10: 4")
    assert table.findings() == []


def test_the_roller_is_judged(table):
    table.paste("1", TEXT, author="bob")
    seq = table(f"{CHECK} --dice 7,3,9")["seq"]
    assert table.findings() == [("wrong-roller", seq)]


def test_an_erased_post_keeps_its_dice(table, seq):
    table("redact --post 1 --reason asked")
    table.paste("1", "Semmi.")
    (post,) = table(f"audit {seq}")["posts"]
    assert ([roll["faces"] for roll in post["rolls"]], table.findings()) == ([[7, 3, 9]], [])


def test_dice_on_a_private_line_make_the_event_secret(table):
    table.paste("1", "Szia\n[private]akaraterő 7 3 9[/private]")
    table(f"{CHECK} --dice 7,3,9")
    assert table("log")["events"][-1]["secret"]
    assert "7, 3" not in table.text("audit --post 1 --format plain")


def test_players_see_an_edit_below_a_private_line(table):
    table.paste("1", "[private]titok[/private]\nakaraterő 7 3 9")
    table(f"{CHECK} --dice 7,3,9")
    table.paste("1", "[private]titok[/private]\nakaraterő 7 8 9")
    assert "7, 8, 9" in table.text("audit --format plain", code=1)


def test_an_export_keeps_the_reading(table, seq, tmp_path):
    table("export all.jsonl")
    other = GM(tmp_path, tmp_path / "other.db")
    other("restore all.jsonl")
    other.paste("1", "akaraterő 7 8 9")
    assert other.findings() == [("roll-changed", seq)]


def test_an_amendment_finds_the_dice_in_a_post_that_was_saved_later(table):
    seq = table(f"{CHECK} --dice 7,3,9")["seq"]
    table.paste("1", TEXT)
    table(f"amend {seq} --dice 7,3,9 --post 1 --reason saved")
    assert found(table)["faces"] == [7, 3, 9]
