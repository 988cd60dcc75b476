"""All of a campaign's findings, and which of them the GM has settled."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import attrs
import msgspec

from journal.audit.evidence import Evidence
from journal.audit.forum import OF_THE_POST, ForumAudit
from journal.replay.fold import Replay
from journal.replay.journal import Journal
from journal.replay.records import Acceptance
from rules.actions import Step
from rules.dice import Pool
from rules.findings import Finding
from rules.system import take_step
from rules.world import World

Cause = tuple[Any, ...]


class Survey:
    """One pass through the whole story, which trusts no checkpoint."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.replay = Replay(journal, since=journal.first_day)
        self.evidence = Evidence(journal)

    def findings(self, examine: Callable[[int, Step, Any], bool] | None = None) -> list[Finding]:
        """`examine` sees each event first, and gives True where it has taken the step itself."""
        world = self.replay.world
        cited = {use.event.seq for use in self.evidence.uses}
        pools: dict[int, Pool] = {}
        for seq, step, fact in self.replay.beats:
            if seq in cited:
                pools[seq] = self._journal.system.verbs[fact.KIND].faces_due(world, fact)
            if examine is None or not examine(seq, step, fact):
                take_step(world, seq, step, fact)
        found = (
            world.account.findings
            + ForumAudit(self._journal, self.evidence, world, pools).findings()
        )
        return settle(self._journal, sorted(found, key=lambda each: each.seq or 0))

    def of_the_forum(self, today: World) -> list[Finding]:
        """Where no event uses a post, this needs no replay."""
        if self.evidence.uses:
            return [finding for finding in self.findings() if finding.post is not None]
        return ForumAudit(self._journal, self.evidence, today, {}).findings()


def stored_values(finding: Finding) -> dict[str, Any]:
    values: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(finding.values))
    return values


def _known_by(each: Finding | Acceptance) -> tuple[str, int | str | None]:
    return each.code, each.post if each.code in OF_THE_POST else each.seq


def settle(journal: Journal, findings: Iterable[Finding]) -> list[Finding]:
    """Mark those that were accepted with the values that they still have."""
    listed = list(findings)
    if not listed:
        return []
    accepted = defaultdict(list)
    for _, each in journal.live(Acceptance):
        accepted[_known_by(each)].append(each.values)

    def is_accepted(finding: Finding) -> bool:
        rulings = accepted.get(_known_by(finding))
        # Only the stored values count, so that a later release may add one.
        return any(then.items() <= stored_values(finding).items() for then in rulings or ())

    return [attrs.evolve(each, accepted=True) if is_accepted(each) else each for each in listed]


def cause_of(finding: Finding) -> Cause:
    """Equal for findings that one ruling would settle."""
    values = finding.values
    if "bare" in values:
        return finding.code, values["who"]
    if finding.code == "wrong-pool":
        excess = None if values["thrown"] is None else values["thrown"] - values["due"]
        return finding.code, values["roll"], values["item"], excess
    if finding.code in ("acts-while-out", "target-dead"):
        return finding.code, values["who"]
    if finding.code == "dangling":
        return finding.code, values["what"], values["name"]
    return (finding.code,)


def by_cause(findings: Iterable[Finding]) -> dict[Cause, list[Finding]]:
    groups = defaultdict(list)
    for finding in findings:
        groups[cause_of(finding)].append(finding)
    return dict(groups)
