"""What a game system provides, and the one step that recording, replay and audit all take."""

import functools
import importlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from attrs import frozen

import rules as package
from rules import ruleset, shapes
from rules.actions import Action, Step, Verb
from rules.facts import OpeningRoll, Roll
from rules.findings import Due
from rules.guesses import DEEDS, Guesser
from rules.house import checking
from rules.house.rolls import odds as own_odds
from rules.house.rolls import pools as own_pools
from rules.house.rolls.facts import OwnRoll
from rules.odds import Odds
from rules.phrases import N_, Phrases
from rules.refusals import Refusal, see
from rules.ruleset import Ruleset
from rules.scene import Scene
from rules.tables import Rules
from rules.typed import choose
from rules.world import Dangling, World


@frozen(kw_only=True, eq=False)
class System:
    name: str
    rules: type[Rules]
    world: type[World]
    verbs: Mapping[str, Verb]
    words: Mapping[str, dict[str, str]]
    """The rulebook's own words for sheet keys, gear and the rows of each table."""
    phrases: Phrases
    least_sheet: Mapping[str, int]
    """The keys that a new character needs, with values to show in an example."""
    owed: Callable[[Any], list[Due]] = lambda world: []
    """The game's own rolls that are due."""
    attacks: Callable[[Any, Any], list[Due]] = lambda world, fight: []
    """Those that may still be made in a fight's round, as `melee` or `ranged`."""
    chances: Sequence[Action] = ()
    odds_of_opening: Callable[[Any, OpeningRoll], Odds | None] = lambda world, roll: None
    guesses: Mapping[str, Guesser] = {}
    """What a posted roll may be, by its verb. One that is not here is guessed plainly."""
    deeds: Mapping[str, Guesser] = DEEDS

    @property
    def folder(self) -> Path:
        return _folders()[self.name]

    def due(self, world: World) -> list[Due]:
        return [*own_pools.due(world), *self.owed(world)] if world.rules.rolls else self.owed(world)

    @property
    def odds(self) -> list[Action]:
        return [*self.chances, own_odds.ODDS]

    def odds_of(self, world: World, roll: Roll) -> Odds | None:
        """Before it is thrown."""
        if isinstance(roll, OwnRoll):
            return own_odds.of_roll(world, roll)
        return self.odds_of_opening(world, roll) if isinstance(roll, OpeningRoll) else None

    def keys(self, pairs: str, rules: Rules) -> list[str]:
        """Those of the `sheet`, or of the `gear`."""
        found: Any = next(filter(None, (v.parameter(pairs) for v in self.verbs.values())), None)
        return [each.name for each in found.entries(rules)] if found else []

    def verb(self, name: str) -> Verb:
        if name not in self.verbs or not self.verbs[name].label:
            self.refuse_foreign(
                name.replace("-", " "), lambda other: name in other.verbs.keys() - self.verbs.keys()
            )
            raise Refusal("There is no action {action}.", see("--help"), action=name)
        return self.verbs[name]

    def check_options(self, action: Action, given: Iterable[str]) -> None:
        """Knows an option of another game when it sees one."""
        for name in set(given).difference(each.name for each in action.parameters):
            for other in map(load, names()):
                for twin in (*other.verbs.values(), *other.odds):
                    if twin.name == action.name and (theirs := twin.parameter(name)):
                        raise self._foreign(
                            f"{twin.name.replace('-', ' ')} {theirs.spelling}", other
                        )

    def refuse_foreign(self, what: str, has_it: Callable[["System"], object]) -> None:
        for other in map(load, names()):
            if other is not self and has_it(other):
                raise self._foreign(what, other)

    def _foreign(self, what: str, other: "System") -> Refusal:
        template = N_("“{what}” belongs to the game {other}, and this campaign plays {game}.")
        return Refusal(template, see("--help"), what=what, other=other.name, game=self.name)

    def default(self) -> Ruleset:
        return ruleset.parse((self.folder / "default.toml").read_text(encoding="utf-8"))

    def resolve(self, base: Ruleset, changes: Ruleset) -> tuple[Ruleset, Ruleset]:
        """Merge a GM's file over a ruleset. Also gives the file back, in the proper words."""
        merged, changes = self.sketch(base, changes)
        rules = self.build(merged)
        rules.check()
        checking.check(rules)
        return merged, changes

    def sketch(self, base: Ruleset, changes: Ruleset) -> tuple[Ruleset, Ruleset]:
        """Likewise, where only its shape has to be right."""
        if changes.get("system", self.name) != self.name:
            raise Refusal(
                "This file is for the game {other}, but the campaign plays {game}. "
                "To play another game, start a new campaign.",
                other=changes["system"],
                game=self.name,
            )
        changes = ruleset.rename_rows(changes, base, self.words)
        changes = checking.with_rows_of(changes, self.build(base))
        changes = checking.respelt(changes, self.build(self._merged(base, changes)))
        return self._merged(base, changes), changes

    def _merged(self, base: Ruleset, changes: Ruleset) -> Ruleset:
        merged: Ruleset = shapes.pruned(ruleset.merge(base, changes), self.rules)
        shapes.validate(merged, self.rules, "")
        return merged

    def build(self, resolved: Ruleset) -> Rules:
        return msgspec.convert(resolved, self.rules)

    def words_in(self, rules: Rules) -> Mapping[str, Mapping[str, str]]:
        """With the GM's labels."""
        return {**self.words, **rules.house.names.words}

    def scene(self, world: World, today: World | None = None) -> Scene:
        return Scene(world, today or world, self.words_in(world.rules))


def by_kind(*verbs: Verb) -> dict[str, Verb]:
    return {verb.name: verb for verb in verbs}


def take_step(world: World, seq: int, step: Step, fact: object) -> None:
    """Move the world on by one fact. Never raises on a well-formed one."""
    world.seq = seq
    try:
        step(world, fact)
    except Dangling as gone:
        world.flag("dangling", what=gone.what, name=gone.name)


def take_steps(world: World, beats: Iterable[tuple[int, Step, Any]]) -> None:
    """`take_step` for each, without the cost of its call."""
    for world.seq, step, fact in beats:
        try:
            step(world, fact)
        except Dangling as gone:
            world.flag("dangling", what=gone.what, name=gone.name)


def _folders() -> dict[str, Path]:
    return _games_in(*package.__path__)


@functools.cache
def _games_in(*tops: str) -> dict[str, Path]:
    """Every reading of a journal asks."""
    found = (path.parent for top in tops for path in Path(top).glob("*/default.toml"))
    return {folder.name: folder for folder in found}


def names() -> list[str]:
    return sorted(_folders())


@functools.cache
def load(name: str) -> System:
    system: System = importlib.import_module(f"rules.{choose(name, names(), {})}").SYSTEM
    return system
