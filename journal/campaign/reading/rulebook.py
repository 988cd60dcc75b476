"""Reading the rules: those in force, how they came to be, and the odds that they give."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from journal.campaign.names import Names, names_of
from journal.campaign.reading.logbook import Entry, entries_of
from journal.errors import Refusal, see
from journal.replay.fold import check_day, today_of, world_of
from journal.replay.journal import Journal
from journal.replay.records import Adoption, Init
from journal.replay.rulesets import Alteration, alterations, between, reigns
from rules.actions import DiceDue
from rules.copying import copied
from rules.odds import Odds
from rules.ruleset import Ruleset


@frozen
class Edition:
    entry: Entry
    keys: tuple[Alteration, ...]
    """What it changes in the earlier rules that still stand, or would change if restored."""
    governs: bool
    """Whether any part of the story is still played under it."""


@frozen
class Chances:
    odds: Odds
    names: Names


@frozen
class Dice:
    pools: DiceDue
    names: Names


def dice(journal: Journal, day: int | None, action: str, given: dict[str, Any]) -> Dice:
    verb, world = journal.system.verb(action), world_of(journal, day)
    fact = verb.build(journal.system.scene(world), given)
    return Dice(verb.dice_due(world, fact), names_of(journal, world))


def in_force(journal: Journal, day: int | None) -> Ruleset:
    if day is not None:
        check_day(day, journal.first_day, today_of(journal))
    return [r for r in reigns(journal) if day is None or r.start[0] <= day][-1].record.rules


def labels_of(journal: Journal) -> Mapping[tuple[str, str], str]:
    """Those of today's rules, which also serve for earlier days."""
    latest = reigns(journal)[-1]
    return journal.rules(latest.event.seq, latest.record).house.labels


def history(journal: Journal) -> list[Edition]:
    governing = {reign.event.seq for reign in reigns(journal)}
    editions = []
    for entry in entries_of(journal, journal.reader.of_kind(Init.KIND, Adoption.KIND)):
        if isinstance(entry.content, Adoption):
            keys = alterations(journal, entry.event, entry.content)
        else:
            default = journal.system.build(journal.system.default())
            keys = between(default, journal.rules(1, journal.init), journal.first_day)
        editions.append(Edition(entry, tuple(keys), entry.event.seq in governing))
    return editions


def chances(journal: Journal, day: int | None, roll: str, given: dict[str, Any]) -> Chances:
    # A game may put stand-ins for bare pools into it.
    game, world = journal.system, copied(world_of(journal, day))
    action = next((each for each in game.odds if each.name == f"odds-{roll}"), None)
    if action is None:
        raise Refusal("There is no action {action}.", see("--help"), action=f"odds {roll}")
    given = {key: value for key, value in given.items() if value is not None}
    game.check_options(action, given)
    scene = game.scene(world)
    return Chances(action.do(scene, **action.read(scene, given)), names_of(journal, world))
