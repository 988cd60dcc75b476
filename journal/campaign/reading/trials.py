"""Reading a ruleset file, and trying it against the story."""

import os
from collections.abc import Iterator, Mapping
from typing import Any

import attrs
from attrs import frozen

from journal import files
from journal.audit.findings import Cause, cause_of, settle
from journal.campaign.names import Names, names_of
from journal.campaign.reading.dates import read_day
from journal.campaign.reading.prospects import Prospect, prospects
from journal.errors import Refusal, see
from journal.replay import codec
from journal.replay.compare import Comparison, compare, side_by_side
from journal.replay.fold import Replay, check_day, suppose
from journal.replay.journal import Journal
from journal.replay.records import Adoption
from journal.replay.rulesets import Alteration, alterations, reigns, start_of
from journal.store.envelope import Event
from rules import ruleset
from rules.facts import Answer, OpeningRoll
from rules.findings import Finding
from rules.odds import Odds
from rules.ruleset import Ruleset
from rules.typed import event_number, nearest
from rules.world import World

LARGEST_FILE = files.MEGABYTE

Source = str | os.PathLike[str] | Mapping[str, Any]
"""A ruleset file, or what one would hold."""


@frozen
class KeyChange(Alteration):
    named: bool
    """Whether the GM's file names it."""
    resembles: str | None
    """For a new key, an old one that it may be a misspelling of."""


@frozen
class Shift:
    """What a change in a pool's size means, for the first attack that it touches."""

    cause: Cause
    seq: int
    before: Odds
    after: Odds


@frozen
class Trial:
    adoption: Adoption
    event: Event
    """That would record it."""
    keys: tuple[KeyChange, ...]
    comparison: Comparison
    shifts: tuple[Shift, ...]
    names: Names
    prospects: tuple[Prospect, ...]
    unreached: Mapping[str, tuple[int, ...]]
    """For each value with a new formula, the player characters whose entered value beats it."""
    labels: Mapping[tuple[str, str], str]
    """The GM's own words in the new rules."""
    unexplained: tuple[int, ...]
    """For players: those whose HP, under either rules, a secret has moved."""
    reason: str | None = None

    @property
    def day(self) -> int:
        return self.event.day

    @property
    def start(self) -> str:
        """As `try_rules` takes it."""
        return str(self.day) if self.adoption.start == "dawn" else self.adoption.start


def read_changes(source: Source, language: str, encoding: str | None = None) -> Ruleset:
    if isinstance(source, Mapping):
        return dict(source)
    data = files.read_bytes(source, LARGEST_FILE)
    return ruleset.parse(files.decode(data, str(source), language, encoding).text)


def try_rules(
    journal: Journal,
    today: int,
    changes: Ruleset,
    retroactive: bool = False,
    from_day: int | str | None = None,
    from_now: bool = False,
    start: str | None = None,
) -> Trial:
    """`start` says the same in one word: `beginning`, `now` or a day."""
    if start is not None:
        retroactive, from_now = start == "beginning", start == "now"
        from_day = None if retroactive or from_now else start
    if bool(retroactive) + (from_day is not None) + bool(from_now) != 1:
        raise Refusal("Say from when, with one of --retroactive, --from-day N and --from-now.")
    merged, named = journal.system.resolve(reigns(journal)[-1].record.rules, changes)
    day = read_day(journal, from_day, "--from-day")
    if day is None:
        day = today if from_now else journal.first_day
    check_day(day, journal.first_day, today)
    adoption = Adoption(merged, "now" if from_now else "beginning" if retroactive else "dawn")
    return _trial(journal, adoption, day, named)


def as_adopted(journal: Journal, number: int | str | None = None) -> Trial:
    """What an adoption did when it was recorded: the latest, unless another is named."""
    wanted = None if number is None else event_number(number)
    found = [each for each in journal.live(Adoption) if wanted in (None, each[0].seq)]
    if not found:
        raise Refusal("There is no such change of rules.", see("rules-history"))
    (event, adoption), seq = found[-1], found[-1][0].seq
    trial = _trial(journal.at(seq - 1), adoption, event.day, adoption.rules)
    return attrs.evolve(trial, reason=journal.texts([seq]).get((seq, "reason")))


def _trial(journal: Journal, adoption: Adoption, day: int, named: Ruleset) -> Trial:
    """The comparison, the adoption and its announcement all ask for the same one."""
    trial = journal.remembered(_tried, suppose(journal, Adoption.KIND, day, codec.encode(adoption)))
    stated = ruleset.flatten(named)
    keys = (attrs.evolve(each, named=ruleset.is_within(each.key, stated)) for each in trial.keys)
    return attrs.evolve(trial, adoption=adoption, keys=tuple(keys))


def _tried(journal: Journal, event: Event) -> Trial:
    adoption = journal.record(Adoption, event)
    replay = Replay(journal, since=event.day, supposed=[event])
    before, after = replay.twin(), replay.world
    shifts: dict[Cause, Shift] = {}

    def weigh(finding: Finding) -> None:
        if finding.code == "wrong-pool" and cause_of(finding) not in shifts:
            shifts.update(_shift(journal, finding, before, after))

    partings = side_by_side(before, replay, event.seq, weigh)
    comparison = compare(before, after)
    findings = tuple(settle(journal, comparison.findings))
    keys = tuple(_keys(journal, event, adoption))
    comparison = attrs.evolve(comparison, partings=partings, findings=findings)
    tables = {each.key.partition(".")[0] for each in keys}
    is_moot = tables <= {"healing", "care", "potions", "costs", "requirements"}
    likely = () if is_moot else prospects(journal, after.rules, start_of(event, adoption))
    names, unreached = names_of(journal, after), _unreached(after, keys)
    people = *before.characters.values(), *after.characters.values()
    return Trial(
        adoption,
        event,
        keys,
        comparison,
        tuple(shifts.values()),
        names,
        likely,
        unreached,
        after.rules.house.labels,
        tuple(sorted({each.id for each in people if each.unexplained})),
    )


def _unreached(world: World, keys: tuple[KeyChange, ...]) -> dict[str, tuple[int, ...]]:
    changed = {each.key for each in keys}
    derived = (k for k in world.rules.house.derived if f"sheet.{k}.formula" in changed)
    playing = [c for c in world.characters.values() if not (c.npc or c.dead)]
    found = {
        key: tuple(c.id for c in playing if key in c.sheet or key in c.traits) for key in derived
    }
    return {key: people for key, people in found.items() if people}


def _keys(journal: Journal, event: Event, adoption: Adoption) -> Iterator[KeyChange]:
    known = ruleset.flatten(reigns(journal)[-1].record.rules)
    for each in alterations(journal, event, adoption):
        is_new = each.before is None and each.key not in known
        like = nearest(each.key, known, 0.9) if is_new else None
        own = attrs.asdict(each, recurse=False)
        yield KeyChange(**own, named=False, resembles=like)


def _shift(journal: Journal, finding: Finding, before: World, after: World) -> dict[Cause, Shift]:
    assert finding.seq is not None
    fact = journal.current(finding.seq)
    if isinstance(fact, Answer):
        fact = journal.current(fact.against)
    if not isinstance(fact, OpeningRoll):
        return {}
    try:
        old, new = (journal.system.odds_of(world, fact) for world in (before, after))
    except Refusal:  # more dice than the odds are worked out for
        return {}
    cause = cause_of(finding)
    return {cause: Shift(cause, finding.seq, old, new)} if old and new and _differ(old, new) else {}


def _differ(old: Odds, new: Odds) -> bool:
    return (old.outcomes, [*map(str, old.pools)]) != (new.outcomes, [*map(str, new.pools)])
