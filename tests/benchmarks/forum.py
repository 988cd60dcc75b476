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

import flask

from journal import Campaign
from journal.web.app import create_app
from journal.web.desk import Desk
from tests import threads
from tests.benchmarks.board import FORUM, HEROES, address, generate
from tests.benchmarks.measuring import HEADING, best, kronika, row, seconds
from tests.web.tabs import Tab, upload, visit

USUAL, LARGE = 5_000, 50_000
TURNS = 5
DICE = "Strength 3d10: 1, 2, 3 = 6"
DESK_HEADING = """| The desk | Usual | 10× | Ratio | First visit, at each size |
|---|---:|---:|---:|---|"""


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
        # A write brings the checkpoints and the index up to this source code.
        self._other = Campaign.open(self.db)
        self.write()
        ((self.dispute, disputed),) = self.last("dispute", 1)
        self.roll = disputed["seq"]
        ((self.today,),) = query(self.db, "SELECT max(day) FROM events")
        waiting = [post for _, post in self.last("post", 9)]
        self.thread, self.post = waiting[0]["filed"], int(waiting[0]["id"]) - 100
        self._unused = iter({post["id"]: seq for seq, post in self.last("post", 9)}.items())
        self._numbers = itertools.count(10 * posts)

    def last(self, kind, count):
        sql = f"SELECT seq, payload FROM events WHERE kind = '{kind}' ORDER BY seq DESC"
        return [(seq, json.loads(each)) for seq, each in query(self.db, f"{sql} LIMIT {count}")][
            ::-1
        ]

    def run(self, *words, **more):
        return kronika(self.db, *words, **more)[0]

    def paste(self):
        where = "--post", address(next(self._numbers)), "--thread", self.thread
        return self.run("paste", *where, "--author", "gm", text=DICE)

    def pasted(self):
        where = {"post": address(next(self._numbers)), "thread": self.thread}
        return where | {"author": "gm", "text": DICE}

    def page(self):
        """Ten new posts of the thread that waits."""
        posts = [threads.Written(next(self._numbers), "gm", DICE) for _ in range(10)]
        self.saved = (post.id for post in posts)
        return upload(threads.page(posts, FORUM, self.thread.removeprefix("T")), "page.html")

    def write(self):
        """As another GM would, so that the desk has something new to read."""
        self._other.record("check", who=HEROES[0], attribute="strength", roll=True)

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
    "`paste`": Sample.paste,
}
PAGES = {
    "Today": "/",
    "the journal": "/journal",
    "a character": "/characters/2",
    "an event": "/events/{0.roll}",
    "a post": "/post?ref={0.post}",
    "a dispute": "/disputes/{0.dispute}",
    "a draft": "/draft?thread={0.thread}",
    "the timeline": "/timeline",
    "the rules": "/rules",
}
WHOLE_PAGES = {"the inbox": "/inbox", "the audit": "/audit", "luck": "/luck"}
ACTIONS = {
    "a roll": lambda s: ("check", {"who": HEROES[1], "attribute": "strength", "roll": "1"}),
    "a pasted post": lambda s: ("paste", s.pasted()),
    "a saved page": lambda s: ("import", {"threads": s.page()}),
    "a dismissal": lambda s: ("post-dismiss", {"posts": next(s.saved), "reason": "a price"}),
    "a wound": lambda s: ("wound", {"who": HEROES[1], "size": "1"}),
    "a void": lambda s: ("void", {"seq": Campaign.open(s.db).head, "reason": "a slip"}),
    "a day": lambda s: ("advance", {"days": "1"}),
}


def commands(usual, large):
    for name, work in COMMANDS.items():
        times = best(TURNS, *(lambda each=each, w=work: w(each) for each in (large, usual)))
        row(f"{name} at 10×, against usual", *times, 1.5)


def _asking(app, path):
    client = app.test_client()

    def ask():
        assert client.get(path).status_code == 200, path

    return lambda: seconds(ask)


def _bare_page(db):
    app = flask.Flask(__name__)
    latest = "SELECT seq, payload FROM events WHERE campaign = 1 ORDER BY seq DESC LIMIT 50"
    template = app.jinja_env.from_string("{% for row in rows %}<p>{{ row }}</p>{% endfor %}")
    app.get("/")(lambda: template.render(rows=query(db, latest)))
    return _asking(app, "/")


def _after_a_write(sample, ask):
    return lambda: sample.write() or ask()


def _sending(app, sample, form):
    """Only the form's own answer is timed: the page that it leads to has its row."""
    client = app.test_client()

    def send():
        action, typed = form(sample)
        hidden = visit(client, f"/record/{action}").html.css('main [type="hidden"]')
        sent = {each.attributes["name"]: each.attributes["value"] for each in hidden} | typed

        def post():
            answer = client.post(f"/record/{action}", data=sent)
            assert answer.status_code == 303, Tab(client, answer).text

        return seconds(post)

    return send


def pages(usual, large):
    (bare,) = best(9, _bare_page(usual.db))
    print(f"\n{DESK_HEADING}\n| a bare Flask page with one query | {bare:.4f} s | | | |")
    desks = {each: create_app(Desk(db=str(each.db), make_demo=None)) for each in (usual, large)}
    for name, path in (PAGES | WHOLE_PAGES).items():
        asks = {each: _asking(desk, path.format(each)) for each, desk in desks.items()}
        first = [ask() for ask in asks.values()]
        times = best(TURNS, *itertools.starmap(_after_a_write, asks.items()))
        _desk_row(name, *times, f"{first[0]:.2f} s, {first[1]:.2f} s")
    for name, form in ACTIONS.items():
        sends = (_sending(desk, each, form) for each, desk in desks.items())
        _desk_row(f"sending {name}", *best(TURNS, *sends), "")


def _desk_row(name, usual, large, first):
    cells = name, f"{usual:.3f} s", f"{large:.3f} s", f"{large / usual:.2f}", first
    print("|", " | ".join(cells), "|", flush=True)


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
    pages(*samples)


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    gc.set_threshold(200_000)  # as the program does
    with tempfile.TemporaryDirectory() as scratch:
        chosen = Path(sys.argv[1] if sys.argv[1:] else scratch).absolute()
        chosen.mkdir(exist_ok=True)
        print(HEADING)
        forum(chosen)
