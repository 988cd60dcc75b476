"""Auditing: all the findings, or one event with its dice, arithmetic and consequences."""

from fractions import Fraction

from attrs import frozen

from journal.audit import luck, sources
from journal.audit.evidence import Evidence, split_ref
from journal.audit.findings import Probe, in_order, survey, until_settled
from journal.audit.forum import ForumAudit
from journal.audit.retellings import Retelling, retellings, told_of
from journal.campaign.names import Names, names_of
from journal.campaign.reading.dossiers import Dossier, dossier_of
from journal.campaign.reading.logbook import Entry, entries_of
from journal.errors import Refusal
from journal.replay.fold import Replay, world_of
from journal.replay.journal import Journal
from journal.replay.records import Told
from journal.replay.watching import WatchedStep, watch
from rules import odds
from rules.actions import DiceDue, Step
from rules.dice import Pool
from rules.facts import Answer, Fact, Roll
from rules.findings import Finding
from rules.odds import Odds
from rules.system import take_step
from rules.tables import Rules
from rules.world import World


@frozen
class Audit:
    findings: tuple[Finding, ...]
    events: int
    names: Names


@frozen(kw_only=True)
class Examined:
    """One event of an exchange, at its place in the story."""

    step: WatchedStep
    due: DiceDue
    pool: Pool | None
    sides: int
    """Of a roll's own dice."""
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
    told: tuple[Told, ...]
    posts: tuple[Dossier, ...]
    findings: tuple[Finding, ...]
    names: Names


@frozen
class PostInquiry:
    dossier: Dossier
    findings: tuple[Finding, ...]
    names: Names


@frozen
class Rollers:
    listed: tuple[luck.Luck, ...]
    names: Names


def rollers(journal: Journal) -> Rollers:
    today = world_of(journal)
    return Rollers(tuple(luck.of_everyone(journal, today)), names_of(journal, today))


def audit(journal: Journal) -> Audit:
    return Audit(tuple(survey(journal)), journal.reader.head, names_of(journal, world_of(journal)))


def inquire_post(journal: Journal, ref: str) -> PostInquiry:
    probe, today = Probe(journal, (), {ref, split_ref(ref)[0]}), world_of(journal)
    dossier = dossier_of(probe.evidence, probe.evidence.need(ref))
    users = {seq for roll in dossier.rolls for seq in roll.used_by}
    own = (f for f in probe.findings(today) if f.seq in users or f.values.get("key") == dossier.key)
    return PostInquiry(dossier, tuple(own), names_of(journal, today))


def _exchange(journal: Journal, seq: int, opening: int) -> tuple[dict[int, Examined], Replay]:
    """The event, the roll that it answers and those that answer that, each at its place."""
    days = [event.day for event in journal.reader.events({seq, opening})]
    replay, examined = Replay(journal, since=min(days)), {}
    for number, step, fact in until_settled(replay, {opening}, max(days)):
        answers = isinstance(fact, Answer) and fact.against == opening
        if answers or (number in (seq, opening) and isinstance(fact, Fact)):
            examined[number] = examine_at(journal, replay.world, number, step, fact)
        else:
            take_step(replay.world, number, step, fact)
    return examined, replay


def inquire(journal: Journal, seq: int) -> Inquiry:
    seq = journal.subject(seq).seq
    asked = journal.current(seq)
    opening = asked.against if isinstance(asked, Answer) else seq
    examined, replay = _exchange(journal, seq, opening)
    seqs, today = {seq, opening, *examined}, world_of(journal)
    entries = tuple(entries_of(journal, journal.reader.events(seqs)))
    cited = [entry.citation.post or entry.citation.ref for entry in entries if entry.citation]
    evidence = Evidence(journal, sources.about(journal, cited, for_audit=True))
    posts = {post.key: post for ref in cited for post in evidence.candidates(ref)}
    pools = {n: each.pool for n, each in examined.items() if each.pool}
    of_posts = ForumAudit(journal, evidence, today, pools).findings()
    found = [f for f in (*replay.world.account.findings, *of_posts) if f.seq in seqs]
    found += [f for f in of_posts if not f.seq and f.values["key"] in posts]
    told = [t for n, e in examined.items() for t in told_of(journal, "cause", n, (e.step.day,) * 2)]
    changes = [change for each in examined.values() for change in each.step.changes]
    struck = replay.story.corrections.struck.keys()
    return Inquiry(
        seq=seq,
        entries=entries,
        examined=examined,
        retellings=tuple(retellings(journal, replay.story, told, changes)),
        told=tuple(each for each in told if struck.isdisjoint((each.cause, each.wound))),
        posts=tuple(dossier_of(evidence, post) for post in posts.values()),
        findings=tuple(in_order(journal, found)),
        names=names_of(journal, today, [asked]),
    )


def examine_at(journal: Journal, world: World, seq: int, step: Step, fact: Fact) -> Examined:
    verb = journal.system.verbs[fact.KIND]
    due = verb.dice_due(world, fact)
    chance = chances = None
    try:
        if isinstance(fact, Roll) and fact.thrown and "faces" in due and not due["faces"].judge:
            pool = due["faces"].as_thrown(fact.faces, fact.count)
            chance = odds.at_least(pool, pool.score(fact.faces, fact.total))
        if isinstance(fact, Roll):
            chances = journal.system.odds_of(world, fact)
    except Refusal:  # more dice than the odds are worked out for
        pass
    own = verb.faces_due(world, fact) if isinstance(fact, Roll) else None
    return Examined(
        step=watch(world, seq, step, fact),
        due=due,
        pool=own,
        sides=own.sides if own else 0,
        chance=chance,
        odds=chances,
        rules_seq=world.rules_seq,
        rules=world.rules,
    )
