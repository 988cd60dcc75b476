"""All of a campaign's findings, and which of them the GM has settled."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import attrs
import msgspec

from journal.replay.fold import Replay
from journal.replay.journal import Journal
from journal.replay.records import Acceptance
from rules.findings import Finding
from rules.world import World

Cause = tuple[Any, ...]


def replay_all(journal: Journal) -> Replay:
    """An audit trusts no checkpoint."""
    return Replay(journal, since=journal.first_day)


def all_findings(journal: Journal, world: World) -> list[Finding]:
    """`world` is the end of `replay_all`."""
    return settle(journal, sorted(world.account.findings, key=lambda each: each.seq or 0))


def stored_values(finding: Finding) -> dict[str, Any]:
    values: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(finding.values))
    return values


def settle(journal: Journal, findings: Iterable[Finding]) -> list[Finding]:
    """Mark those that were accepted with the values that they still have."""
    listed = list(findings)
    if not listed:
        return []
    accepted = defaultdict(list)
    for _, each in journal.live(Acceptance):
        accepted[each.code, each.seq, None if each.seq else each.post].append(each.values)

    def is_accepted(finding: Finding) -> bool:
        rulings = accepted.get((finding.code, finding.seq, None if finding.seq else finding.post))
        # Only the stored values count, so that a later release may add one.
        return any(then.items() <= stored_values(finding).items() for then in rulings or ())

    return [attrs.evolve(each, accepted=True) if is_accepted(each) else each for each in listed]


def cause_of(finding: Finding) -> Cause:
    """Equal for findings that one ruling would settle."""
    values = finding.values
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
