"""Disputes: opening one, laying out the whole case, and ruling on it."""

from collections.abc import Sequence
from typing import Any, Literal

import attrs
from attrs import frozen

from journal.audit.posts import agrees
from journal.campaign import amending, corrections
from journal.campaign.cast import Cast, cast_of
from journal.campaign.circumstances import Circumstances, prose
from journal.campaign.inquiry import Inquiry, inquire
from journal.campaign.ledger import Ledger
from journal.campaign.logbook import Entry, entries_of
from journal.campaign.notices import Uncorrected
from journal.errors import Refusal
from journal.replay import codec
from journal.replay.compare import Comparison, compare
from journal.replay.fold import Replay, suppose
from journal.replay.journal import Journal
from journal.replay.records import AMEND, Dispute, Ruling, Void
from rules import ruleset
from rules.dice import read_faces
from rules.facts import Dawn, Roll
from rules.typed import choose, event_number, label, spellings

_VERDICTS = spellings(upheld="helytadva jogos fondée acceptée", rejected="elutasítva rejetée")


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
    cast: Cast


@frozen
class Remedy:
    """A ruling that is open to the GM, and what it would do."""

    faces: tuple[int, ...] | None
    """None for voiding the event."""
    comparison: Comparison


@frozen
class Case:
    docket: Docket
    inquiry: Inquiry
    house_rules: tuple[tuple[str, Any, Any], ...]
    """Where the rules then in force differ from the game's default."""
    remedies: tuple[Remedy, ...]

    @property
    def cast(self) -> Cast:
        return self.inquiry.cast


def dockets(journal: Journal) -> list[Docket]:
    opened, ruled = journal.live(Dispute), journal.live(Ruling)
    entries = {
        e.event.seq: e for e in entries_of(journal, [event for event, _ in (*opened, *ruled)])
    }
    rulings = {ruling.dispute: entries[event.seq] for event, ruling in ruled}
    return [
        Docket(entries[event.seq], dispute, rulings.get(event.seq)) for event, dispute in opened
    ]


def listing(journal: Journal) -> Dockets:
    return Dockets(tuple(dockets(journal)), cast_of(journal, Replay(journal).run()))


def _docket(journal: Journal, id: int | str) -> Docket:
    number = event_number(id, "ID")
    for docket in dockets(journal):
        if docket.entry.event.seq == number:
            return docket
    raise Refusal("There is no dispute #{seq}. See: kronika dispute list", seq=number)


def open_dispute(
    ledger: Ledger, how: Circumstances, seq: int | str, claimant: str, claim: str
) -> None:
    event = ledger.journal.subject(event_number(seq))
    text = prose(claim)
    if text is None:
        raise Refusal('Say what is claimed: --claim "..."')
    own = attrs.evolve(how, secret=how.secret or event.audience == "gm")
    ledger.note(Dispute(event.seq, label(claimant)), own, texts={"claim": text})


def case_of(journal: Journal, id: int | str, dice: str | Sequence[int] | None = None) -> Case:
    docket = _docket(journal, id)
    inquiry = inquire(journal, docket.dispute.seq)
    examined = inquiry.examined.get(inquiry.seq)
    if examined is None:
        return Case(docket, inquiry, (), ())
    default = journal.system.build(journal.system.default())
    remedies = _remedies(journal, inquiry, dice) if docket.ruling is None else ()
    return Case(docket, inquiry, tuple(ruleset.differences(default, examined.rules)), remedies)


def _remedies(
    journal: Journal, inquiry: Inquiry, dice: str | Sequence[int] | None
) -> tuple[Remedy, ...]:
    deed = inquiry.examined[inquiry.seq].deed
    fact = deed.content
    if isinstance(fact, Dawn):
        return ()
    choices: dict[tuple[int, ...] | None, tuple[str, str]] = {
        None: (Void.KIND, codec.encode(Void()))
    }
    if isinstance(fact, Roll):
        filed = (roll for post in inquiry.posts for roll in post.rolls if deed.seq in roll.used_by)
        posted = [
            r for each in filed for r in (each.result.roll, *each.later) if not agrees(r, fact)
        ]
        throws = [roll.faces for roll in posted if roll.faces and max(roll.faces) <= fact.SIDES]
        bare = attrs.evolve(fact, total=None, count=None, sides=None, with_gear=False)
        for faces in [*throws, *([read_faces(dice, fact.SIDES)] if dice else [])]:
            choices[faces] = AMEND, codec.encode(attrs.evolve(bare, faces=faces))
    before = Replay(journal, since=deed.day).run()

    def outcome(kind: str, payload: str) -> Comparison:
        supposed = suppose(journal, kind, deed.day, payload, deed.seq)
        return compare(before, Replay(journal, since=deed.day, supposed=[supposed]).run())

    return tuple(Remedy(faces, outcome(*change)) for faces, change in choices.items())


def resolve(
    ledger: Ledger,
    how: Circumstances,
    id: int | str,
    verdict: str,
    void: bool = False,
    dice: str | Sequence[int] | None = None,
) -> None:
    how.need_reason()
    docket = _docket(ledger.journal, id)
    number, seq = docket.entry.event.seq, docket.dispute.seq
    if docket.ruling is not None:
        raise Refusal(
            "Dispute #{seq} is settled already. To open it again: kronika void {ruling}",
            seq=number,
            ruling=docket.ruling.event.seq,
        )
    if void and dice is not None:
        raise Refusal(
            "An event cannot be both voided and amended. Give only one of --void and --dice."
        )
    is_upheld = choose(verdict, ("upheld", "rejected"), _VERDICTS) == "upheld"
    if not is_upheld and (void or dice is not None):
        raise Refusal(
            "A rejected dispute leaves its event as it is. "
            "Leave out --void and --dice, or uphold the dispute."
        )
    word: Literal["upheld", "rejected"] = "upheld" if is_upheld else "rejected"
    own = attrs.evolve(how, secret=how.secret or docket.entry.event.audience == "gm")
    ledger.note(Ruling(number, word), own)
    if void:
        corrections.void(ledger, attrs.evolve(how, post=None), seq)
    elif dice is not None:
        amending.amend(ledger, attrs.evolve(how, post=None), seq, dice=dice)
    elif is_upheld and not _is_corrected(ledger.journal, seq, since=number):
        ledger.notices.append(Uncorrected(seq))
    ledger.result = case_of(ledger.journal, number)


def _is_corrected(journal: Journal, seq: int, since: int) -> bool:
    made = journal.corrections([seq])
    return seq in made.struck or (seq in made.amended and made.amended[seq].seq > since)
