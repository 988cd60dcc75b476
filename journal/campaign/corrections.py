"""Voiding, amending and undoing."""

import itertools
from collections.abc import Mapping
from typing import Any

import attrs

from journal.audit.evidence import split_ref
from journal.campaign import arguments, recording
from journal.campaign.circumstances import Circumstances, event_number
from journal.campaign.citing import cite
from journal.campaign.ledger import Ledger
from journal.campaign.throws import Throw
from journal.errors import Refusal
from journal.replay.deeds import Deed, watch
from journal.replay.fold import Replay
from journal.replay.journal import RECORD_KINDS, Journal
from journal.replay.records import AMEND, Adoption, Citation, Told, Void
from journal.replay.story import Story
from journal.store.envelope import Event
from rules.facts import Dawn, Fact, Roll
from rules.scene import Scene
from rules.system import Verb


def _is_permanent(event: Event) -> bool:
    return event.kind in RECORD_KINDS and RECORD_KINDS[event.kind].PERMANENT


def _is_evidence(event: Event) -> bool:
    return _is_permanent(event) or (
        event.kind in RECORD_KINDS and RECORD_KINDS[event.kind].EVIDENCE
    )


def _correctable(journal: Journal, seq: object) -> Event:
    event = journal.event(event_number(seq))
    if _is_permanent(event):
        raise Refusal(
            "Event #{seq} ({kind}) is part of the record and cannot be corrected. To change the "
            "rules, use: kronika rules adopt. To erase a text, use: kronika redact",
            seq=event.seq,
            kind=event.kind,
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
            "Event #{seq} is voided already. To restore it: kronika void {void}",
            seq=event.seq,
            void=struck.seq,
        )
    return event


def _like(target: Event, how: Circumstances) -> Circumstances:
    """A correction of a secret is secret."""
    return attrs.evolve(how, secret=how.secret or target.audience == "gm", thread=None)


def void(ledger: Ledger, how: Circumstances, seq: int | str) -> None:
    how.need_reason()
    event = _correctable(ledger.journal, seq)
    how.keep_place(event.day)
    _strike(ledger, how, [event])


def _strike(
    ledger: Ledger, how: Circumstances, events: list[Event], undoes: int | None = None
) -> None:
    head = ledger.writer.head
    since = min(ledger.today.day, *(event.day for event in events))
    for event in events:
        seq = ledger.append(Void(), event.day, _like(event, how), target=event.seq, undoes=undoes)
        ledger.deeds.append(Deed(seq, event.day, Void(), target=event.seq))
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
    batch = _latest_batch(ledger.journal)
    first = batch[-1]
    how.keep_place(first.day)
    others = {event.recorded_by for event in batch} - {""}
    if others and not how.yes and {each.casefold() for each in others} != {how.by.casefold()}:
        ledger.other_gm = ", ".join(sorted(others))
    # A correction within the batch falls with its target; voiding it too would restore that.
    own = [e for e in batch if e.kind != Told.KIND and (e.target or 0) < first.batch]
    _strike(ledger, how, own, undoes=first.batch)


def _latest_batch(journal: Journal) -> list[Event]:
    """The latest command that is not yet undone, last event first."""
    undone = set()
    events = itertools.chain.from_iterable(journal.reader.scan(backwards=True))
    for number, group in itertools.groupby(events, lambda event: event.batch):
        if number in undone:
            continue
        batch = list(group)
        if undoes := journal.meta(batch[0]).undoes:
            undone.add(undoes)
        elif not any(map(_is_evidence, batch)):
            return batch
    raise Refusal("There is nothing left to undo. See: kronika log")


def amend(ledger: Ledger, how: Circumstances, seq: int | str, **changes: Any) -> None:
    how.need_reason()
    journal, head = ledger.journal, ledger.writer.head
    event = _amendable(journal, seq)
    how.keep_place(event.day)
    verb = ledger.system.verbs[event.kind]
    replay = Replay(journal, day=event.day, since=event.day)
    beat = replay.run_to(event.seq)
    assert beat is not None
    scene = ledger.system.scene(replay.world, ledger.today)
    scene.amending = event.seq
    current = replay.story.corrections.amended.get(event.seq, event)
    cited = journal.meta(current).post
    throw = Throw.take(changes) if isinstance(beat[2], Roll) else Throw()
    fact, own = _rebuilt(ledger, scene, verb, beat[2], changes), _like(current, how)
    if isinstance(fact, Roll):
        fact, own = _with_new_dice(ledger, scene, verb, fact, beat[2], throw, own, cited)
    if fact == beat[2] and how.post is None and how.note is None and not how.secret:
        raise Refusal("That would leave event #{seq} as it is. Say what changes.", seq=event.seq)
    deed = watch(replay.world, event.seq, verb.step, fact)
    own = own if own.post else attrs.evolve(own, citation=cited)
    number = ledger.append(fact, event.day, own, kind=AMEND, target=event.seq)
    new = {finding.key for finding in ledger.rewrite(head, event.day, how).findings}
    ledger.judge((finding for finding in deed.findings if finding.key in new), own)
    ledger.deeds.append(attrs.evolve(deed, seq=number, target=event.seq))


def _amendable(journal: Journal, seq: object) -> Event:
    event = journal.event(event_number(seq))
    event = _correctable(journal, event.target if event.kind == AMEND else event.seq)
    if event.kind not in journal.system.verbs or event.kind == Dawn.KIND:
        raise Refusal(
            "Event #{seq} ({kind}) has nothing to amend. Void it, and record it anew.",
            seq=event.seq,
            kind=event.kind,
        )
    return event


def _rebuilt(ledger: Ledger, scene: Scene, verb: Verb, old: Fact, changes: dict[str, Any]) -> Fact:
    """The old fact built again with some arguments changed."""
    given = {name: getattr(old, name) for name in arguments.parameters(verb.build)}
    tables = [name for name, value in given.items() if isinstance(value, Mapping)]
    if "pairs" in changes and tables:
        changes[tables[0]] = changes.pop("pairs")
    for name, value in changes.items():
        given[name] = (
            {k: v for k, v in {**given[name], **value}.items() if v != ""}
            if name in tables
            else value
        )
        # An empty value takes away what is optional.
        if (
            value == ""
            and name != "player"
            and not arguments.parameters(verb.build).get(name, True)
        ):
            del given[name]
    return recording.build(ledger, scene, verb, given)


def _with_new_dice(
    ledger: Ledger,
    scene: Scene,
    verb: Verb,
    fact: Roll,
    old: Roll,
    throw: Throw,
    how: Circumstances,
    cited: Citation | None,
) -> tuple[Roll, Circumstances]:
    """The dice stay, unless others are typed or a post that has some is named."""
    post = ledger.evidence.find(split_ref(how.post)[0]) if how.post else None
    if throw.given and not how.post and cited:
        how = attrs.evolve(how, post=cited.post or cited.ref)
        fact, how = cite(ledger, scene, verb, fact, throw, how)
        assert how.citation is not None
        return fact, attrs.evolve(how, citation=attrs.evolve(how.citation, ref=cited.ref))
    if throw.given or (post and post.rolls):
        return cite(ledger, scene, verb, fact, throw, how)
    kept = attrs.evolve(fact, faces=old.faces, total=old.total, source=old.source)
    was_due, is_due = (verb.dice_due(scene.world, each).get("faces") for each in (old, kept))
    # A dodge that becomes no defence at all has no dice to keep.
    has_none = was_due and is_due and was_due.count and not is_due.terms
    aims = {(each.people(), getattr(each, "against", None)) for each in (fact, old)}
    return fact if has_none and len(aims) == 1 else kept, how
