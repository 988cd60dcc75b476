"""The `eventsourcing` package's best path: its SQLite recorder, paged reads, a msgspec mapper.

It is given only the facts that stand, already in story order, so it has no corrections to apply.
"""

import itertools
import uuid

from eventsourcing.persistence import EventStore, Mapper, StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore

from journal.replay import codec
from journal.store.reader import PAGE
from rules.system import take_step

CAMPAIGN = uuid.UUID(int=1)


class FactMapper(Mapper):
    def __init__(self, system):
        self.readers = {k: (codec.decoder(v.fact), v.do) for k, v in system.verbs.items()}

    def to_domain_event(self, stored):
        decode, step = self.readers[stored.topic]
        # The version gives the order, and carries the event's own number in its low half.
        return stored.originator_version, step, decode(stored.state)


def fill(path, beats):
    recorder = SQLiteAggregateRecorder(SQLiteDatastore(str(path)))
    recorder.create_table()
    stored = (
        StoredEvent(CAMPAIGN, place << 32 | seq, fact.KIND, codec.encode(fact).encode())
        for place, (seq, _, fact) in enumerate(beats)
    )
    while page := list(itertools.islice(stored, PAGE)):
        recorder.insert_events(page)


def replay(path, system, world):
    store = EventStore(FactMapper(system), SQLiteAggregateRecorder(SQLiteDatastore(str(path))))
    version, last = 0, None
    while version != last:
        last = version
        for version, step, fact in store.get(CAMPAIGN, gt=last, limit=PAGE):
            take_step(world, version & 0xFFFFFFFF, step, fact)
    return world
