"""Fetching the open threads from their addresses, and keeping what is new in them.

The fetching comes first, and holds no lock: a slow forum must not keep other GMs waiting.
"""

import datetime
from collections.abc import Iterator, Sequence
from typing import Any

import attrs
from attrs import frozen

from journal import progress
from journal.campaign.posts import importing
from journal.campaign.posts.saved_files import forum_of, with_guesses, zone_of
from journal.campaign.reading.threads import threads_of
from journal.campaign.writing.circumstances import Circumstances
from journal.campaign.writing.ledger import Ledger
from journal.campaign.writing.parameters import READER
from journal.campaign.writing.threads import still_open
from journal.errors import Advice, Refusal
from journal.forum.posts import Notice, Page
from journal.replay.fold import world_of
from journal.replay.journal import Journal
from journal.replay.records import Forum, Thread
from rules.actions import Action
from rules.parameters import Label, Parameter, Several

_THREADS = Several("threads", "Thread", "[THREAD...]", each=Label)


@frozen
class Plan:
    threads: Sequence[Thread]
    forum: Forum
    language: str
    notices: Sequence[Notice]


@frozen
class Fetched:
    pages: Sequence[tuple[Page, str]]
    """Each with the name of its thread."""
    failures: Sequence[importing.Failure]
    notices: Sequence[Notice]


def plan(journal: Journal, given: dict[str, Any]) -> Plan:
    today = world_of(journal)
    names = _THREADS.take(journal.system.scene(today), given.get("threads")) or ()
    named = [still_open(journal, today.day, name) for name in names if name]
    every = [each for each in threads_of(journal, today.day).values() if not each.closed]
    chosen = list(dict.fromkeys(named)) or [each for each in every if each.url]
    if not chosen:
        raise Refusal(
            "No open thread has an address, so there is nothing to fetch.",
            Advice("Give it one:", "thread-set", url="https://..."),
        )
    skipped = [
        Notice("The thread {name} has no address, and was not checked.", name=each.name)
        for each in every
        if not (named or each.url)
    ]
    return Plan(chosen, forum_of(journal), given.get("language") or "en", skipped)


def fetch(planned: Plan) -> Fetched:
    from journal.forum import fetching  # the HTTP library is slow to import

    pages: list[tuple[Page, str]] = []
    failures = []
    busy: dict[object, Refusal] = {}
    for done, thread in enumerate(planned.threads):
        progress.report(done, len(planned.threads))
        before, site = len(pages), None
        try:
            if not thread.url:
                raise Refusal("It has no address.")
            address = thread.url.strip() if "://" in thread.url else f"https://{thread.url.strip()}"
            if (site := fetching.site_of(address)) in busy:
                raise busy[site]
            known = with_guesses(planned.forum, (page for page, _ in pages))
            for page in _pages_at(address, known, planned.language):
                pages.append((page, thread.name))
        except Refusal as refusal:
            if isinstance(refusal, fetching.Busy):
                busy[site] = refusal
            failures.append(importing.Failure(thread.name, refusal, len(pages) > before))
    return Fetched(pages, failures, planned.notices)


def _pages_at(address: str, known: Forum, language: str) -> Iterator[Page]:
    from journal.forum import following, readers

    def read(data: bytes, address: str) -> list[Page]:
        nonlocal known
        pages = readers.read_pages(
            data,
            address,
            settings=known.settings,
            saved_at=datetime.datetime.now(datetime.UTC),
            zone=zone_of(known),
            language=language,
            address=address,
        )
        known = with_guesses(known, pages)
        return pages

    return following.pages_at(address, read)


def sync(
    ledger: Ledger, how: Circumstances, fetched: object = None, wary: bool = False, **_: object
) -> None:
    if not isinstance(fetched, Fetched):
        raise Refusal("{action} must be a command of its own.", action="sync")
    done = importing.keep(ledger, how, fetched.pages, forum_of(ledger.journal), wary=wary)
    notices = (*done.notices, *fetched.notices)
    ledger.result = attrs.evolve(done, notices=notices, failures=tuple(fetched.failures))


ACTIONS = [
    Action(
        "sync",
        sync,
        "Check for new posts",
        "Fetch each open thread from its address, and keep the posts that are new or edited.",
        "sync harbour",
        [_THREADS, READER, importing.WARY, Parameter("fetched")],
        is_alone=True,
    )
]
