"""The running desk, and what one request sees of it."""

import collections
import contextlib
import functools
import re
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from attrs import define, field
from flask import current_app, g, request, session

from journal.campaign import Campaign
from journal.campaign.reading.overview import Status
from journal.campaign.reading.places import Place, Places, places_of
from journal.campaign.reading.view import View
from journal.campaign.roster.vocabulary import Vocabulary, vocabulary_of
from journal.errors import NoCampaign, Refusal
from journal.replay.fold import world_of
from journal.replay.public.journal import Withheld
from journal.replay.records import Redaction
from journal.reports import refusals
from journal.reports.formats import markup
from journal.reports.formats.document import Document, Line
from journal.reports.wording import languages
from journal.reports.wording.voice import Voice
from journal.web import memory
from rules import facts, system
from rules.actions import Verb
from rules.calendars import Dating
from rules.system import System
from rules.views import CharacterView

_MOST_KEPT = 200
_MOST_UPLOADS = 4
_MOST_CAMPAIGNS = 4


class Recent(collections.OrderedDict[str, Any]):
    """Forgets the oldest."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most

    def __setitem__(self, key: str, value: Any) -> None:
        super().__setitem__(key, value)
        if len(self) > self._most:
            self.popitem(last=False)


@define
class Recorded:
    """What a form came to."""

    campaign: str
    head: int
    mark: str
    address: str
    told: Document
    is_repeated: bool = False


@define(kw_only=True)
class Desk:
    db: str
    name: str | None = None
    language: str | None = None
    gm: str = ""
    logins: Path | None = None
    """With this file of passwords, every page needs a login."""
    hosts: frozenset[str] = frozenset()
    """The Host headers that it answers, beside the loopback's."""
    secure: bool = False
    make_demo: Callable[[str, str], str]
    """Plays a game's demo, in a language, into a throwaway journal, and gives its place."""
    receipts: Recent = field(factory=lambda: Recent(_MOST_KEPT))
    """What each form that was sent came to, so that sending it again records nothing."""
    started: Recent = field(factory=lambda: Recent(_MOST_KEPT))
    """Likewise, the name of the campaign that each form of the first page added."""
    uploads: Recent = field(factory=lambda: Recent(_MOST_UPLOADS))
    """A browser cannot fill a file field in again, so files wait here for the form's next try."""
    memories: Recent = field(factory=lambda: Recent(_MOST_CAMPAIGNS))
    sending: threading.Lock = field(factory=threading.Lock)


def desk() -> Desk:
    running: Desk = current_app.config["DESK"]
    return running


def campaigns_in(db: str) -> list[str]:
    try:
        return Campaign.names(db)
    except NoCampaign:
        return []


