"""The facts of the Jorune game. See `rules.facts` for what may never change in them."""

from typing import Literal

from attrs import frozen

from rules.facts import Answer, OpeningRoll, Personal, Roll
from rules.jorune import tables

MoveKind = Literal["boxer-step", "charge", "stand", "hold"]
Defence = Literal["parry", "dodge", "receive", "dive", "none"]
Gear = dict[str, bool | int | str | None]


@frozen
class Equip(Personal):
    KIND = "equip"
    gear: Gear


@frozen(kw_only=True)
class Initiative(Roll):
    KIND = "initiative"
    SIDES = tables.INITIATIVE_SIDES
    SUMMED = True
    spend: int = 0


@frozen(kw_only=True)
class Move(Roll):
    KIND = "move"
    SIDES = tables.SIDES
    move: MoveKind
    spend: int = 0


@frozen
class Aim(Personal):
    KIND = "aim"
    OF_THE_FIGHT = True


@frozen
class Reload(Personal):
    KIND = "reload"
    OF_THE_FIGHT = True


@frozen
class Special(Personal):
    KIND = "special"
    OF_THE_FIGHT = True
    spend: int


@frozen(kw_only=True)
class Attack(OpeningRoll):
    KIND = "attack"
    SIDES = tables.SIDES
    level: int | None = None
    """None for the level of the rules in force."""
    wrong_distance: bool = False
    grab: bool = False
    called: bool = False
    part: str | None = None
    ranged: bool | None = None
    """Never false, so that an amendment can tell `--no-ranged` from a blow that was no shot."""
    range: tables.Band | None = None
    distance: int | None = None
    running: bool = False
    unaware: bool = False
    cover: int | None = None
    spend: int = 0


@frozen(kw_only=True)
class Defend(Answer):
    KIND = "defend"
    SIDES = tables.SIDES
    using: Defence
    spend: int = 0


@frozen(kw_only=True)
class Damage(Answer):
    """It answers a hit, which is known by its attack's number."""

    KIND = "damage"
    SIDES = tables.DAMAGE_SIDES
    spend: int = 0


@frozen
class Critical(Personal):
    KIND = "critical"
    OF_THE_FIGHT = True
    against: int
    hp: int | None = None
    result: int | None = None
    """What was rolled for the GM's table, before any further 8s."""
