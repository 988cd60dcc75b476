"""One command: any number of actions, recorded whole or not at all."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import frozen

from journal.audit.evidence import Evidence
from journal.audit.findings import settle
from journal.audit.forum import ForumAudit
from journal.campaign import (
    accepting,
    arguments,
    circumstances,
    corrections,
    disputes,
    importing,
    recording,
    redacting,
    rule_changes,
    settings,
    threads,
)
from journal.campaign.cast import Cast, cast_of
from journal.campaign.ledger import Ledger
from journal.campaign.refusals import NeedsConsent, Peril, Question, refusing
from journal.campaign.standing import warnings_for
from journal.errors import Refusal
from journal.replay.compare import Difference, Fate
from journal.replay.deeds import Deed
from journal.replay.records import Thread, Void
from rules.facts import Dawn, Fact
from rules.findings import Due, Finding
from rules.forecast import Forecast
from rules.typed import fold
from rules.views import CharacterView, character_view

_ACTIONS: dict[str, Callable[..., None]] = {
    "advance": recording.advance,
    "void": corrections.void,
    "amend": corrections.amend,
    "undo": corrections.undo,
    "accept": accepting.accept,
    "thread-set": threads.set_thread,
    "thread-close": threads.close_thread,
    "rules-adopt": rule_changes.adopt,
    "language": settings.set_language,
    "import": importing.import_files,
    "paste": importing.paste,
    "redact": redacting.redact,
    "dispute-open": disputes.open_dispute,
    "dispute-resolve": disputes.resolve,
}
MOST_TOLD = 200
"""A command with more deeds than this is summed up, not told one by one."""
ALONE = frozenset({"undo", "import", "paste", "redact"})
"""`undo` goes by whole commands, and passes over evidence, so none of these can be part of one."""


@frozen(kw_only=True)
class Receipt:
    """What a command recorded, and what that did."""

    seq: int
    """The number of its last fact."""
    day: int
    """The day on which that fact takes effect."""
    today: int
    outcome: Mapping[str, Any]
    findings: tuple[Finding, ...]
    actions: int
    events: range
    deeds: tuple[Deed, ...]
    struck: Mapping[int, Deed]
    """What each of its voids is aimed at, in the end."""
    characters: Mapping[int, CharacterView]
    """Those whom its deeds touch, as they stand today."""
    differences: tuple[Difference, ...] | None
    """What it changed for today by rewriting the past; None where it did not."""
    fates: tuple[Fate, ...]
    due: tuple[Due, ...]
    warnings: tuple[Forecast, ...]
    result: Any
    cast: Cast
    dry_run: bool
    left_behind: Thread | None
    """The thread of a fight that this carries on, where that stands on an earlier day."""
    other_gm: str | None
    """Whose command a dry run of `undo` would take back."""


class Command:
    def __init__(self, ledger: Ledger, defaults: Mapping[str, Any]) -> None:
        self.ledger = ledger
        """For this package only."""
        self._defaults = defaults
        self._actions: list[str] = []
        self._failed = False
        self.receipt: Receipt
        """There once the `with` block has ended."""

    def record(self, action: str, /, **given: Any) -> int:
        """Do one action, and give the number of its last fact."""
        self._refuse_after_failure()
        self._failed = True
        if self._actions and (alone := ALONE & {self._actions[0], action}):
            raise Refusal("{action} must be a command of its own.", action=min(alone))
        with refusing():
            stated = {key: value for key, value in given.items() if value is not None}
            how, own = circumstances.split({**self._defaults, **stated})
            self._do(action, how, own)
        self._actions.append(action)
        self._failed = False
        return self.ledger.deeds[-1].seq if self.ledger.deeds else self.ledger.writer.head

    def _do(self, action: str, how: circumstances.Circumstances, own: dict[str, Any]) -> None:
        action = "advance" if action == Dawn.KIND else action
        if action not in _ACTIONS:
            recording.record_fact(self.ledger, how, action, own)
            return
        if action != "amend":
            arguments.check(action, own, arguments.parameters(_ACTIONS[action], 2))
        _ACTIONS[action](self.ledger, how, **own)

    def _refuse_after_failure(self) -> None:
        # A refused step may have moved the world half way.
        if self._failed:
            raise Refusal("A step of this command was refused, so none of it is recorded.")

    def close(self, dry_run: bool) -> None:
        self._refuse_after_failure()
        ledger = self.ledger
        if ledger.pools:
            ledger.findings += _forum_findings(ledger)
        struck = _struck(ledger)
        cast = cast_of(
            ledger.journal, ledger.today, (d.content for d in (*ledger.deeds, *struck.values()))
        )
        perils = tuple(_peril(ledger, fate) for fate, ask in ledger.fates.values() if ask)
        question = Question(perils, tuple(ledger.unnamed_keys), ledger.other_gm)
        if question != Question() and not dry_run:
            raise NeedsConsent(question, cast, ledger.writer.batch - 1)
        self.receipt = _receipt(ledger, cast, struck, len(self._actions), dry_run)


def _forum_findings(ledger: Ledger) -> list[Finding]:
    audit = ForumAudit(ledger.journal, Evidence(ledger.journal), ledger.today, ledger.pools)
    return [finding for finding in audit.findings() if finding.seq in ledger.pools]


def _peril(ledger: Ledger, fate: Fate) -> Peril:
    kind = ledger.journal.event(fate.seq).kind
    care = next(iter(ledger.today.rules.care), None)
    changes = (c for deed in ledger.deeds if deed.target is None for c in deed.changes)
    is_wounded = any(c.who == fate.who and c.hp < 0 and c.rule != "decay" for c in changes)
    return Peril(fate, kind, fate.seq < ledger.writer.batch, is_wounded, care)


def _receipt(
    ledger: Ledger, cast: Cast, struck: dict[int, Deed], actions: int, dry_run: bool
) -> Receipt:
    world, deeds = ledger.today, tuple(ledger.deeds)
    facts = [deed for deed in deeds if isinstance(deed.content, Fact)]
    last = (facts or deeds)[-1] if deeds else None
    touched = {change.who for deed in deeds for change in deed.changes}
    touched |= {deed.target or deed.seq for deed in facts} | set(ledger.differences or ())
    touched |= {who for d in facts if isinstance(d.content, Fact) for who in d.content.people()}
    if any(isinstance(deed.content, Dawn) for deed in facts):
        touched |= world.wounded
    is_cut = len(deeds) == ledger.deeds.maxlen
    present = [who for who in world.characters if who in touched or is_cut]
    differences = None
    if ledger.differences is not None:
        differences = tuple(d for d in ledger.differences.values() if d.before != d.after)
    return Receipt(
        seq=last.seq if last else ledger.writer.head,
        day=last.day if last else world.day,
        today=world.day,
        outcome=last.outcome if last else {},
        findings=tuple(settle(ledger.journal, {f.key: f for f in ledger.findings}.values())),
        actions=actions,
        events=range(ledger.writer.batch, ledger.writer.head + 1),
        deeds=deeds,
        struck=struck,
        characters={who: character_view(world, world.characters[who]) for who in present},
        differences=differences,
        fates=tuple(fate for fate, _ in ledger.fates.values()),
        due=tuple(ledger.system.due(world)),
        warnings=warnings_for(world, present),
        result=ledger.result,
        cast=cast,
        dry_run=dry_run,
        left_behind=_left_behind(ledger),
        other_gm=ledger.other_gm,
    )


def _left_behind(ledger: Ledger) -> Thread | None:
    journal, today = ledger.journal, ledger.today.day
    name = ledger.follows and journal.meta(journal.event(ledger.follows)).thread
    thread = threads.threads_of(journal, today).get(fold(name)) if name else None
    return thread if thread and thread.day < today and not thread.closed else None


def _struck(ledger: Ledger) -> dict[int, Deed]:
    journal = ledger.journal
    aims = {deed.seq: deed.target for deed in ledger.deeds if isinstance(deed.content, Void)}
    events = {event.seq: event for event in journal.reader.events(filter(None, aims.values()))}
    found = {}
    for seq, target in aims.items():
        event = events[target or 0]
        while event.kind == Void.KIND and event.target is not None:
            event = journal.event(event.target)
        # A long undo is only summed up, and needs no amendments looked up.
        content = journal.standing(event.seq) if len(aims) < MOST_TOLD else None
        content = content or journal.content(event)
        found[seq] = Deed(event.seq, event.day, content, target=event.target)
    return found
