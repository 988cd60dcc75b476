"""One clear message, and nothing recorded."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.gm import GM


@pytest.fixture
def duel(gm):
    gm.play("""
        character add Győző hp=15 melee=3 strength=2
        character add Réka hp=12 defence=2
        fight start inn Győző Réka
    """)
    return gm


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("attack Győző Réka --dice 5,5", "threw 2 dice where 3d10 were due"),
        ("attack Győző Réka --dice 5,5,11 --force --reason x", "A d10 has no face 11"),
        ("attack Győző Réka --dice 5,5,0", "A d10 has no face 0"),
        ("attack Győző Réka --dice five", "Type the faces like 3,9,5"),
        ("attack Győző Réka", "Győző rolls 3d10 here"),
        ("attack Győző Réka --dice 1,2,3 --roll", "only one of"),
        ("attack Győző Réka --total 31", "which 3d10 cannot make"),
        ("attack Győző Réka --dice 5,5 --force", "--reason"),
        ("attack Győző Réka --roll --dry-run", "never rolls"),
        (f"attack Győző Réka --dice {'1,' * 200}1", "at most 200 dice"),
        ("attack Gyozi Réka --roll", "Did you mean Győző"),
        ("attack Győző Győző --roll", "own opponent"),
        ("check Győző strength --total 9", "a total is not enough"),
        ("defend Réka --roll", "No roll is waiting"),
        ("character add Ida", "needs hp"),
        ("character add Ida hp 5", "KEY=VALUE"),
        ("character add Ida hp=5 strenght=2", "Did you mean strength"),
        ("character add GYŐZŐ hp=5", "already a character"),
        ("character add A\x1b[2JB hp=5", "printable"),
        ("character add Ida hp=5 melee=small", "kronika equip NAME melee=small"),
        ("equip Réka TÉK=3", "kronika character set NAME TÉK=3"),
        ("advance 3651", "from 1 to 3650"),
        ("advance 0", "from 1 to 3650"),
        ("wound Réka 1 --day 2", "has not come yet"),
        ("wound Réka 1 --day 0", "before the campaign began"),
        ("wound Réka 1 --day 99999999999999999999", "whole number"),
        (f"wound Réka 1 --note {'x' * 20_001}", "at most 20000"),
        ("audit 999", "no event #999"),
        ("log --kind atack", "Did you mean attack"),
        ("run missing.play", "no file missing.play"),
        ("run .", "cannot be read"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_names_its_cause(duel, line, says):
    assert says in duel.refused(line)["error"]


def test_a_refusal_goes_to_standard_error(duel):
    result = duel.run("attack Győző Réka --dice 5,5")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "wrong-pool" in result.stderr
    assert "--force" in result.stderr


@pytest.mark.parametrize("line", ["attack Győző", "staus", "status --nope", "fight"])
def test_wrong_usage_exits_with_2(duel, line):
    assert duel.run(line).exit_code == 2


def test_only_init_creates_a_journal(newcomer):
    assert "kronika init" in newcomer("status", code=1)["error"]
    assert list(newcomer.folder.iterdir()) == []


def test_a_misspelt_ruleset_key_creates_no_journal(newcomer):
    rules = newcomer.file("rules.toml", "[healing]\ndecay_evry_days = 3")
    error = newcomer(["init", "X", "--rules", rules], code=1)["error"]
    assert "Did you mean healing.decay_every_days" in error
    assert not Path(newcomer.db).exists()


@pytest.mark.parametrize("line", ["status", "init X"])
def test_a_file_that_is_no_journal_is_left_alone(newcomer, line):
    Path(newcomer.db).write_text("Name;HP\nGyőző;15\n" * 20, encoding="utf-8")
    before = Path(newcomer.db).read_bytes()
    assert "not a Krónika journal" in newcomer(line, code=1)["error"]
    assert Path(newcomer.db).read_bytes() == before


def test_another_programs_database_is_left_alone(newcomer):
    with closing(sqlite3.connect(newcomer.db)) as other:
        other.execute("CREATE TABLE recipes (name)")
    assert "not a Krónika journal" in newcomer("init X", code=1)["error"]


def test_a_folder_that_is_missing_is_named(newcomer):
    lost = GM(newcomer.folder, newcomer.folder / "nowhere" / "k.db")
    assert "cannot be written" in lost("init X", code=1)["error"]


def test_a_locked_journal_is_refused_after_a_wait(gm, monkeypatch):
    monkeypatch.setenv("KRONIKA_WAIT", "1")
    with closing(sqlite3.connect(gm.db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in gm.refused("advance")["error"]


def test_a_read_only_journal_can_be_read_and_not_written(gm):
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        # Root writes to any file, but SQLite heeds this byte of its header too.
        data = Path(gm.db).read_bytes()
        Path(gm.db).write_bytes(data[:18] + b"\x03" + data[19:])
    Path(gm.db).chmod(0o444)
    assert "read-only" in gm.refused("advance")["error"]
    assert gm("status")["day"] == 1


def test_several_campaigns_need_a_name(gm):
    gm("init Második --day 40")
    assert "Test, Második" in gm("status", code=1)["error"]
    assert gm("--campaign masodik status")["day"] == 40
    assert "never overwritten" in gm("init test", code=1)["error"]
