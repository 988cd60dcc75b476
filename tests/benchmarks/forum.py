"""`python -m tests.benchmarks.forum [FOLDER]` measures a forum's journal at two sizes.

The campaigns are kept in FOLDER for the next run.
"""

import contextlib
import gc
import itertools
import json
import os
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

from journal import Campaign
from tests.benchmarks.board import HEROES, address, copy_of, generate
from tests.benchmarks.desk import desk
from tests.benchmarks.measuring import HEADING, best, kronika, row

USUAL, LARGE = 5_000, 50_000
TURNS = 5
DICE = "Strength 3d10: 1, 2, 3 = 6"


def query(db, sql):
    with contextlib.closing(sqlite3.connect(db)) as connection:
        return connection.execute(sql).fetchall()


class Sample:
    """A copy of one campaign, and the latest of each thing in it."""

    def __init__(self, folder, posts):
        kept, self.db = folder / f"forum-{posts}.db", folder / f"forum-{posts}-used.db"
        if not kept.exists():
            generate(kept, posts)
        shutil.copy(kept, self.db)
        shutil.rmtree(f"{self.db}-backups", ignore_errors=True)
        # A write brings the checkpoints and the index up to this source code.
        self.campaign = Campaign.open(self.db)
        self.write()
        ((self.dispute, disputed),) = self.last("dispute", 1)
        self.roll, ((self.fight, _),) = disputed["seq"], self.last("fight-start", 1)
        ((self.today,),) = query(self.db, "SELECT max(day) FROM events")
        waiting = [post for _, post in self.last("post", 9)]
        self.thread, self.post = waiting[0]["filed"], int(waiting[0]["id"]) - 100
        self._unused = iter({post["id"]: seq for seq, post in self.last("post", 9)}.items())
        self.numbers = itertools.count(int(waiting[-1]["id"]) + 1)

    def last(self, kind, count):
        sql = f"SELECT seq, payload FROM events WHERE kind = '{kind}' ORDER BY seq DESC"
        return [(seq, json.loads(each)) for seq, each in query(self.db, f"{sql} LIMIT {count}")][
            ::-1
        ]

    def run(self, *words, **more):
        return kronika(self.db, *words, **more)[0]

    def paste(self):
        where = "--post", address(next(self.numbers)), "--thread", self.thread
        return self.run("paste", *where, "--author", "gm", text=DICE)

    def paste_page(self):
        text = copy_of((n, "gm", f"{n}. {DICE}") for n in itertools.islice(self.numbers, 10))
        return self.run("paste", "--thread", self.thread, text=text)

    def write(self):
        """As another GM would, so that the desk has something new to read."""
        self.campaign.record("check", who=HEROES[0], attribute="strength", roll=True)

    def record(self):
        post, seq = next(self._unused)
        ((body,),) = query(self.db, f"SELECT body FROM texts WHERE seq = {seq}")
        who, _, attribute, *_ = body.splitlines()[-1].split()
        return self.run("check", who, attribute, "--post", post, "--thread", self.thread)


COMMANDS = {
    "`status`": lambda s: s.run("status"),
    "`audit SEQ`": lambda s: s.run("audit", s.roll, may_fail=True),
    "`explain`": lambda s: s.run("explain", HEROES[0]),
    "`dispute show`": lambda s: s.run("dispute", "show", s.dispute),
    "`summary` of a week": lambda s: s.run("summary", "--since", s.today - 7),
    "`draft`": lambda s: s.run("draft", "--thread", s.thread),
    "a roll with `--post` and `--thread`": Sample.record,
    "`paste` of a post": Sample.paste,
    "`paste` of a page": Sample.paste_page,
}


def commands(usual, large):
    for name, work in COMMANDS.items():
        times = best(TURNS, *(lambda each=each, w=work: w(each) for each in (large, usual)))
        row(f"{name} at 10×, against usual", *times, 1.5)


def whole(folder, usual, large):
    for words in (["audit"], ["luck"], ["log", "--json"], ["publish"]):
        name, site = " ".join(words), [folder / "site"] * (words == ["publish"])
        (small, _), (taken, peak) = (
            kronika(each.db, *words, *site, may_fail=name == "audit") for each in (usual, large)
        )
        row(f"`{name}` at 10×, against usual", taken, small, 10)
        print(f"| `{name}` at 10×: peak memory | {peak:.0f} MB | | 150 MB |", flush=True)


def forum(folder):
    samples = Sample(folder, USUAL), Sample(folder, LARGE)
    commands(*samples)
    whole(folder, *samples)
    desk(Sample(folder, USUAL), Sample(folder, LARGE))


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    gc.set_threshold(200_000)  # as the program does
    with tempfile.TemporaryDirectory() as scratch:
        chosen = Path(sys.argv[1] if sys.argv[1:] else scratch).absolute()
        chosen.mkdir(exist_ok=True)
        print(HEADING)
        forum(chosen)
