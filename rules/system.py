"""What a game system provides, and the one step that recording, replay and audit all take."""

import functools
import importlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

import msgspec
from attrs import frozen

from rules import ruleset, shapes
from rules.dice import Pool
from rules.facts import Fact, OpeningRoll, Roll
from rules.findings import Due
from rules.odds import Odds
from rules.ruleset import Ruleset
from rules.scene import Scene
from rules.tables import Rules
from rules.typed import BadInput, choose
from rules.world import Dangling, World

Step = Callable[[Any, Any], None]
DiceDue = dict[str, Pool]
"""The dice that a fact needs, in the order they are rolled, by the field that holds them."""

_HERE = Path(__file__).parent


@frozen
class Verb:
    """One kind of fact, with all that the journal needs to handle it."""

    fact: type[Fact]
    build: Callable[..., Fact]
    step: Step
    dice: Callable[[Any, Any], DiceDue] | None = None

    def dice_due(self, world: World, fact: Fact) -> DiceDue:
        try:
            return self.dice(world, fact) if self.dice else {}
        except Dangling:
            return {}

    def faces_due(self, world: World, roll: Roll) -> Pool:
        """The pool of the roll itself, without single dice such as a mishap die."""
        return self.dice_due(world, roll).get("faces", Pool(0, roll.SIDES))


class Chances(Protocol):
    """A game's `odds` module."""

    def check(self, scene: Scene, who: str, **options: Any) -> Odds: ...

    def attack(self, scene: Scene, who: str, target: str, **options: Any) -> Odds: ...

    def of_opening(self, world: World, fact: OpeningRoll) -> Odds | None: ...


@frozen(kw_only=True, eq=False)
class System:
    name: str
    rules: type[Rules]
    world: type[World]
    verbs: Mapping[str, Verb]
    words: Mapping[str, dict[str, str]]
    """The rulebook's own words for sheet keys, gear and the rows of each table."""
    sheet_keys: Callable[[Any], Sequence[str]]
    gear_keys: Sequence[str]
    least_sheet: Mapping[str, int]
    """The keys that a new character needs, with values to show in an example."""
    due: Callable[[Any], list[Due]]
    attacks: Callable[[Any, Any], list[Due]]
    """Those that may still be made in a fight's round, as `melee` or `ranged`."""

    @property
    def folder(self) -> Path:
        return _HERE / self.name

    @property
    def odds(self) -> Chances:
        chances: Chances = importlib.import_module(f"rules.{self.name}.odds")
        return chances

    def default(self) -> Ruleset:
        return ruleset.parse((self.folder / "default.toml").read_text(encoding="utf-8"))

    def resolve(self, base: Ruleset, changes: Ruleset) -> tuple[Ruleset, Ruleset]:
        """Merge a GM's file over a ruleset. Also gives the file back, in the proper words."""
        if changes.get("system", self.name) != self.name:
            raise BadInput(
                "This file is for the game {other}, but the campaign plays {game}. "
                "To play another game, start a new campaign.",
                other=changes["system"],
                game=self.name,
            )
        changes = ruleset.rename_rows(changes, base, self.words)
        merged = ruleset.merge(base, changes)
        shapes.validate(merged, self.rules, "")
        self.build(merged).check()
        return merged, changes

    def build(self, resolved: Ruleset) -> Rules:
        return msgspec.convert(resolved, self.rules)

    def scene(self, world: World, today: World | None = None) -> Scene:
        return Scene(world, today or world, self.words)


def by_kind(*verbs: Verb) -> dict[str, Verb]:
    return {verb.fact.KIND: verb for verb in verbs}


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


def names() -> list[str]:
    return sorted(path.parent.name for path in _HERE.glob("*/default.toml"))


@functools.cache
def load(name: str) -> System:
    system: System = importlib.import_module(f"rules.{choose(name, names(), {})}").SYSTEM
    return system
