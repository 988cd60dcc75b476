"""What a release stored opens, whole, in every later one. Add folders here, and never edit them."""

import json
import shutil
from pathlib import Path

import pytest

from journal.replay.journal import RECORD_KINDS
from rules import system
from tests.gm import GM

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))
CAMPAIGNS = [
    pytest.param(folder, name, expected, id=f"{folder.name}-{name}")
    for folder in FOLDERS
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items()
]


def check(gm, name, expected):
    def ask(line):
        return json.loads(gm.run(f"--campaign {name} {line} --json").stdout)

    status = ask("status")
    assert (ask("seal")["seal"], status["day"]) == (expected["seal"], expected["day"])
    for now, then in zip(status["characters"], expected["characters"], strict=True):
        assert {key: now[key] for key in then} == then
    assert [[f["code"], f["seq"], f["accepted"]] for f in ask("audit")["findings"]] == expected[
        "findings"
    ]
    assert ask("verify")["ok"]
    assert len(ask("log")["events"]) == status["seq"]
    assert ask("advance --yes")["day"] == expected["day"] + 1


@pytest.mark.parametrize(("folder", "name", "expected"), CAMPAIGNS)
def test_a_released_journal_opens(newcomer, folder, name, expected):
    shutil.copy(folder / "kronika.db", newcomer.db)
    check(newcomer, name, expected)


@pytest.mark.parametrize(("folder", "name", "expected"), CAMPAIGNS)
def test_a_released_export_restores(tmp_path, location, folder, name, expected):
    gm = GM(tmp_path, location)
    gm(["restore", folder / f"{name}.jsonl"])
    check(gm, name, expected)


def test_every_kind_of_event_is_kept_here():
    exports = (path for folder in FOLDERS for path in folder.glob("*.jsonl"))
    kept = {
        json.loads(line).get("kind") for path in exports for line in path.read_bytes().splitlines()
    }
    kinds = {kind for game in system.names() for kind in system.load(game).verbs}
    assert {*kinds, *RECORD_KINDS, "amend"} - kept == set()
