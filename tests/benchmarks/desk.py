"""The desk's pages and forms on a forum's journal, timed inside its process."""

import contextlib
import functools
import random
import sqlite3
import time

import flask

from journal.web.app import create_app
from journal.web.desk import Desk
from journal.web.warming import Warmer
from tests import threads
from tests.benchmarks.board import FORUM, HEROES, copy_of
from tests.benchmarks.measuring import best, seconds
from tests.web.tabs import upload, visit

TURNS = 5
HEADING = """| The desk | Usual | 10× | Ratio | First visit, at each size |
|---|---:|---:|---:|---|"""
PAGES = {
    "Today": "/",
    "the journal": "/journal",
    "a character": "/characters/2",
    "an event": "/events/{0.roll}",
    "a post": "/post?ref={0.post}",
    "a dispute": "/disputes/{0.dispute}",
    "a fight": "/fights/{0.fight}",
    "a draft": "/draft?thread={0.thread}",
    "the timeline": "/timeline",
    "the rules": "/rules",
    "the inbox": "/inbox",
    "the audit": "/audit",
    "luck": "/luck",
}
YES = "Yes, record it"


class Seat:
    """A GM at the desk. Each request is timed by itself."""

    def __init__(self, sample):
        self.sample, self.chance = sample, random.Random(1)
        app = create_app(Desk(db=str(sample.db), make_demo=None))
        self.warmer, self.client = Warmer(app), app.test_client()
        app.wsgi_app = functools.partial(self._timed, app.wsgi_app)
        self._laps = []

    def _timed(self, serve, request, respond):
        start = time.process_time()
        answer = serve(request, respond)
        self._laps.append((request["PATH_INFO"], time.process_time() - start))
        return answer

    def slowest(self, job, *paths):
        """At each of these addresses, so that a form counts with its preview."""
        self._laps.clear()
        job(self)
        return [max(lap for at, lap in self._laps if at == path) for path in paths]

    def look(self, page):
        address = page.format(self.sample)
        assert self.client.get(address).status_code == 200, address
        return self._laps[-1][1]

    def send(self, page, *buttons, **typed):
        tab = visit(self.client, page).press(buttons[0], **typed)
        for button in buttons[1:]:
            tab = tab.press(button)
        assert "done" in tab.answer.request.args, tab.text
        return tab

    def checks(self):
        """Nine posts of the thread that waits: their numbers, authors and texts."""
        state = self.sample.campaign.status()
        (cast,) = (each.cast for each in state.threads if each.name == self.sample.thread)
        for hero in [each for each in state.characters if each.id in cast] * 3:
            faces = [str(self.chance.randint(1, 10)) for _ in range(hero.sheet["strength"])]
            text = f"{hero.name} tries strength {len(faces)}d10: {', '.join(faces)}"
            yield next(self.sample.numbers), hero.player, text


def roll(seat):
    seat.send("/record/check", "Let Krónika roll", who="#3", attribute="strength")


def wound(seat):
    seat.send("/record/wound", "Declare a wound", who="#3", size="1")


def void(seat):
    seat.sample.write()
    seat.send(f"/events/{seat.sample.campaign.head}", "Void…", YES, reason="a slip")


def day(seat):
    seat.send("/", "Advance…", YES, days="1")


def pasted_post(seat):
    number, author, text = next(seat.checks())
    typed = {"post": f"x{number}", "author": author, "text": text}
    seat.send("/record/paste", "Paste a post", **typed)
    seat.send(f"/record/post-dismiss?posts=x{number}", "Dismiss", reason="a price")


def saved_page(seat):
    posts = [threads.Written(*each) for each in seat.checks()]
    page = threads.page(posts, FORUM, seat.sample.thread.removeprefix("T"))
    seat.send("/record/import", "Import saved pages", threads=upload(page, "page.html"))
    seat.send(f"/draft?thread={seat.sample.thread}", "Record the draft")


def pasted_page(seat):
    text = copy_of(seat.checks())
    seat.send("/record/paste", "Paste a post", YES, text=text, thread=seat.sample.thread)


def ruling(seat):
    seat.sample.write()
    claim = {"claimant": HEROES[0], "claim": "It was a slip."}
    dispute = seat.send(f"/events/{seat.sample.campaign.head}", "Open a dispute", **claim)
    verdict = {"verdict": "upheld", "void": "yes", "reason": "So it was."}
    seat.send(dispute.answer.request.path, "Give the ruling…", YES, **verdict)


def new_rules(start, seat):
    other = 7 - seat.sample.campaign.rules()["wounds"]["moderate"]["damage"]
    changes = {"start": start, "wounds.moderate.damage": str(other)}
    trial = visit(seat.client, "/rules").press("Compare", **changes)
    assert "done" in trial.press("Adopt these rules", reason="voted").answer.request.args


def _of_rules(when):
    return {
        f"comparing rules {when}": "/rules/try",
        "adopting them": "/record/rules-adopt",
        "their announcement": "/rules/announcement",
    }


JOBS = [
    (roll, {"a roll": "/record/check"}),
    (wound, {"a wound": "/record/wound"}),
    (void, {"a void": "/record/void"}),
    (saved_page, {"a saved page": "/record/import", "recording its draft": "/record/draft"}),
    (pasted_post, {"a pasted post": "/record/paste", "dismissing it": "/record/post-dismiss"}),
    (pasted_page, {"a pasted page": "/record/paste"}),
    (ruling, {"opening a dispute": "/record/dispute-open", "a ruling": "/record/dispute-resolve"}),
    (day, {"a day": "/record/advance"}),
    (functools.partial(new_rules, "now"), _of_rules("from now on")),
    (functools.partial(new_rules, "beginning"), _of_rules("from the beginning")),
]


def _bare_page(db):
    app = flask.Flask(__name__)
    latest = "SELECT seq, payload FROM events WHERE campaign = 1 ORDER BY seq DESC LIMIT 50"
    template = app.jinja_env.from_string("{% for row in rows %}<p>{{ row }}</p>{% endfor %}")

    @app.get("/")
    def show():
        with contextlib.closing(sqlite3.connect(db)) as connection:
            return template.render(rows=connection.execute(latest).fetchall())

    client = app.test_client()
    return lambda: seconds(lambda: client.get("/"))


def _row(name, usual, large, first=()):
    times = ", ".join(f"{each:.2f} s" for each in first)
    cells = name, f"{usual:.3f} s", f"{large:.3f} s", f"{large / usual:.2f}", times
    print("|", " | ".join(cells), "|", flush=True)


def _opened(sample):
    """With the seconds of its very first page, and of its work ahead."""
    seat = Seat(sample)
    first = seat.look("/")
    (worker,) = seat.warmer.threads.values()
    return seat, first, seconds(worker.join)


def desk(*samples):
    (bare,) = best(9, _bare_page(samples[0].db))
    print(f"\n{HEADING}\n| a bare Flask page with one query | {bare:.4f} s | | | |")
    seats, firsts, ahead = zip(*map(_opened, samples), strict=True)
    _row("the first page, with the day's backup", *firsts)
    _row("working ahead", *ahead)
    for name, page in PAGES.items():
        first = [seat.look(page) for seat in seats]
        looks = (lambda s=seat, p=page: s.sample.write() or s.look(p) for seat in seats)
        _row(name, *best(TURNS, *looks), first)
    for job, rows in JOBS:
        turns = [[seat.slowest(job, *rows.values()) for seat in seats] for _ in range(TURNS)]
        for number, name in enumerate(rows):
            _row(name, *(min(turn[size][number] for turn in turns) for size in (0, 1)))
