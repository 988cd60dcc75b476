"""Reading the rules: those in force, how they came to be, and the odds that they give."""

from typing import Any

from attrs import frozen

from journal.campaign import arguments
from journal.campaign.cast import Cast, cast_of
from journal.campaign.logbook import Entry, entries_of
from journal.errors import Refusal
from journal.replay.fold import Replay, check_day, today_of
from journal.replay.journal import Journal
from journal.replay.records import Adoption, Init
from journal.replay.rulesets import reigns
from rules import ruleset
from rules.odds import Odds
from rules.ruleset import Ruleset
from rules.system import DiceDue


@frozen
class Edition:
    entry: Entry
    keys: tuple[tuple[str, Any, Any], ...]
    """Each key in which it differs from the rules that it was merged over, old and new."""
    governs: bool
    """Whether any part of the story is still played under it."""


@frozen
class Chances:
    odds: Odds
    cast: Cast


@frozen
class Dice:
    pools: DiceDue
    cast: Cast


def dice(journal: Journal, day: int | None, action: str, given: dict[str, Any]) -> Dice:
    verb, world = arguments.verb_for(journal.system, action), Replay(journal, day=day).run()
    arguments.check(action, given, arguments.parameters(verb.build))
    fact = verb.build(journal.system.scene(world), **given)
    return Dice(verb.dice_due(world, fact), cast_of(journal, world))


def in_force(journal: Journal, day: int | None) -> Ruleset:
    if day is not None:
        check_day(day, journal.first_day, today_of(journal))
    return [r for r in reigns(journal) if day is None or r.start[0] <= day][-1].record.rules


def history(journal: Journal) -> list[Edition]:
    governing = {reign.event.seq for reign in reigns(journal)}
    editions = []
    for entry in entries_of(journal, journal.reader.of_kind(Init.KIND, Adoption.KIND)):
        assert isinstance(entry.content, Init | Adoption)
        seq = entry.event.seq
        base = journal.system.default() if seq == 1 else in_force(journal.at(seq - 1), None)
        keys = ruleset.differences(journal.system.build(base), journal.rules(seq, entry.content))
        editions.append(Edition(entry, tuple(keys), seq in governing))
    return editions


def chances(journal: Journal, day: int | None, roll: str, given: dict[str, Any]) -> Chances:
    if roll not in ("check", "attack"):
        raise Refusal("There is no action {action}. See: kronika --help", action=f"odds {roll}")
    given = {key: value for key, value in given.items() if value is not None}
    game = journal.system
    arguments.check_for_game(game, f"odds {roll}", given, lambda each: getattr(each.odds, roll))
    world = Replay(journal, day=day).run()
    return Chances(getattr(game.odds, roll)(game.scene(world), **given), cast_of(journal, world))
