"""What may be corrected; voiding and undoing."""

import itertools

import attrs

from journal.campaign.reading.logbook import restored_by
from journal.campaign.writing.circumstances import GROUNDS, SEQ, Circumstances
from journal.campaign.writing.ledger import Ledger
from journal.campaign.writing.notices import PassedOver
from journal.errors import Advice, Refusal, see
from journal.replay.journal import RECORD_KINDS, Journal
from journal.replay.records import Adoption, Init, Told, Void
from journal.replay.story import Story
from journal.replay.watching import WatchedStep
from journal.store.envelope import Event
from rules.actions import Action


def _is_permanent(event: Event) -> bool:
    return event.kind in RECORD_KINDS and RECORD_KINDS[event.kind].PERMANENT


def _is_evidence(event: Event) -> bool:
    return _is_permanent(event) or (
        event.kind in RECORD_KINDS and RECORD_KINDS[event.kind].EVIDENCE
    )


def correctable(journal: Journal, seq: int) -> Event:
    event = journal.event(seq)
    if _is_permanent(event):
        ways = [Advice("To change the rules, use:", "rules-adopt")] * (event.kind == Init.KIND)
        raise Refusal(
            "Event #{seq} is part of the record and cannot be corrected.",
            *ways,
            Advice("To erase a text, use:", "redact", seq=event.seq),
            seq=event.seq,
        )
    if event.kind == Told.KIND:
        raise Refusal(
            "Event #{seq} only records what the players were told. Correct its cause, #{cause}.",
            seq=event.seq,
            cause=journal.record(Told, event).cause,
        )
    struck = journal.corrections([event.seq]).struck.get(event.seq)
    if struck:
        raise Refusal(
            "Event #{seq} is voided already.",
            Advice("To restore it:", "void", seq=struck.seq),
            seq=event.seq,
        )
    return event


def as_secret_as(target: Event, how: Circumstances) -> Circumstances:
    """A correction of a secret is secret."""
    return attrs.evolve(how, secret=how.secret or target.audience == "gm", thread=None)


def void(ledger: Ledger, how: Circumstances, seq: int) -> None:
    event = correctable(ledger.journal, seq)
    how.keep_place(event.day)
    _strike(ledger, how, [event])


def _strike(
    ledger: Ledger, how: Circumstances, events: list[Event], undoes: int | None = None
) -> None:
    head = ledger.writer.head
    since = min(ledger.today.day, *(event.day for event in events))
    for event in events:
        seq = ledger.append(
            Void(), event.day, as_secret_as(event, how), target=event.seq, undoes=undoes
        )
        is_back = event.kind == Void.KIND and not restored_by(ledger.journal, event)
        ledger.steps.append(WatchedStep(seq, event.day, Void(), target=event.seq, restores=is_back))
    _check_calendar(ledger.journal, since)
    ledger.rewrite(head, since, how)


def _check_calendar(journal: Journal, since: int) -> None:
    """Each day has one dawn, and nothing lies on a day that has none."""
    story = Story(journal, since)
    for day in range(max(since, journal.first_day + 1), story.today + 1):
        if len(story.dawns[day]) > 1:
            raise Refusal("Day {day} has passed again since, and cannot pass twice.", day=day)
        if not story.dawns[day]:
            raise Refusal(
                "Day {day} would be missing from the calendar. Days are voided from the latest "
                "back, and restored from the earliest on.",
                day=day,
            )
    for seq, day, kind, *_ in itertools.chain.from_iterable(journal.reader.story(story.today + 1)):
        in_story = kind in journal.system.verbs or kind == Adoption.KIND
        if in_story and seq not in story.corrections.struck:
            raise Refusal(
                "Event #{seq} would lie on day {day}, which would not have come. "
                "Void that event first, or restore the day first.",
                seq=seq,
                day=day,
            )


def undo(ledger: Ledger, how: Circumstances) -> None:
    batch = _latest_batch(ledger)
    first = batch[-1]
    how.keep_place(first.day)
    others = {event.recorded_by for event in batch} - {""}
    if others and not how.yes and {each.casefold() for each in others} != {how.by.casefold()}:
        ledger.other_gm = ", ".join(sorted(others))
    # A correction within the batch falls with its target; voiding it too would restore that.
    own = [e for e in batch if e.kind != Told.KIND and (e.target or 0) < first.batch]
    _strike(ledger, how, own, undoes=first.batch)


def _latest_batch(ledger: Ledger) -> list[Event]:
    """The latest command that is not yet undone, last event first."""
    journal, undone = ledger.journal, set()
    events = itertools.chain.from_iterable(journal.reader.scan(backwards=True))
    for number, group in itertools.groupby(events, lambda event: event.batch):
        if number in undone:
            continue
        batch = list(group)
        if undoes := journal.meta(batch[0]).undoes:
            undone.add(undoes)
        elif not any(map(_is_evidence, batch)):
            return batch
        elif not ledger.notices:
            ledger.notices.append(PassedOver(batch[0].seq))
    raise Refusal("There is nothing left to undo.", see("log"))


ACTIONS = [
    Action(
        "void",
        void,
        "Void",
        "Strike an event from the story. Voiding a void restores it.",
        'void 12 --reason "posted in the wrong thread"',
        [SEQ],
        shared=[GROUNDS],
        has_place=True,
        previews=True,
    ),
    Action(
        "undo",
        undo,
        "Undo the last command",
        "Take back the last command. Repeat it to go further back.",
        "undo",
        previews=True,
        has_place=True,
        is_alone=True,
    ),
]
