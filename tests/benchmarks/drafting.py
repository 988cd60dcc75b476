"""`python -m tests.benchmarks.drafting` measures `draft` alone."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.measuring import HEADING, best, kronika, row
from tests.benchmarks.threads import generate
from tests.gm import ROOT

SHORT, LONG = 100, 1000


def _right(db, rolls):
    command = [sys.executable, "cli.py", "--db", db, "draft", "--json"]
    lines = json.loads(subprocess.check_output(command, cwd=ROOT))["lines"]
    drafted = [(int(e["post"]), e["action"], e["who"], e["dice"]) for e in lines]
    return sum(each in drafted for each in rolls)


def drafts(folder):
    campaigns = {size: folder / f"thread-{size}.db" for size in (SHORT, LONG)}
    for size, db in campaigns.items():
        db.unlink(missing_ok=True)
        rolls = generate(db, size)
        # A quick draft counts only if it is right.
        right = _right(db, rolls)
        print(f"| `draft` of {size:,} posts: rolls read rightly | {right} of {len(rolls)} | | |")
    short, long = best(3, *(lambda db=db: kronika(db, "draft")[0] for db in campaigns.values()))
    row(f"`draft` of {SHORT} posts", short, target="2 s")
    row(f"`draft` of {LONG:,} posts, against {SHORT}", long, short, 10)


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        print(HEADING)
        drafts(Path(scratch))
