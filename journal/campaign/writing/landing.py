"""The day on which a fact lands where the GM has named none."""

from collections.abc import Callable

import attrs

from journal.audit.evidence import split_ref
from journal.campaign.reading import threads
from journal.campaign.reading.places import places_of
from journal.campaign.writing.circumstances import Circumstances
from journal.campaign.writing.ledger import Ledger
from journal.campaign.writing.notices import Placement
from journal.errors import Refusal
from journal.replay.records import Thread
from rules.actions import Verb
from rules.facts import Answer, Fact, Roll
from rules.parameters import Values
from rules.typed import loosely
from rules.verbs import WHO


def placed(ledger: Ledger, how: Circumstances, verb: Verb, given: Values) -> Circumstances:
    """With the place that follows from a roll's post or its fight, unless the GM named one."""
    if (how.day, how.thread, how.after) != (None, None, None):
        return how
    own = how.post and issubclass(verb.fact, Roll) and _thread_of(ledger, split_ref(how.post)[0])
    if own:
        return attrs.evolve(
            how, thread=_in_thread(ledger, own, lambda: verb.build(ledger.scene, given))
        )
    if how.in_fight and "who" in given:
        who = WHO.read(ledger.scene, given["who"])
        return attrs.evolve(how, **places_of(ledger.journal, ledger.today).fighters.get(who, {}))
    return how


def _in_thread(ledger: Ledger, own: Thread, as_of_today: Callable[[], Fact]) -> str | None:
    try:
        thread = _late_enough(ledger, own, as_of_today())
    except Refusal:  # such as the answer to a roll that has lapsed since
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
