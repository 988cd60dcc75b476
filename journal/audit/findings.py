"""All of a campaign's findings, and which of them the GM has settled."""

import functools
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

import attrs
import msgspec

from journal import progress
from journal.audit import parts, sources
from journal.audit.evidence import Evidence
from journal.audit.forum import OF_THE_POST, ForumAudit, gms_of, players_of
from journal.audit.parts import Readings
from journal.replay.annals import Annals, annals
from journal.replay.fold import Replay
from journal.replay.journal import Journal
from journal.replay.memory import Earlier
from journal.replay.records import Acceptance
from journal.replay.story import Beat
from rules.dice import Pool
from rules.facts import Roll
from rules.findings import Finding
from rules.system import take_step
from rules.world import World

Cause = tuple[Any, ...]
_Day = tuple[list[Finding], dict[int, Pool]]
_Placed = list[tuple[tuple[int, int], Finding]]


def survey(journal: Journal) -> list[Finding]:
    """Of the whole story. The first one folds it from the start, and so trusts no checkpoint."""
    with progress.share(0, 0.2):
        parts.parts_of(journal)
    with progress.share(0.2, 0.4):
        story = [each for found, _ in journal.carried(_story).days.values() for each in found]
    with progress.share(0.4, 1):
        placed = [each for read in journal.carried(_posts).values() for each in read.result]
    found = [finding for _, finding in sorted(placed, key=lambda each: each[0])]
    return in_order(journal, story + found)


def _story(journal: Journal, earlier: Earlier[Annals[_Day]] | None) -> Annals[_Day]:
    cited = set[int]().union(*parts.parts_of(journal))

    def report(world: World, beats: Iterable[Beat]) -> _Day:
        world.account.findings = []
        pools = _pools(journal, world, beats, cited)
        return world.account.findings, pools

    return annals(journal, earlier, journal.first_day, report)


def _posts(journal: Journal, earlier: Earlier[Readings[_Placed]] | None) -> Readings[_Placed]:
    story = journal.carried(_story)
    pools = {seq: pool for _, due in story.days.values() for seq, pool in due.items()}
    played = {key: (c.name, c.player) for key, c in story.today.characters.items() if c.player}
    people = played, journal.remembered(players_of), gms_of(journal)
    # Pools are equal whatever their judges say.
    judges = {seq: pool.judge for seq, pool in pools.items() if pool.judge}
    return parts.read_each(
        journal,
        earlier,
        lambda evidence: list(ForumAudit(journal, evidence, story.today, pools).placed()),
        lambda seqs: (people, list(map(pools.get, seqs)), list(map(judges.get, seqs))),
    )


class Probe:
    """The findings of a few events and posts, from only the days and the posts that they need."""

    def __init__(self, journal: Journal, seqs: Collection[int], refs: Collection[str]) -> None:
        self._journal, self._seqs = journal, set(seqs)
        self.evidence = Evidence(journal, sources.about(journal, refs, for_audit=True))
        self.keys = {post.key for ref in refs for post in self.evidence.candidates(ref)}

    def findings(self, today: World) -> list[Finding]:
        """Also those of the events that use these posts' rolls."""
        journal, evidence = self._journal, self.evidence
        users = {use.event.seq for use in evidence.uses if use.known.post.key in self.keys}
        found, pools = [], {}
        if wanted := journal.reader.events(self._seqs | users):
            replay = Replay(journal, since=min(event.day for event in wanted))
            beats = until_settled(replay, {e.seq for e in wanted}, max(e.day for e in wanted))
            pools = _pools(journal, replay.world, beats, users)
            found = replay.world.account.findings
        found = [each for each in found if each.seq in self._seqs | users]
        of_posts = ForumAudit(journal, evidence, today, pools).findings()
        return in_order(journal, found + [f for f in of_posts if f.values["key"] in self.keys])


def until_settled(replay: Replay, seqs: set[int], last_day: int) -> Iterator[Beat]:
    """To the first day after them on which none of them waits for an answer."""
    world = replay.world
    for beat in replay.beats:
        if world.day > last_day and seqs.isdisjoint(world.openings):
            return
        yield beat


def _pools(
    journal: Journal,
    world: World,
    beats: Iterable[Beat],
    cited: Collection[int],
) -> dict[int, Pool]:
    """Take the steps, and give the dice that were due at those which cite a post."""
    pools = {}
    for seq, step, fact in beats:
        if seq in cited and isinstance(fact, Roll):
            pool = journal.system.verbs[fact.KIND].faces_due(world, fact)
            pools[seq] = pool if pool.judge else _shared(pool)
        take_step(world, seq, step, fact)
    return pools


@functools.lru_cache(4096)
def _shared(pool: Pool) -> Pool:
    """Most are alike, and all are kept."""
    return pool


def in_order(journal: Journal, found: list[Finding]) -> list[Finding]:
    return settle(journal, sorted(found, key=lambda each: each.seq or 0))


def of_the_forum(
    journal: Journal, evidence: Evidence, today: World, seqs: Collection[int]
) -> list[Finding]:
    """Only the events `seqs` are held to the dice that were due, which takes folding their days."""
    pools = {}
    if events := journal.reader.events(seqs):
        replay = Replay(journal, since=min(event.day for event in events))
        beats = until_settled(replay, set(), max(event.day for event in events))
        pools = _pools(journal, replay.world, beats, seqs)
    return settle(journal, ForumAudit(journal, evidence, today, pools).findings())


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
    acceptances = [each for _, each in journal.live(Acceptance)]
    overturned = journal.corrections({each.ruling for each in acceptances if each.ruling}).struck
    for each in acceptances:
        if each.ruling not in overturned:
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
