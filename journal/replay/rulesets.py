"""Which ruleset is in force when."""

from attrs import frozen

from journal.replay.journal import Journal
from journal.replay.records import Adoption, Init
from journal.store.envelope import Event

Moment = tuple[int, int]
"""A day, and 0 for before its dawn or else the number of an event on it."""


@frozen
class Reign:
    event: Event
    record: Init | Adoption
    start: Moment


def start_of(event: Event, record: Init | Adoption) -> Moment:
    return event.day, event.seq if isinstance(record, Adoption) and record.start == "now" else 0


def reigns(journal: Journal) -> list[Reign]:
    """The rulesets that govern some part of the story, in story order."""
    found = [Reign(journal.event(1), journal.init, (journal.first_day, 0))]
    for event, adoption in journal.live(Adoption):
        start = start_of(event, adoption)
        found = [*(each for each in found if each.start < start), Reign(event, adoption, start)]
    return found
