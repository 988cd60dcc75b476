"""`python -m tests.benchmarks.casts` measures what threads with casts add to a command."""

import shutil
import tempfile
from pathlib import Path

from journal import Campaign
from tests.benchmarks.generate import generate
from tests.benchmarks.measuring import HEADING, best, kronika, row

EVENTS, THREADS, LAG, EACH = 10_000, 8, 60, 3


def prepared(folder):
    """Twins, with and without casts. Each thread has three players who play nowhere else."""
    plain, joined = folder / "no-casts.db", folder / "casts.db"
    plain.unlink(missing_ok=True)
    generate(plain, EVENTS)
    campaign = Campaign.open(plain)
    today = campaign.status().day
    with campaign.command() as command:
        for n in range(THREADS):
            command.record("thread-set", name=f"T{n}", day=today - LAG * (THREADS - n) // THREADS)
            command.record("character-add", name=f"P{n}", like="C1", count=EACH, thread=f"T{n}")
    shutil.copy(plain, joined)
    with Campaign.open(joined).command() as command:
        for n in range(THREADS):
            members = [f"P{n} {each + 1}" for each in range(EACH)]
            command.record("thread-join", name=f"T{n}", members=members)
            command.record("wound", who=members[0], size=1, thread=f"T{n}")
            command.record("fight-start", name=f"T{n}", members=members, thread=f"T{n}")
    return joined, plain


def casts(folder):
    twins = prepared(folder)
    check = ["check", "P0 2", "strength", "--roll"]
    for name, words in {
        "`status`": ["status"],
        "a roll today": ["check", "C1", "strength", "--roll"],
        "a roll in the slowest thread": [*check, "--thread", "T0"],
        "a roll in the fastest thread": ["check", "P7 2", *check[2:], "--thread", "T7"],
    }.items():
        times = best(7, *(lambda db=db, w=words: kronika(db, *w)[0] for db in twins))
        row(f"{name} with {THREADS} casts, against none", *times, 1.5)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(HEADING)
        casts(Path(scratch))
