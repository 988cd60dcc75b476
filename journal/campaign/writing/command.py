"""One command: any number of actions, recorded whole or not at all."""

from collections.abc import Mapping
from typing import Any

import attrs

from journal.audit.forum import ForumAudit
from journal.campaign.names import names_of
from journal.campaign.reading.view import Audience
from journal.campaign.refusals import NeedsConsent, Question
from journal.campaign.writing import batches, circumstances
from journal.campaign.writing.announcing import for_players
from journal.campaign.writing.ledger import Ledger
from journal.campaign.writing.perils import perils_of
from journal.campaign.writing.receipt import Receipt, receipt_of, struck_by
from journal.errors import Advice, Refusal
from journal.replay.public import checkpoints as players
from rules.actions import Action, Verb
from rules.findings import Finding

_AMENDING = ("amend", "dispute-resolve")


class Command:
    def __init__(
        self, ledger: Ledger, own: Mapping[str, Action], defaults: Mapping[str, Any]
    ) -> None:
        """`own` are the journal's actions, beside which stand the game's."""
        self._ledger = ledger
        self._own = own
        self.audience: Audience = "gm"
        """Whom the receipt is for."""
        self._defaults = defaults
        self._actions: list[Action] = []
        self._failed = False
        self.receipt: Receipt
        """There once the `with` block has ended."""

    def record(self, action: str, /, **given: Any) -> int:
        """Do one action, and give the number of its last fact."""
        self._refuse_after_failure()
        self._failed = True
        ledger = self._ledger
        declared = self._own.get(action) or ledger.system.verb(action)
        for each in (*self._actions[:1], declared) if self._actions else ():
            if each.is_alone:
                raise Refusal("{action} must be a command of its own.", action=each.name)
        # A play file's own day must not move what one of its rulings is about.
        unmeant = ("day", "after") if action == "dispute-resolve" else ()
        defaults = {k: v for k, v in self._defaults.items() if k not in unmeant}
        stated = {**defaults, **{k: v for k, v in given.items() if v is not None}}
        how, own = circumstances.split(ledger.names, stated, declared)
        if isinstance(declared, Verb):
            batches.record(ledger, how, declared, own)
        else:
            ledger.settle()
            # What a whole play file is given is meant for its facts.
            if not declared.has_place and any(given.get(k) is not None for k in ("day", "after")):
                raise Refusal(
                    "{action} has no place in the story, so it cannot be put earlier.",
                    Advice("Leave out --day and --after."),
                    action=action.replace("-", " "),
                )
            # What amends also takes whatever its fact does.
            names = own.keys() - {each.name for each in declared.parameters}
            further = {k: own.pop(k) for k in names} if action in _AMENDING else {}
            declared.do(ledger, how, **declared.read(ledger.scene, own), **further)
        self._actions.append(declared)
        self._failed = False
        return ledger.steps[-1].seq if ledger.steps else ledger.writer.head

    def _refuse_after_failure(self) -> None:
        # A refused step may have moved the world half way.
        if self._failed:
            raise Refusal("A step of this command was refused, so none of it is recorded.")

    def close(self, dry_run: bool) -> None:
        self._refuse_after_failure()
        ledger = self._ledger
        ledger.settle()
        if ledger.pools:
            ledger.findings += _forum_findings(ledger)
        struck = struck_by(ledger)
        names = names_of(
            ledger.journal, ledger.today, (d.content for d in (*ledger.steps, *struck.values()))
        )
        perils = perils_of(ledger)
        asked = tuple(each for each in perils if ledger.fates[each.fate.who][1])
        question = Question(asked, tuple(ledger.unnamed_keys), ledger.other_gm)
        if question != Question() and not dry_run:
            raise NeedsConsent(question, names, ledger.writer.batch - 1)
        ledger.update_index()
        if not dry_run:
            players.complete(ledger.journal, ledger.writer)
        done = receipt_of(ledger, names, struck, len(self._actions), dry_run)
        self.receipt = attrs.evolve(done, perils=perils)
        if self.audience == "players":
            # A dry run can be read only before it is rolled back.
            self.receipt = for_players(ledger.journal, self.receipt)


def _forum_findings(ledger: Ledger) -> list[Finding]:
    evidence = ledger.evidence_on(*ledger.cited, for_audit=True)
    audit = ForumAudit(ledger.journal, evidence, ledger.today, ledger.pools)
    return [finding for finding in audit.findings() if finding.seq in ledger.pools]
