"""The list of disputes."""

from collections.abc import Container

from attrs import frozen

from journal.campaign.names import Names, names_of
from journal.campaign.reading.logbook import Entry, entries_of
from journal.errors import Refusal, see
from journal.replay.fold import world_of
from journal.replay.journal import Journal
from journal.replay.records import Dispute, Ruling
from rules.typed import event_number


@frozen
class Docket:
    entry: Entry
    dispute: Dispute
    ruling: Entry | None

    @property
    def verdict(self) -> str | None:
        return (
            self.ruling.content.verdict
            if self.ruling and isinstance(self.ruling.content, Ruling)
            else None
        )


@frozen
class Dockets:
    listed: tuple[Docket, ...]
    names: Names


def dockets(journal: Journal, among: Container[int] | None = None) -> list[Docket]:
    opened = [each for each in journal.live(Dispute) if among is None or each[0].seq in among]
    ruled = [each for each in journal.live(Ruling) if among is None or each[1].dispute in among]
    entries = {
        e.event.seq: e for e in entries_of(journal, [event for event, _ in (*opened, *ruled)])
    }
    rulings = {ruling.dispute: entries[event.seq] for event, ruling in ruled}
    return [
        Docket(entries[event.seq], dispute, rulings.get(event.seq)) for event, dispute in opened
    ]


def unsettled(journal: Journal) -> list[Docket]:
    ruled = {ruling.dispute for _, ruling in journal.live(Ruling)}
    return dockets(journal, {event.seq for event, _ in journal.live(Dispute)} - ruled)


def listing(journal: Journal) -> Dockets:
    return Dockets(tuple(dockets(journal)), names_of(journal, world_of(journal)))


def docket_of(journal: Journal, id: int | str) -> Docket:
    number = event_number(id, "ID")
    if found := dockets(journal, [number]):
        return found[0]
    if 0 < number <= journal.reader.head:
        journal.event(number)  # it may be withheld
    raise Refusal("There is no dispute #{seq}.", see("dispute-list"), seq=number)
