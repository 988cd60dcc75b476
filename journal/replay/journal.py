"""A campaign's events, decoded, with what has been struck or replaced."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeVar, cast

import msgspec
from attrs import frozen

from journal.errors import Refusal, see
from journal.replay import codec
from journal.replay.memory import Earlier, Gap, Kept, Memory, gap_to
from journal.replay.records import AMEND, RECORDS, Adoption, Init, Meta, Record, Told, Void
from journal.store.envelope import NO_META, Event
from rules import system
from rules.facts import Fact
from rules.tables import Rules
from rules.world import World

if TYPE_CHECKING:
    from journal.store.reader import Reader, State

Kind = TypeVar("Kind", bound=Record)
Result = TypeVar("Result")

RECORD_KINDS = {record.KIND: record for record in RECORDS}


@frozen
class Corrections:
    struck: dict[int, Event]
    """The live void of each event that has one."""
    amended: dict[int, Event]
    """The latest live amendment of each fact that has one."""

    @classmethod
    def of(cls, events: Iterable[Event]) -> "Corrections":
        """A correction is always younger than its target, so youngest first settles every chain."""
        settled = cls({}, {})
        for event in sorted(events, key=lambda each: -each.seq):
            if event.target is not None and event.seq not in settled.struck:
                chosen = settled.struck if event.kind == Void.KIND else settled.amended
                chosen.setdefault(event.target, event)
        return settled


class Journal:
    secrecy: object = None
    """The same for as long as the same is hidden. None where nothing is."""

    def __init__(
        self, reader: "Reader", memory: Memory | None = None, *, trusts_checkpoints: bool = True
    ) -> None:
        self.reader = reader
        self.memory = memory or Memory()
        self._gaps: dict[tuple[State, State], Gap | None] = {}
        self.trusts_checkpoints = trusts_checkpoints
        first = reader.event(1)
        if first is None or first.kind != Init.KIND:
            raise codec.damaged(1)
        self.first_day = first.day
        self.init = self.record(Init, first)
        if self.init.rules.get("system") not in system.names():
            raise codec.too_new(1)
        self.system = system.load(self.init.rules["system"])

    @property
    def whole(self) -> "Journal":
        """With nothing hidden."""
        return self

    def remembered(self, read: Callable[..., Result], *arguments: object) -> Result:
        """Read once, until another event is appended."""
        return self._recalled(read, arguments, lambda _: read(self, *arguments))

    def lasting(self, read: Callable[..., Result], kinds: Iterable[str], *about: object) -> Result:
        """Read once, until an event of these kinds is appended or corrected."""

        def renewed(kept: Kept | None) -> Result:
            gap = kept and self.gap_to(kept.state)
            return kept.result if kept and gap and not gap.touches(*kinds) else read(self, *about)

        return self._recalled((read, about), (), renewed)

    def carried(
        self,
        read: Callable[["Journal", Earlier[Result] | None], Result],
        *,
        either_way: bool = False,
    ) -> Result:
        """`read` may go on from its last result.

        Only with `either_way` can that be of a later state of the journal.
        """

        def go_on(kept: Kept | None) -> Result:
            is_usable = kept and (either_way or kept.state[0] <= self.reader.head)
            gap = self.gap_to(kept.state) if kept and is_usable else None
            return read(self, Earlier(kept.result, gap) if kept and gap else None)

        return self._recalled(read, (), go_on)

    def _recalled(
        self, what: object, terms: object, read: Callable[[Kept | None], Result]
    ) -> Result:
        key, terms, state = (what, self.secrecy is None), (terms, self.secrecy), self.reader.state
        kept = self.memory.kept.get(key)
        kept = kept if kept and kept.terms == terms else None
        if kept is None or kept.state != state:
            kept = self.memory.kept[key] = Kept(state, terms, read(kept))
        return cast(Result, kept.result)

    def gap_to(self, state: "State") -> Gap | None:
        gaps, key = self.whole._gaps, (state, self.reader.state)
        if key not in gaps:
            gaps[key] = gap_to(self.reader, state)
        return gaps[key]

    def at(self, head: int) -> "Journal":
        memory = self.memory if head >= self.reader.head else self.memory.at(head)
        return Journal(self.reader.at(head), memory, trusts_checkpoints=self.trusts_checkpoints)

    def event(self, seq: int) -> Event:
        event = self.reader.event(seq)
        if event is None:
            raise Refusal(
                "There is no event #{seq}: the journal runs from #1 to #{head}.",
                see("log"),
                seq=seq,
                head=self.reader.head,
            )
        return event

    def rules(self, seq: int, adopted: Init | Adoption) -> Rules:
        try:
            return self.system.build(adopted.rules)
        except msgspec.ValidationError:
            raise codec.damaged(seq) from None

    def first_world(self) -> World:
        return self.system.world(rules=self.rules(1, self.init), rules_seq=1, day=self.first_day)

    def record(self, kind: type[Kind], event: Event) -> Kind:
        return codec.decode(kind, event.seq, event.payload, event.version)

    def fact(self, event: Event, amendment: Event | None = None) -> Fact:
        source = amendment or event
        kind = self.system.verbs[event.kind].fact
        return codec.decode(kind, source.seq, source.payload, source.version)

    def content(self, event: Event) -> Fact | Record:
        """What any event says, as it was recorded."""
        if event.kind == AMEND and event.target is not None:
            return self.fact(self.event(event.target), event)
        if event.kind in self.system.verbs:
            return self.fact(event)
        if event.kind not in RECORD_KINDS:
            raise codec.too_new(event.seq)
        return self.record(RECORD_KINDS[event.kind], event)

    def root(self, event: Event) -> Event:
        """What a correction is about in the end. Any other event is its own root."""
        while event.target is not None:
            event = self.event(event.target)
        return event

    def subject(self, seq: int) -> Event:
        """A correction stands for its target, and what was told for its cause."""
        event = self.root(self.event(seq))
        return self.event(self.record(Told, event).cause) if event.kind == Told.KIND else event

    def current(self, seq: int) -> Fact | Record | None:
        """What an event says now, after any amendment."""
        event = self.reader.event(seq)
        return self.content(self.corrections([seq]).amended.get(seq, event)) if event else None

    def meta(self, event: Event) -> Meta:
        return Meta() if event.meta == NO_META else codec.decode(Meta, event.seq, event.meta)

    def texts(self, seqs: Iterable[int]) -> dict[tuple[int, str], str]:
        return {(text.seq, text.field): text.body for text in self.reader.texts(seqs)}

    def corrections(self, seqs: Iterable[int]) -> Corrections:
        found: dict[int, Event] = {}
        while aimed := [e for e in self.reader.aimed_at(seqs) if e.seq not in found]:
            found |= {event.seq: event for event in aimed}
            seqs = [event.seq for event in aimed]
        return Corrections.of(found.values())

    def live(
        self, kind: type[Kind], among: Iterable[Event] | None = None
    ) -> list[tuple[Event, Kind]]:
        """The records of one kind that stand, in the order recorded."""
        if among is None:
            return list(self.lasting(_live, (kind.KIND,), kind))
        events = [event for event in among if event.kind == kind.KIND]
        struck = {} if kind.PERMANENT else self.corrections(e.seq for e in events).struck
        return [(e, self.record(kind, e)) for e in events if e.seq not in struck]


def _live(journal: Journal, kind: type[Kind]) -> list[tuple[Event, Kind]]:
    return journal.live(kind, journal.reader.of_kind(kind.KIND))
