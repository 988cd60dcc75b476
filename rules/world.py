"""The state inside one fold. Mutable and private: callers get the frozen views of `rules.views`.

A game subclasses these and narrows their fields. All of it must survive a trip through JSON,
for checkpoints, so parts refer to each other by id.
"""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, TypeVar

from attrs import define, field

from rules.facts import Activity
from rules.findings import Change, Finding
from rules.pace import Pace
from rules.tables import Rules

Row = TypeVar("Row")
NOTHING: Mapping[str, Any] = MappingProxyType({})


class Dangling(Exception):
    """A fact names what is no longer there. A step raises it before changing anything."""

    def __init__(self, what: str, name: int | str) -> None:
        self.what = what
        self.name = name


@define
class Wound:
    id: int
    severity: str | None
    open: int
    part: str | None = None
    care: str | None = None
    dawns: int = 0
    """Dawns spent untreated."""
    tended: bool = False
    """Whether it has ever been treated or regained HP."""
    fight: int | None = None
    waits: str | None = None
    """Its thread, once a dawn past that thread's day has been played. Such dawns pass it by."""
    effect: str | None = None
    """That which caused it."""


@define
class Effect:
    """With what is left of it."""

    id: int
    name: str
    days: int | None = None
    rounds: int | None = None
    rolls: int | None = None

    def feeds(self, wound: Wound) -> bool:
        return wound.id == self.id and wound.effect == self.name


@define(kw_only=True)
class Character:
    id: int
    name: str
    player: str | None = None
    npc: bool = False
    activity: Activity = "active"
    sheet: dict[str, int] = field(factory=dict)
    """What was entered. `World.value` knows the rest."""
    traits: dict[str, str] = field(factory=dict)
    gear: dict[str, str] = field(factory=dict)
    counters: dict[str, int] = field(factory=dict)
    effects: list[Effect] = field(factory=list)
    max_hp: int = 0
    hp: int = 0
    """The maximum less all open wounds, kept up by `rules.wounds`."""
    wounds: list[Wound] = field(factory=list)
    dead: bool = False
    died_at: int = 0
    died_on: int = 0
    dying_dawns: int = 0
    resting: bool = True
    potion: str | None = None
    potion_ticks: int = 0
    fights: list[int] = field(factory=list)
    """More than one only where `already-fighting` stands."""
    owed: int = 0
    owing_since: int | None = None
    """Owed dawns are counted from this day on, so that a dawn need not visit every fighter."""
    unexplained: bool = False
    """Since they were last whole, their HP have moved for reasons that this world lacks."""

    @property
    def out(self) -> bool:
        return self.hp <= 0 or self.dead

    def has(self, effect: str) -> bool:
        return any(each.name == effect for each in self.effects)


@define(kw_only=True)
class Fighter:
    """What belongs to one character in one fight. Kept when they leave, for when they rejoin."""

    present: bool = True


@define(kw_only=True)
class Fight:
    id: int
    name: str
    round: int = 1
    fighters: dict[int, Fighter] = field(factory=dict)
    latest: int = 0
    """The last fact of this fight so far."""


@define
class Opener:
    """One of the GM's rolls, whose results are judged once it is answered."""

    roll: str
    faces: tuple[int, ...]
    total: int | None
    given: dict[str, int]


@define
class Debt:
    """One of the GM's rolls that someone owes: an answer, or else a follow-up."""

    roll: str
    by: int
    opener: Opener | None = None
    is_alone: bool = False
    """The exchange has no target."""
    rolled: tuple[int, ...] = ()
    """The exchange's rolls so far."""


@define
class Opening:
    """A roll that waits for its answer."""

    id: int
    kind: str
    who: int
    target: int
    fight: int | None
    score: int
    owed: Debt | None = field(default=None, kw_only=True)
    """None where it is the game's own."""


@define(kw_only=True)
class Account:
    """What the steps have reported. No part of the state."""

    findings: list[Finding] = field(factory=list)
    changes: list[Change] | None = None
    """None where no one is listening, which saves replay from building them."""
    unheard: set[int] = field(factory=set)
    """The characters whose changes the listener has no more use for, and may be spared."""
    verbose: bool = False
    """Also report the arithmetic of rolls, and other changes that leave a character as it was."""
    tells_idle: bool = False
    """Also report each dawn at which a wound was left as it was, and why."""
    outcome: dict[str, Any] = field(factory=dict)
    excused: int = 0
    """An event that is `acts-while-out`, and so nothing else."""
    score: int | None = None
    """What the roll is known to have scored, in a world that lacks some of the reasons."""


@define
class Held:
    """A fight, or an open roll, at the end of the day that its thread has reached."""

    world: Any
    people: frozenset[int]


