"""The state inside one fold. Mutable and private: callers get the frozen views of `rules.views`.

A game subclasses these and narrows their fields. All of it must survive a trip through JSON,
for checkpoints, so parts refer to each other by id.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, TypeVar

from attrs import define, field

from rules.facts import Activity
from rules.findings import Change, Finding
from rules.pace import Pace
from rules.tables import Rules

Row = TypeVar("Row")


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


@define(kw_only=True)
class Character:
    id: int
    name: str
    player: str | None = None
    npc: bool = False
    activity: Activity = "active"
    sheet: dict[str, int] = field(factory=dict)
    traits: dict[str, str] = field(factory=dict)
    gear: dict[str, str] = field(factory=dict)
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
class Opening:
    """A roll that waits for its answer."""

    id: int
    kind: str
    who: int
    target: int
    fight: int | None
    score: int


@define(kw_only=True)
class Account:
    """What the steps have reported. No part of the state."""

    findings: list[Finding] = field(factory=list)
    changes: list[Change] | None = None
    """None where no one is listening, which saves replay from building them."""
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

    rules: Rules
    rules_seq: int = 0
    day: int
    seq: int = 0
    """The event being folded."""
    characters: dict[int, Character] = field(factory=dict)
    wounded: set[int] = field(factory=set)
    """The living who have an open wound: all that a dawn needs to visit."""
    fights: dict[int, Fight] = field(factory=dict)
    openings: dict[int, Opening] = field(factory=dict)
    account: Account = field(factory=Account)
    pace: Pace = field(factory=Pace)
    held: dict[int, Held] = field(factory=dict)
    """Only to be read. No checkpoint lies past the pace's horizon, so none has any."""

    def day_of(self, who: int) -> int:
        """Their own day."""
        return min(self.day, self.pace.days.get(who, self.day))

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

    def flag(self, code: str, /, **values: Any) -> None:
        if self.account.excused != self.seq:
            self.account.findings.append(Finding(code, self.seq, values))

    def change(self, rule: str, who: int | None, hp: int = 0, /, **values: Any) -> None:
        """Report what alters a character's story."""
        if self.account.changes is not None:
            self.account.changes.append(Change(self.seq, self.day, rule, who, hp, values))

    def remark(self, rule: str, who: int | None, /, **values: Any) -> None:
        """Report what only a reader of this one event wants to know."""
        if self.account.verbose and self.account.changes is not None:
            self.account.changes.append(Change(self.seq, self.day, rule, who, 0, values, True))

    # What follows is for a game to override.

    def write_sheet(self, character: Character, sheet: Mapping[str, int | str]) -> None:
        for key, value in sheet.items():
            if isinstance(value, str):
                character.traits[key] = value
            else:
                character.sheet[key] = value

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
