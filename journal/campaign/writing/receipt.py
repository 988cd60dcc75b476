"""What a command recorded, and what that did."""

from collections.abc import Mapping
from typing import Any

from attrs import field, frozen

from journal.audit.findings import settle
from journal.campaign.names import Names
from journal.campaign.reading import threads
from journal.campaign.reading.overview import warnings_for
from journal.campaign.refusals import Peril
from journal.campaign.writing.adopting import kept_keys
from journal.campaign.writing.ledger import Ledger
from journal.campaign.writing.notices import Notice
from journal.replay.compare import Difference, Fate
from journal.replay.records import Adoption, Thread, Void
from journal.replay.watching import WatchedStep
from rules.facts import AddCharacter, Dawn, Fact
from rules.findings import Due, Finding
from rules.forecast import Forecast
from rules.threads import due_anywhere
from rules.typed import loosely
from rules.views import CharacterView, character_view

MOST_TOLD = 200
"""A command with more steps than this is summed up, not told one by one."""


@frozen(kw_only=True)
class Receipt:
    seq: int
    """The number of its last fact."""
    day: int
    """The day on which that fact takes effect."""
    today: int
    actions: int
    events: range
    names: Names
    dry_run: bool
    outcome: Mapping[str, Any] = field(factory=dict)
    findings: tuple[Finding, ...] = ()
    steps: tuple[WatchedStep, ...] = ()
    struck: Mapping[int, WatchedStep] = field(factory=dict)
    """What each of its voids is aimed at, in the end."""
    characters: Mapping[int, CharacterView] = field(factory=dict)
    """Those whom its steps touch, as they stand today."""
    differences: tuple[Difference, ...] | None = None
    """What it changed for today by rewriting the past; None where it did not."""
    fates: tuple[Fate, ...] = ()
    perils: tuple[Peril, ...] = ()
    """The same, with what would have saved them."""
    due: tuple[Due, ...] = ()
    warnings: tuple[Forecast, ...] = ()
    result: Any = None
    left_behind: Thread | None = None
    """The thread of a fight that this carries on, where that stands on an earlier day."""
    other_gm: str | None = None
    """Whose command a dry run of `undo` would take back."""
    notices: tuple[Notice, ...] = ()
    to_erase: tuple[str, ...] = ()
    """The texts that a dry run of `redact` would erase. A real one's receipt holds none."""


def receipt_of(
    ledger: Ledger, names: Names, struck: dict[int, WatchedStep], actions: int, dry_run: bool
) -> Receipt:
    world, steps = ledger.today, tuple(ledger.steps)
    facts = [step for step in steps if isinstance(step.content, Fact)]
    last = (facts or steps)[-1] if steps else None
    # A new character is known by their own number, not by that of their gear.
    if actions == 1 and ledger.result is None:
        last = next((each for each in facts[::-1] if isinstance(each.content, AddCharacter)), last)
    touched = {change.who for step in steps for change in step.changes}
    touched |= {step.target or step.seq for step in facts} | set(ledger.differences or ())
    touched |= {who for d in facts if isinstance(d.content, Fact) for who in d.content.people()}
    if any(isinstance(step.content, Dawn) for step in facts):
        touched |= world.wounded | world.affected
    is_cut = len(steps) == ledger.steps.maxlen
    present = [who for who in world.characters if who in touched or is_cut]
    differences = None
    if ledger.differences is not None:
        differences = tuple(d for d in ledger.differences.values() if d.before != d.after)
    adoptions = {aim.seq for aim in struck.values() if isinstance(aim.content, Adoption)}
    return Receipt(
        seq=last.seq if last else ledger.writer.head,
        day=last.day if last else world.day,
        today=world.day,
        outcome=last.outcome if last else {},
        findings=tuple(settle(ledger.journal, {f.key: f for f in ledger.findings}.values())),
        actions=actions,
        events=range(ledger.writer.batch, ledger.writer.head + 1),
        steps=steps,
        struck=struck,
        characters={who: character_view(world, world.characters[who]) for who in present},
        differences=differences,
        fates=tuple(fate for fate, _ in ledger.fates.values()),
        due=tuple(due_anywhere(world, ledger.system.due)),
        warnings=warnings_for(world, present),
        result=ledger.result,
        names=names,
        dry_run=dry_run,
        left_behind=_left_behind(ledger),
        other_gm=ledger.other_gm,
        notices=(*ledger.notices, *kept_keys(ledger.journal, adoptions)),
        to_erase=tuple(dict.fromkeys(ledger.erased)) if dry_run else (),
    )


def _left_behind(ledger: Ledger) -> Thread | None:
    journal, today = ledger.journal, ledger.today.day
    name = ledger.follows and journal.meta(journal.event(ledger.follows)).thread
    thread = threads.threads_of(journal, today).get(loosely(name)) if name else None
    return thread if thread and thread.day < today and not thread.closed else None


def struck_by(ledger: Ledger) -> dict[int, WatchedStep]:
    """What each void is aimed at in the end, by the void's number."""
    journal = ledger.journal
    aims = {step.seq: step.target for step in ledger.steps if isinstance(step.content, Void)}
    events = {event.seq: event for event in journal.reader.events(filter(None, aims.values()))}
    found = {}
    for seq, target in aims.items():
        event = events[target or 0]
        while event.kind == Void.KIND and event.target is not None:
            event = journal.event(event.target)
        # A long undo is only summed up, and needs no amendments looked up.
        content = journal.current(event.seq) if len(aims) < MOST_TOLD else None
        content = content or journal.content(event)
        found[seq] = WatchedStep(event.seq, event.day, content, target=event.target)
    return found
