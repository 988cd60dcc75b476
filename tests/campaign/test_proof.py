import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from journal.store.envelope import chain_hash
from tests.gm import GM, ROOT


@pytest.fixture
def played(anywhere):
    anywhere(["run", ROOT / "tests/plays/ford.play"])
    anywhere('heal Réka 1 --note "Ő said ☃" --by Gergő --secret')
    return anywhere


def verdict(gm, *options, code=1):
    answer = gm(["verify", *options], code=code)
    assert answer["ok"] == (code == 0)
    return answer["first_bad"], answer["fault"]


@pytest.mark.parametrize(
    ("statement", "found"),
    [
        (
            "UPDATE events SET payload = replace(payload, '[5,', '[9,') WHERE seq = 10",
            (10, "altered"),
        ),
        ("UPDATE events SET day = 2 WHERE seq IN (12, 15)", (12, "altered")),
        ("UPDATE events SET audience = 'all'", (28, "altered")),
        ("UPDATE events SET payload = 'junk' WHERE seq = 1", (1, "altered")),
        ("DELETE FROM events WHERE seq = 11", (11, "missing")),
        ("UPDATE texts SET body = 'something else'", (28, "text")),
        ("DELETE FROM texts", (28, "text")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_verify_names_the_first_bad_event(played, statement, found):
    assert verdict(played, code=0) == (None, None)
    played.drop_guards()
    played.sql(statement)
    assert verdict(played) == found
    assert "fails its check" in played("seal", code=1)["error"]
    assert "fails its check" in played("export out.jsonl", code=1)["error"]
    assert not list(played.folder.glob("out.jsonl")) + list(played.folder.glob("*.part"))


def test_a_redacted_journal_still_verifies(played):
    seal = played("seal")["seal"]
    played("redact 28 --reason asked")
    assert verdict(played, "--seal", seal, code=0) == (None, None)


def test_a_seal_holds_as_the_journal_grows_and_as_a_forum_prints_it(played):
    seal = played.text("seal").strip()
    played("advance")
    assert verdict(played, "--seal", f"Seal: {seal[:40]}\u200b\n{seal[40:].upper()}.", code=0)
    assert "no seal" in played(["verify", "--seal", seal[:-1]], code=1)["error"]


def test_only_a_seal_shows_a_cut_tail(played):
    seal = played("seal")["seal"]
    played.drop_guards()
    played.sql("DELETE FROM events WHERE seq > 25", "DELETE FROM texts")
    assert verdict(played, code=0) == (None, None)
    assert verdict(played, "--seal", seal) == (26, "cut")


def test_only_a_seal_shows_a_rewrite_by_the_gm(played):
    seal = played("seal")["seal"]
    played.drop_guards()
    played.sql("UPDATE events SET payload = replace(payload, '[5,', '[9,') WHERE seq = 10")
    [(uuid,)], head = played.sql("SELECT uuid FROM campaigns"), ""
    for _, *fields, _ in played.sql("SELECT * FROM events ORDER BY seq"):
        head = chain_hash(uuid, fields, head)
        played.sql(f"UPDATE events SET hash = '{head}' WHERE seq = {fields[0]}")
    assert verdict(played, code=0) == (None, None)
    assert verdict(played, "--seal", seal) == (None, "rewritten")


def test_the_manuals_script_checks_an_export_without_kronika(played):
    manual = (ROOT / "docs/format.md").read_text(encoding="utf-8")
    script = re.search(r"# file: check.py\n(.*?)```", manual, re.S)[1]
    assert len(script.splitlines()) <= 20
    seal = played("export out.jsonl")["seal"]

    def check():
        command = [sys.executable, "-I", "-S", "-c", script, "out.jsonl"]
        return subprocess.run(command, capture_output=True, text=True)

    assert check().stdout.split()[-1] == seal
    export = Path("out.jsonl")
    export.write_bytes(export.read_bytes().replace(b"[5,8,4]", b"[5,8,9]"))
    assert "event 10" in check().stderr


def test_an_export_moves_a_campaign_between_databases_with_the_same_seal(played, location):
    seal = played("export out.jsonl")["seal"]
    elsewhere = GM(played.folder, played.folder / "elsewhere.db")
    elsewhere("restore out.jsonl")
    for line in ("seal", "status", "log", "audit"):
        assert elsewhere(line) == played(line)
    assert elsewhere("export again.jsonl")["seal"] == seal
    assert Path("again.jsonl").read_bytes() == Path("out.jsonl").read_bytes()
    assert "never overwritten" in played.refused("restore out.jsonl")["error"]


def test_an_export_of_a_file_restores_on_a_server(gm, postgresql):
    gm(["run", ROOT / "tests/plays/ford.play", "--note", "moved"])
    gm("export out.jsonl")
    hosted = GM(gm.folder, postgresql)
    hosted("restore out.jsonl")
    assert (hosted("seal"), hosted("log")) == (gm("seal"), gm("log"))


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda text: text.replace("[5,8,4]", "[5,8,9]"), "at event #10"),
        (lambda text: "".join(text.splitlines(True)[:-3]), "at event #25"),
        (lambda text: text[:-30], "at event #27"),
        (lambda text: text.replace('"version":1', '"version":2', 1), "newer release"),
        (lambda text: "", "no Krónika export"),
        (lambda text: "name;hp\n", "no Krónika export"),
    ],
)
def test_a_spoilt_export_is_refused_before_any_journal_is_made(gm, spoil, says):
    gm(["run", ROOT / "tests/plays/ford.play"])
    gm("export out.jsonl")
    gm.file("out.jsonl", spoil(Path("out.jsonl").read_text(encoding="utf-8")))
    assert says in GM(gm.folder, "new.db")("restore out.jsonl", code=1)["error"]
    assert not Path("new.db").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_an_editor_saved_again_still_restores(gm, encoding):
    gm('character add Győző hp=5 --note "two\u2028lines"')
    seal = gm("export out.jsonl")["seal"]
    text = Path("out.jsonl").read_text(encoding="utf-8")
    Path("out.jsonl").write_bytes((text + "\n").replace("\n", "\r\n").encode(encoding))
    copy = GM(gm.folder, "new.db")
    copy("restore out.jsonl")
    assert copy("seal")["seal"] == seal


def test_an_export_replaces_only_an_export(gm):
    gm("export out.jsonl")
    gm("advance")
    assert gm("export out.jsonl")["seal"].startswith("kronika:2:")
    assert "is no export" in gm(["export", gm.db], code=1)["error"]
    assert json.loads(Path("out.jsonl").read_text().splitlines()[0])["version"] == 1


@pytest.mark.parametrize("language", ["en", "hu"])
def test_no_cell_of_the_csv_log_runs_as_a_formula(gm, language):
    gm(["character", "add", "=cmd|x", "hp=5", "--post", "@SUM(A1)", "--note", 'a;=1+1,"-2\n+3'])
    gm(["wound", "=cmd|x", "1"])
    gm(f"--lang {language} log --csv log.csv")
    text = Path("log.csv").read_text(encoding="utf-8-sig")
    for separator in ",;":
        rows = list(csv.reader(text.splitlines(), delimiter=separator))
        assert len(rows) == 4
        assert [
            cell for row in rows for cell in row if cell.lstrip(' "').startswith(tuple("=+-@"))
        ] == []
    assert "'=cmd|x" in text
