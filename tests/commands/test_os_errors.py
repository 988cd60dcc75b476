"""Whatever the operating system refuses is one line, and exit 1."""

import os
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux")

LONG = "x" * 300


def fails_in_one_line(process):
    said = process.communicate()[1]
    assert (process.returncode, len(said.splitlines())) == (1, 1), said


@pytest.mark.parametrize("line", ["log", "log --json", "--help", "log --help", "verify", "demo"])
def test_a_full_disk(gm, line):
    with Path("/dev/full").open("w") as full:
        fails_in_one_line(gm.spawn(*line.split(), stdout=full))


def test_a_broken_pipe_takes_nothing_back(gm):
    reader, writer = os.pipe()
    os.close(reader)
    fails_in_one_line(gm.spawn("advance", 500, stdout=writer))
    fails_in_one_line(gm.spawn("log", stdout=writer))
    os.close(writer)
    assert gm("status")["day"] == 501


def test_a_closed_output(gm):
    fails_in_one_line(gm.spawn("log", preexec_fn=lambda: os.close(1)))


@pytest.mark.parametrize(
    "line",
    [
        "export {}",
        "export kronika.db/b.jsonl",
        "restore {}",
        "publish {}",
        "run {}",
        "import {}",
        "log --csv {}",
        "character import {}",
        "character import --template {}.xlsx",
        "rules try {} --from-now",
        "init Other --rules {}",
        "login Anna --logins {}",
        "--db {} status",
        "--db {} init Other",
    ],
)
def test_a_name_that_no_file_can_have(gm, line):
    said = gm.refused(line.format(LONG), stdin="a long enough password\n")["error"]
    assert len(said.splitlines()) == 1


def test_the_longest_name_that_a_file_can_have(gm):
    gm(["export", "x" * 255])
