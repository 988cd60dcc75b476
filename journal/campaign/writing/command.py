"""One command: any number of actions, recorded whole or not at all."""

from collections.abc import Callable, Mapping
from typing import Any

from journal.audit.evidence import Evidence
from journal.audit.forum import ForumAudit
from journal.campaign.names import names_of
from journal.campaign.posts import disputes, importing
from journal.campaign.reading.view import Audience
from journal.campaign.refusals import NeedsConsent, Peril, Question, refusing
from journal.campaign.roster.importing import import_roster
from journal.campaign.writing import (
    accepting,
    adopting,
    amending,
    arguments,
    circumstances,
    corrections,
    languages,
    recording,
    redacting,
    threads,
)
from journal.campaign.writing.announcing import for_players
from journal.campaign.writing.ledger import Ledger
from journal.campaign.writing.receipt import Receipt, receipt_of, struck_by
from journal.errors import Refusal
from journal.replay.compare import Fate
from rules.facts import Dawn
from rules.findings import Finding

_ACTIONS: dict[str, Callable[..., None]] = {
    "advance": recording.advance,
    "void": corrections.void,
    "amend": amending.amend,
    "character-import": import_roster,
    "undo": corrections.undo,
    "accept": accepting.accept,
    "thread-set": threads.set_thread,
    "thread-close": threads.close_thread,
    "rules-adopt": adopting.adopt,
    "language": languages.set_language,
    "import": importing.import_files,
    "paste": importing.paste,
    "redact": redacting.redact,
    "dispute-open": disputes.open_dispute,
    "dispute-resolve": disputes.resolve,
}

ALONE = frozenset({"undo", "import", "paste", "redact", "character-import"})
"""`undo` goes by whole commands, and passes over evidence, so none of these can be part of one."""


class Command:
    def __init__(self, ledger: Ledger, defaults: Mapping[str, Any]) -> None:
        self.ledger = ledger
        """For this package only."""
        self.audience: Audience = "gm"
        """Whom the receipt is for."""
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
        return self.ledger.steps[-1].seq if self.ledger.steps else self.ledger.writer.head

    def _do(self, action: str, how: circumstances.Circumstances, own: dict[str, Any]) -> None:
        if action == Dawn.KIND:  # only `advance` keeps the calendar whole
            raise Refusal("There is no action {action}. See: kronika --help", action=action)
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
        struck = struck_by(ledger)
        names = names_of(
            ledger.journal, ledger.today, (d.content for d in (*ledger.steps, *struck.values()))
        )
        perils = tuple(_peril(ledger, fate) for fate, ask in ledger.fates.values() if ask)
        question = Question(perils, tuple(ledger.unnamed_keys), ledger.other_gm)
        if question != Question() and not dry_run:
            raise NeedsConsent(question, names, ledger.writer.batch - 1)
        self.receipt = receipt_of(ledger, names, struck, len(self._actions), dry_run)
        if self.audience == "players":
            # A dry run can be read only before it is rolled back.
            self.receipt = for_players(ledger.journal, self.receipt)


def _forum_findings(ledger: Ledger) -> list[Finding]:
    audit = ForumAudit(ledger.journal, Evidence(ledger.journal), ledger.today, ledger.pools)
    return [finding for finding in audit.findings() if finding.seq in ledger.pools]


def _peril(ledger: Ledger, fate: Fate) -> Peril:
    kind = ledger.journal.event(fate.seq).kind
    care = next(iter(ledger.today.rules.care), None)
    changes = (c for watched in ledger.steps if watched.target is None for c in watched.changes)
    is_wounded = any(c.who == fate.who and c.hp < 0 and c.rule != "decay" for c in changes)
    return Peril(fate, kind, fate.seq < ledger.writer.batch, is_wounded, care)
