"""Working ahead between requests, so that no page is slow for being the first of its kind."""

import contextlib
import importlib
import threading
from collections.abc import Callable

from flask import Flask, g, request_started, request_tearing_down, session

from journal import progress
from journal.campaign import Campaign
from journal.campaign.posts.drafts import draft
from journal.campaign.posts.scripts import last_posts
from journal.campaign.reading.view import View
from journal.errors import Refusal
from journal.replay.journal import Journal

_SLOW_TO_IMPORT = (
    "icepool",
    "chardet",
    "journal.campaign.actions",
    "journal.campaign.posts.twins",
    "journal.forum.readers",
    "journal.forum.copied",
    "journal.forum.grammars",
    "journal.store.screened",
)
_SECONDS_FOR_THE_FIRST_PAGE = 1
_LONGEST_PAUSE = 0.5
"""In seconds. The request may be waiting for a lock that the paused reading holds."""


def _draft_a_post(journal: Journal, _: int | None) -> None:
    """That learns the table's words."""
    for thread, last in list(last_posts(journal).items())[-1:]:
        draft(journal, thread=thread, first=last)


def _explain_someone(view: View) -> None:
    """That folds everyone's recent days."""
    for each in [c for c in view.status().characters if c.condition != "dead"][:1]:
        view.explain(each.id, recent=True)


_CARRIED: tuple[Callable[[View], object], ...] = (_explain_someone, View.audit, View.luck)
"""The readings that the desk carries on from their last result."""


class Warmer:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._turn = threading.Condition()
        self._serving: set[int] = set()
        self.threads: dict[str, threading.Thread] = {}
        """By the campaign that each reads."""
        request_started.connect(self._give_way, app, weak=False)
        request_tearing_down.connect(self._go_on, app, weak=False)

    def _give_way(self, _: Flask, **__: object) -> None:
        """It says so before it waits, or the next import could take the turn again."""
        self._serving.add(threading.get_ident())
        with self._turn:
            pass

    def _go_on(self, _: Flask, **__: object) -> None:
        campaign = vars(g.visit).get("campaign") if "visit" in g else None
        with self._turn:
            self._serving.discard(threading.get_ident())
            self._turn.notify_all()
            # A demo is small, and Windows could not delete its file while it is being read.
            if campaign and "demo" not in session and campaign.identity not in self.threads:
                timer = threading.Timer(_SECONDS_FOR_THE_FIRST_PAGE, self._warm, [campaign])
                timer.daemon, self.threads[campaign.identity] = True, timer
                timer.start()

    def _pause(self, *_: int) -> None:
        with self._turn:
            self._turn.wait_for(lambda: not self._serving, _LONGEST_PAUSE)

    def _warm(self, campaign: Campaign) -> None:
        templates = self._app.jinja_env
        for load, names in (
            (importlib.import_module, _SLOW_TO_IMPORT),
            (templates.get_template, templates.list_templates()),
        ):
            for name in names:
                # Two threads that import one package can fail, so here requests wait their turn.
                with self._turn:
                    self._turn.wait_for(lambda: not self._serving)
                    load(name)
        progress.watcher.set(self._pause)
        with contextlib.suppress(Refusal):  # the page itself will say why
            campaign.view("gm").read(_draft_a_post)
            campaign.view("gm").inbox(slice(0))
            for read in _CARRIED:
                for view in (campaign.view("gm"), campaign.view("players")):
                    self._pause()
                    read(view)