class Visit:
    """Reads each thing at most once in a request."""

    @functools.cached_property
    def db(self) -> str:
        return session.get("demo") or desk().db

    @functools.cached_property
    def names(self) -> list[str]:
        return campaigns_in(self.db)

    @functools.cached_property
    def campaign(self) -> Campaign:
        chosen = session.get("campaign")
        if chosen not in self.names:
            last = memory.recall().get("campaign")
            usual = last if last in self.names else next(iter(self.names), None)
            chosen = (None if "demo" in session else desk().name) or usual
        campaign = Campaign.open(self.db, chosen)
        key = f"{self.db} {campaign.identity}"
        campaign.memory = desk().memories[key] = desk().memories.get(key, campaign.memory)
        return campaign

    @functools.cached_property
    def status(self) -> Status:
        return self.campaign.status()

    @functools.cached_property
    def voice(self) -> Voice:
        return Voice(self.status.names)

    @property
    def game(self) -> System:
        return system.load(self.status.names.game)

    @property
    def own_verbs(self) -> list[Verb]:
        """The actions that are the game's own."""
        return [each for each in self.game.verbs.values() if each.fact.__module__ != facts.__name__]

    @functools.cached_property
    def places(self) -> Places:
        return self.view.read(lambda journal, _: places_of(journal, world_of(journal)))

    @functools.cached_property
    def vocabulary(self) -> Vocabulary:
        return self.view.read(vocabulary_of)

    @functools.cached_property
    def language(self) -> str:
        own = None
        with contextlib.suppress(Refusal):
            # The first page is about no one campaign, and has a choice of its own.
            is_chosen = request.blueprint == "start" and "language" in session
            own = self.campaign.language if self.names and not is_chosen else None
        return desk().language or own or session.get("language") or languages.of_the_system()

    @functools.cached_property
    def dating(self) -> Dating | None:
        with contextlib.suppress(Refusal):
            return self.campaign.dating if self.names else None
        return None

    @property
    def labels(self) -> Mapping[tuple[str, str], str]:
        with contextlib.suppress(Refusal):
            return self.campaign.labels if self.names else {}
        return {}

    @property
    def receipt(self) -> Recorded | None:
        """That of the form which led here, unless it may quote a text that has been erased."""
        done: Recorded | None = desk().receipts.get(request.args.get("done", ""))
        if done is None or done.campaign != self.campaign.identity:
            return None
        erasures = self.view.read(lambda journal, _: journal.live(Redaction))
        return None if erasures and erasures[-1][0].seq > done.head else done

    def home_of(self, character: CharacterView) -> Place:
        """Where a fact lands that is not to take them past their own day."""
        own = next((each for each in self.status.threads if each.name == character.thread), None)
        if own is None:
            return {}
        return {"thread": own.name} | ({} if own.day == character.day else {"day": character.day})

    def mark(self, seq: int) -> str:
        """An event's number and hash. A backup that is put back gives the numbers out again."""
        return f"{seq}:{self.view.read(lambda journal, _: journal.reader.hash_of(seq))}"

    def holds(self, mark: str | None) -> bool:
        """Whether the journal has that event. A program need send no mark."""
        seq = re.match(r"[0-9]{1,9}(?=:)", mark or "")
        return not mark or (seq is not None and self.mark(int(seq[0])) == mark)

    @functools.cached_property
    def seen(self) -> str:
        """The mark of the last event that this page shows."""
        return self.mark(self.status.seq)

    def check_campaign(self, identity: str | None) -> None:
        """Tabs share a session, so another one may have opened another campaign."""
        if identity != self.campaign.identity:
            raise Refusal(
                "This page belongs to another campaign than the one that is open now. "
                "Open its campaign again in another tab, then try again."
            )

    @property
    def gm(self) -> str:
        return str(session.get("gm", desk().gm or memory.recall().get("gm", "")))

    @functools.cached_property
    def view(self) -> View:
        return self.campaign.view("gm")

    def for_players(
        self, read: Callable[[View], Any], report: Callable[[Voice, Any], Document]
    ) -> dict[str, list[str]]:
        """A report of what the players may see, in each forum format."""
        try:
            seen = read(self.campaign.view("players"))
            document = report(Voice(seen.names), seen)
        except Withheld as withheld:
            document = [Line(refusals.message(withheld))]
        return markup.in_every_format(document)


def visit() -> Visit:
    current: Visit = g.setdefault("visit", Visit())
    return current


def number(name: str) -> int | None:
    """A whole number in the address, if one is there."""
    return request.args.get(name, type=lambda text: max(-(2**31), min(int(text), 2**31 - 1)))


def asked() -> Place:
    """The thread or the day in the page's address."""
    if thread := request.args.get("thread"):
        return {"thread": thread}
    day = asked_day()
    return {} if day is None else {"day": day}


def earlier(day: int) -> dict[str, int]:
    """For a template, whose header then says that the page is not today's."""
    return {"earlier": day} if day < visit().status.today else {}


def asked_day() -> int | None:
    typed = request.args.get("day", "").strip()
    if typed and visit().dating and number("day") is None:
        return visit().view.read(lambda _, day: day, day=typed)
    return number("day")


def local(address: str | None) -> str:
    """An address on this desk, so that a form cannot lead anywhere else."""
    if not address or not address.isprintable() or address.startswith(("//", "/\\")):
        return "/"
    return address if address.startswith("/") else "/"
