"""Which ruleset is in force when."""

from typing import Any

from attrs import frozen

from journal.replay.journal import Journal
from journal.replay.records import Adoption, Init
from journal.store.envelope import Event
from rules import ruleset

Moment = tuple[int, int]
"""A day, and 0 for before its dawn or else the number of an event on it."""


@frozen
class Reign:
    event: Event
    record: Init | Adoption
    start: Moment


@frozen
class Alteration:
    key: str
    before: Any
    after: Any
    from_day: int


def start_of(event: Event, record: Init | Adoption) -> Moment:
    return event.day, event.seq if isinstance(record, Adoption) and record.start == "now" else 0


def reigns(journal: Journal, before: int | None = None) -> list[Reign]:
    """The rulesets that govern some part of the story, in story order.

    With `before`, as if no adoption had been recorded from that event on.
    """
    found = [Reign(journal.event(1), journal.init, (journal.first_day, 0))]
    for event, adoption in journal.live(Adoption):
        if before is not None and event.seq >= before:
            break
        start = start_of(event, adoption)
        found = [*(each for each in found if each.start < start), Reign(event, adoption, start)]
    return found


def alterations(journal: Journal, event: Event, adoption: Adoption) -> list[Alteration]:
    """What an adoption changes, on any day, in the earlier rulesets that still stand."""
    start, new = start_of(event, adoption), journal.rules(event.seq, adoption)
    timeline = reigns(journal, before=event.seq)
    ends = [*(reign.start for reign in timeline[1:]), None]
    found: dict[tuple[str, str], Alteration] = {}
    for reign, end in zip(timeline, ends, strict=True):
        if end is None or end > start:
            day = max(reign.start, start)[0]
            for key, was, now in ruleset.differences(
                journal.rules(reign.event.seq, reign.record), new
            ):
                found.setdefault((key, repr(was)), Alteration(key, was, now, day))
    return list(found.values())
