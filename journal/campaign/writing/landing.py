"""The day on which a roll from a forum thread lands."""

from collections.abc import Callable

from journal.audit.evidence import split_ref
from journal.campaign.reading import threads
from journal.campaign.writing.circumstances import Circumstances
from journal.campaign.writing.ledger import Ledger
from journal.campaign.writing.notices import Placement
from journal.replay.records import Thread
from rules.facts import Answer, Fact, Roll
from rules.typed import BadInput, loosely


def thread_for(ledger: Ledger, how: Circumstances, as_of_today: Callable[[], Fact]) -> str | None:
    """The thread that a roll is recorded in: the one that the GM named, or else its post's."""
    if how.post is None or (how.day, how.thread, how.after) != (None, None, None):
        return how.thread
    own = _thread_of(ledger, split_ref(how.post)[0])
    if own is None:
        return None
    try:
        thread = _late_enough(ledger, own, as_of_today())
    except BadInput:  # such as the answer to a roll that has lapsed since
        thread = own
    day = thread.day if thread else ledger.today.day
    ledger.notices.append(Placement(ledger.writer.head + 1, own, day))
    return thread.name if thread else None


def _thread_of(ledger: Ledger, ref: str) -> Thread | None:
    posts = ledger.evidence.candidates(ref)
    versions = reversed(posts[0].versions if len(posts) == 1 else [])
    found = (threads.thread_of_post(ledger.journal, ledger.today.day, v) for _, v in versions)
    return next(filter(None, found), None)


def _late_enough(ledger: Ledger, own: Thread, roll: Fact) -> Thread | None:
    """A roll cannot come before its people, its fight or what it answers. None for today."""
    today, needed = ledger.today, set(roll.people())
    if isinstance(roll, Roll) and roll.OF_THE_FIGHT and roll.who in today.characters:
        needed |= {today.fights[fight].latest for fight in today.characters[roll.who].fights}
    if isinstance(roll, Answer):
        needed.add(roll.against)
    last = max(ledger.journal.reader.events(needed), key=lambda e: (e.day, e.seq), default=None)
    if last is None or last.day <= own.day:
        return own
    name = ledger.journal.meta(last).thread or ""
    other = threads.threads_of(ledger.journal, today.day).get(loosely(name))
    return other if other and not other.closed and other.day >= last.day else None
