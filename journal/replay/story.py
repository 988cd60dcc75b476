"""Story order, which is defined here and nowhere else.

Days follow each other. A day opens with the rules adopted from its dawn, then the dawn, then its
events as recorded. An event with an anchor comes straight after it; several after one anchor go in
the order recorded, each followed by its own. A struck event keeps its place, for those anchored
to it, and an amended one keeps its place and its number.

Corrections, anchored events, dawns and adoptions are few and are read first. The rest streams.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from journal.replay import codec
from journal.replay.journal import RECORD_KINDS, Corrections, Journal
from journal.replay.records import AMEND, Adoption, Told
from journal.store.envelope import Event
from rules import steps
from rules.actions import Step
from rules.facts import Dawn

Beat = tuple[int, Step, Any]
"""An event's number, its step, and the fact to give that step."""

PLACE = 0
"""The number of the beat that marks where a new fact would stand."""


class Story:
    def __init__(self, journal: Journal, from_day: int, supposed: Sequence[Event] = ()) -> None:
        """`supposed` are voids, amendments and adoptions that are not in the journal."""
        self._journal = journal
        self.from_day = from_day
        reader = journal.reader
        displaced = reader.displaced(from_day)
        self.corrections = Corrections.of([*displaced, *supposed])
        struck = self.corrections.struck

        self.dawns: dict[int, list[int]] = defaultdict(list)
        """The live dawns of each day. Recording sees to it that there is just one."""
        for seq, day in reader.days_of(Dawn.KIND, from_day):
            if seq not in struck:
                self.dawns[day].append(seq)
        self.today = max([journal.first_day, from_day - 1, *self.dawns])

        self._followers: dict[int, list[Event | None]] = defaultdict(list)
        self._elsewhere = {seq for seqs in self.dawns.values() for seq in seqs}
        for event in displaced:
            if event.after is not None:
                self._followers[event.after].append(event)
                self._elsewhere.add(event.seq)

        self._at_dawn: dict[int, list[Beat]] = defaultdict(list)
        self._in_day: dict[int, Beat] = {}
        self._at_dusk: dict[int, list[Beat]] = defaultdict(list)
        for event in [*reader.of_kind(Adoption.KIND, from_day=from_day), *supposed]:
            if event.kind == Adoption.KIND and event.seq not in struck:
                self._place_adoption(event)

    def _place_adoption(self, event: Event) -> None:
        adoption = self._journal.record(Adoption, event)
        beat = event.seq, steps.adopt, self._journal.rules(event.seq, adoption)
        if adoption.start != "now":
            # Latest first, so that the one it replaces never touches the world.
            self._at_dawn[event.day].insert(0, beat)
        elif event.seq <= self._journal.reader.head:
            self._in_day[event.seq] = beat
        else:
            self._at_dusk[event.day].append(beat)

    def mark_place(self, anchor: int) -> None:
        self._followers[anchor].append(None)

    def beats(self, to_day: int, at_dusk: Callable[[], None] | None = None) -> Iterator[Beat]:
        """`at_dusk` is called between two days, once the earlier one has been folded."""
        corrections, verbs = self.corrections, self._journal.system.verbs
        special = {*corrections.struck, *corrections.amended, *self._followers}
        special |= {*self._elsewhere, *self._in_day}
        readers = {kind: (codec.decoder(verb.fact), verb.do) for kind, verb in verbs.items()}
        today, usual = None, codec.VERSION
        for page in self._journal.reader.story(self.from_day, to_day, Told.KIND):
            for seq, day, kind, version, payload in page:
                if day != today:
                    yield from self._turn(today, day, at_dusk)
                    today = day
                if seq in special or version != usual or kind not in readers:
                    is_idle = kind in RECORD_KINDS and version == usual and seq not in special
                    if not (is_idle or seq in self._elsewhere):
                        yield from self._beat(seq, kind, version, payload)
                        yield from self._following(seq)
                    continue
                decode, step = readers[kind]
                try:
                    fact = decode(payload)
                except (ValueError, TypeError):
                    fact = codec.decode(verbs[kind].fact, seq, payload)
                yield seq, step, fact
        yield from self._at_dusk.get(to_day, ())

    def _turn(
        self, ending: int | None, day: int, at_dusk: Callable[[], None] | None
    ) -> Iterator[Beat]:
        if ending is not None and at_dusk is not None:
            at_dusk()
        yield from self._at_dawn.get(day, ())
        for seq in self.dawns.get(day, ()):
            yield seq, steps.dawn, Dawn()
            yield from self._following(seq)

    def _beat(self, seq: int, kind: str, version: int, payload: str) -> Iterator[Beat]:
        verb = self._journal.system.verbs.get(kind)
        if verb is None:
            if (kind not in RECORD_KINDS and kind != AMEND) or version != codec.VERSION:
                raise codec.too_new(seq)
            if seq in self._in_day:
                yield self._in_day[seq]
        elif seq not in self.corrections.struck:
            if amendment := self.corrections.amended.get(seq):
                version, payload = amendment.version, amendment.payload
            yield seq, verb.do, codec.decode(verb.fact, seq, payload, version)

    def _following(self, anchor: int) -> Iterator[Beat]:
        waiting = self._followers.get(anchor, [])[::-1]
        while waiting:
            event = waiting.pop()
            if event is None:
                yield PLACE, lambda world, fact: None, None
            else:
                yield from self._beat(event.seq, event.kind, event.version, event.payload)
                waiting += self._followers.get(event.seq, [])[::-1]
