"""Settling findings: they stand as played."""

from collections.abc import Iterable

import attrs

from journal.audit.findings import cause_of, survey
from journal.campaign.writing.circumstances import GROUNDS, POST, Circumstances
from journal.campaign.writing.ledger import Ledger, acceptance_of
from journal.errors import Advice, Refusal, see
from journal.replay.journal import Journal
from journal.replay.records import Acceptance
from rules.actions import Action
from rules.findings import Finding
from rules.parameters import Event, Several, Text
from rules.typed import nearest


def accept(
    ledger: Ledger,
    how: Circumstances,
    seqs: Iterable[int] = (),
    code: str | None = None,
    like: int | None = None,
) -> None:
    """Each argument that is given narrows the choice."""
    journal = ledger.journal
    numbers = {journal.subject(seq).seq for seq in seqs}
    if not (numbers or code or like or how.post):
        raise Refusal(
            "Name an event's number, or a finding.", Advice("A finding takes --code."), see("audit")
        )
    key = (
        ledger.evidence_on(how.post).need(how.post).key
        if how.post is not None and not numbers
        else None
    )

    def fitting(findings: list[Finding]) -> list[Finding]:
        found = [
            f for f in findings if code in (None, f.code) and (not numbers or f.seq in numbers)
        ]
        found = [f for f in found if key in (None, f.values.get("key"))]
        causes = {cause_of(finding) for finding in found if finding.seq == like}
        return [finding for finding in found if like is None or cause_of(finding) in causes]

    every = survey(journal)
    findings = [f for f in every if not f.accepted]
    # What a ruling has settled can still be accepted for good: a program may do both in turn.
    chosen = fitting(findings) or fitting(_only_ruled_on(journal, every))
    codes = {finding.code for finding in findings}
    if not chosen and code is not None and codes and code not in codes:
        raise Refusal(
            "No open finding has the code {code}. Did you mean {nearest}?",
            code=code,
            nearest=nearest(code, codes),
        )
    if not chosen:
        raise Refusal("No open finding fits that.", see("audit"))
    let_stand(ledger, how, chosen)


def _only_ruled_on(journal: Journal, findings: list[Finding]) -> list[Finding]:
    last = {(each.code, each.seq, each.post): each.ruling for _, each in journal.live(Acceptance)}
    ruled = (f for f in findings if f.accepted and last.get((f.code, f.seq, f.post)))
    return [attrs.evolve(finding, accepted=False) for finding in ruled]


def let_stand(
    ledger: Ledger, how: Circumstances, chosen: list[Finding], ruling: int | None = None
) -> None:
    secret = ledger.journal.reader.secret_seqs()
    for finding in chosen:
        is_secret = how.secret or finding.seq in secret or "private" in finding.values
        own = attrs.evolve(how, secret=is_secret, thread=None)
        ledger.note(attrs.evolve(acceptance_of(finding), ruling=ruling), own)
    ledger.findings += chosen


ACTIONS = [
    Action(
        "accept",
        accept,
        "Let it stand",
        "Settle findings: they stand as played.",
        'accept 12 --reason "we agreed on it"\naccept --code wrong-pool --reason "old rules"',
        [
            Several("seqs", "Event", "[SEQ...]", each=Event),
            Text("code", "Finding", "--code CODE", "All the open findings with this code."),
            Event("like", "Event", "--like SEQ", "Those with the same cause as that event's."),
        ],
        shared=[POST, GROUNDS],
    )
]