@define(kw_only=True)
class World:
    CHARACTER: ClassVar[type[Character]] = Character
    FIGHT: ClassVar[type[Fight]] = Fight
    FIGHTER: ClassVar[type[Fighter]] = Fighter
    OPENING: ClassVar[type[Opening]] = Opening
    UNSTATED: ClassVar[Mapping[str, int]] = {}
    """The values that every sheet has, as they are where nothing gives them."""

    rules: Rules
    rules_seq: int = 0
    day: int
    seq: int = 0
    """The event being folded."""
    characters: dict[int, Character] = field(factory=dict)
    wounded: set[int] = field(factory=set)
    """The living who have an open wound, so that a dawn need not visit everyone."""
    affected: set[int] = field(factory=set)
    """Likewise, those who have an effect."""
    fights: dict[int, Fight] = field(factory=dict)
    openings: dict[int, Opening] = field(factory=dict)
    account: Account = field(factory=Account)
    pace: Pace = field(factory=Pace)
    held: dict[int, Held] = field(factory=dict)
    """Only to be read. No checkpoint lies past the pace's horizon, so none has any."""

    def day_of(self, who: int) -> int:
        """Their own day."""
        days = self.pace.days
        return min(self.day, days[who]) if who in days else self.day

    def character(self, who: int) -> Character:
        try:
            return self.characters[who]
        except KeyError:
            raise Dangling("character", who) from None

    def fight(self, fight: int) -> Fight:
        try:
            return self.fights[fight]
        except KeyError:
            raise Dangling("fight", fight) from None

    def value(self, character: Character, key: str) -> int:
        """What was entered beats the house rules, and they beat the game."""
        entered = character.sheet.get(key)
        if entered is not None:
            return entered
        work = self.rules.house.derived.get(key)
        return work(self, character, None, NOTHING) if work else self.unstated(character, key)

    def trait(self, character: Character, key: str) -> str:
        work, rule = self.rules.house.derived.get(key), self.rules.sheet.get(key)
        if key in character.traits or rule is None:
            return character.traits.get(key, "")
        return work(self, character, None, NOTHING) if work else str(rule.default or "").strip("'")

    def number(
        self,
        formula: int | str,
        character: Character,
        other: Character | None = None,
        given: Mapping[str, Any] = NOTHING,
    ) -> int:
        if isinstance(formula, int):
            return formula
        number: int = self.rules.house.works[formula](self, character, other, given)
        return number

    def amount(self, formula: int | str, character: Character) -> int:
        """Of HP, which a formula cannot turn from a gain into a loss."""
        return formula if isinstance(formula, int) else max(0, self.number(formula, character))

    def flag(self, code: str, /, **values: Any) -> None:
        if self.account.excused != self.seq:
            self.account.findings.append(Finding(code, self.seq, values))

    def change(self, rule: str, who: int | None, hp: int = 0, /, **values: Any) -> None:
        """Report what alters a character's story."""
        account = self.account
        if account.changes is not None and who not in account.unheard:
            account.changes.append(Change(self.seq, self.day, rule, who, hp, values))

    def remark(self, rule: str, who: int | None, /, **values: Any) -> None:
        """Report what only a reader of this one event wants to know."""
        if self.account.verbose and self.account.changes is not None:
            self.account.changes.append(Change(self.seq, self.day, rule, who, 0, values, True))

    # What follows is for a game to override.

    def unstated(self, character: Character, key: str) -> int:
        return self.UNSTATED.get(key, 0)

    def gear_field(self, character: Character, slot: str, key: str) -> Any:
        """None for an empty slot or a missing field."""
        return self.rules.gear.get(slot, {}).get(character.gear.get(slot, ""), {}).get(key)

    def on_sheet(self, character: Character, keys: Collection[str], is_new: bool) -> None:
        """Those keys have just been written."""

    def marks(self, character: Character) -> tuple[str, ...]:
        """The game's own conditions that a character is in, such as `halved`."""
        return ()

    def fighter_numbers(self, fight: Fight, character: Character) -> dict[str, int]:
        """The game's own numbers for one fighter, such as initiative."""
        return {}

    def order_of(self, fight: Fight) -> list[int]:
        return [who for who, fighter in fight.fighters.items() if fighter.present]

    def on_dawn(self) -> None:
        pass

    def on_entering(self, fight: Fight, character: Character) -> None:
        pass

    def on_falling(self, character: Character) -> None:
        pass

    def on_round(self, fight: Fight) -> None:
        pass


def row(table: Mapping[str, Row], name: str) -> Row:
    try:
        return table[name]
    except KeyError:
        raise Dangling("row", name) from None
