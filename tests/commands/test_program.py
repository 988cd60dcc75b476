"""The program as a whole, in a process of its own where that matters."""

import os
import subprocess
import sys
import zipfile

import pytest

from tests.gm import ROOT


def test_help_loads_neither_sqlalchemy_nor_alembic(newcomer):
    process = newcomer.spawn("--help", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    help_text, imports = process.communicate()
    assert "advance" in help_text
    assert "journal.campaign" in imports
    assert "sqlalchemy" not in imports
    assert "alembic" not in imports


def test_a_journal_that_is_up_to_date_opens_without_alembic(gm):
    process = gm.spawn("status", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert "alembic" not in process.communicate()[1]
    assert process.returncode == 0


def test_the_demo_shows_the_three_jobs_and_leaves_nothing(newcomer):
    text = newcomer.text("demo")
    for sign in (
        "4 days pass",
        "threw 7 dice where 6d10 were due",
        "wounds.severe.margin",
        "kronika init",
    ):
        assert sign in text
    assert list(newcomer.folder.iterdir()) == []


@pytest.mark.parametrize(
    ("encoding", "row"), [("cp1252", "Gyozo #####..... 5/10"), ("cp852", "Győző █████░░░░░ 5/10")]
)
def test_a_windows_code_page_gets_the_nearest_letters(gm, encoding, row):
    gm.play("character add Győző hp=10\nwound Győző 5")
    settings = {**os.environ, "PYTHONIOENCODING": encoding}
    assert row in " ".join(
        gm.spawn("status", env=settings, encoding=encoding).communicate()[0].split()
    )


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "day"), [("y\n", 2), ("\n", 1)])
def test_on_a_terminal_a_death_at_dawn_is_asked_about(gm, answer, day):
    gm.play("character add Réka hp=15\nwound Réka mortal")
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer.encode())
    asked = gm.spawn("advance", stdin=terminal).communicate()[1]
    os.close(keyboard)
    os.close(terminal)
    assert "Réka would die on day 2" in asked
    assert "kronika treat Réka bandage" in asked
    assert gm("status")["day"] == day


def test_the_wheel_runs_outside_the_checkout_with_its_migrations(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert not (tmp_path / "site" / "alembic").exists()
    # Python puts the current folder first, ahead of any editable install.
    demo = [sys.executable, "-m", "journal", "demo"]
    result = subprocess.run(demo, cwd=tmp_path / "site", capture_output=True, encoding="utf-8")
    assert "Your turn" in result.stdout, result.stderr
