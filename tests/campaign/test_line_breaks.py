import pytest

from journal.reports.formats.terminal import printable


@pytest.mark.parametrize("mark", ["\r\n", "\r", "\x0b"])
def test_a_stored_line_break_of_any_kind_is_shown_as_one(gm, mark):
    gm(["character", "add", "Ann", "hp=9", "--note", f"one{mark}two"])
    gm("log --csv log.csv")
    assert "one two" in (gm.folder / "log.csv").read_text(encoding="utf-8")
    assert printable(f"one{mark}two\x1b") == "one\ntwo\ufffd"
