"""Auditing: all the findings, or one event with its dice, arithmetic and consequences."""

from fractions import Fraction

import attrs
from attrs import frozen

from journal.audit.findings import all_findings, replay_all
from journal.audit.retellings import Retelling, retellings, told_of
from journal.campaign.cast import Cast, cast_of
from journal.campaign.logbook import Entry, entries_of
from journal.campaign.throws import dice_due
from journal.replay.deeds import Deed, watch
from journal.replay.journal import Journal
from journal.replay.records import Told
from rules import odds
from rules.facts import Answer, Fact, OpeningRoll, Roll
from rules.findings import Finding
from rules.odds import Odds
from rules.system import DiceDue, take_step
from rules.tables import Rules
from rules.typed import BadInput
from rules.world import World


@frozen
class Audit:
    findings: tuple[Finding, ...]
    events: int
    cast: Cast


@frozen(kw_only=True)
class Examined:
    """One event of an exchange, at its place in the story."""

    deed: Deed
    due: DiceDue
    chance: Fraction | None
    """Of a result at least this good, with as many dice as were thrown."""
    odds: Odds | None
    """Of an opening roll, before it was thrown."""
    rules_seq: int
    rules: Rules


@frozen(kw_only=True)
class Inquiry:
    seq: int
    entries: tuple[Entry, ...]
    """The event, with the roll that it answers and those that answer it."""
    examined: dict[int, Examined]
    """Those of them that stand in the story."""
    retellings: tuple[Retelling, ...]
    findings: tuple[Finding, ...]
    cast: Cast


def audit(journal: Journal) -> Audit:
    world = replay_all(journal).run()
    return Audit(tuple(all_findings(journal, world)), journal.reader.head, cast_of(journal, world))


def inquire(journal: Journal, seq: int) -> Inquiry:
    event = journal.root(journal.event(seq))
    seq = journal.record(Told, event).cause if event.kind == Told.KIND else event.seq
    asked = journal.standing(seq)
    opening = asked.against if isinstance(asked, Answer) else seq
    replay = replay_all(journal)
    examined = {}
    for number, step, fact in replay.beats:
        if (number in (seq, opening) and isinstance(fact, Fact)) or (
            isinstance(fact, Answer) and fact.against == opening
        ):
            examined[number] = _examine(journal, replay.world, number, fact)
        else:
            take_step(replay.world, number, step, fact)
    seqs = {seq, opening, *examined}
    told = [each for number in examined for each in told_of(journal, "cause", number)]
    changes = [change for each in examined.values() for change in each.deed.changes]
    return Inquiry(
        seq=seq,
        entries=tuple(entries_of(journal, journal.reader.events(seqs))),
        examined=examined,
        retellings=tuple(retellings(journal, replay.story, told, changes)),
        findings=tuple(f for f in all_findings(journal, replay.world) if f.seq in seqs),
        cast=cast_of(journal, replay.world, [asked]),
    )


def _examine(journal: Journal, world: World, seq: int, fact: Fact) -> Examined:
    verb = journal.system.verbs[fact.KIND]
    due = dice_due(world, verb, fact) if isinstance(fact, Roll) else {}
    chance = chances = None
    try:
        if isinstance(fact, Roll) and fact.thrown and "faces" in due:
            pool = attrs.evolve(due["faces"], count=len(fact.faces) or due["faces"].count)
            chance = odds.at_least(pool, pool.score(fact.faces, fact.total))
        if isinstance(fact, OpeningRoll):
            chances = journal.system.odds.of_opening(world, fact)
    except BadInput:  # more dice than the odds are worked out for
        pass
    deed = watch(world, seq, verb.step, fact)
    return Examined(
        deed=deed,
        due=due,
        chance=chance,
        odds=chances,
        rules_seq=world.rules_seq,
        rules=world.rules,
    )
