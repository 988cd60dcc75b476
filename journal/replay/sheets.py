"""What has been written on the characters' sheets, without a fold."""

from journal.replay.journal import Journal
from journal.store.envelope import Event
from rules.facts import AddCharacter, SetSheet

Written = list[tuple[Event, AddCharacter | SetSheet]]
_KINDS = AddCharacter.KIND, SetSheet.KIND


def sheets_of(journal: Journal) -> Written:
    """By day, as amended. A voided character is here too, since events still name them."""
    return journal.lasting(_written, _KINDS)


def _written(journal: Journal) -> Written:
    events = journal.reader.of_kind(*_KINDS)
    corrections = journal.corrections(event.seq for event in events)
    found: Written = []
    for event in sorted(events, key=lambda each: (each.day, each.seq)):
        fact = journal.fact(event, corrections.amended.get(event.seq))
        assert isinstance(fact, AddCharacter | SetSheet)
        if isinstance(fact, AddCharacter) or event.seq not in corrections.struck:
            found.append((event, fact))
    return found
