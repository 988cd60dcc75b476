"""The facts of the d10 game. See `rules.facts` for what may never change in them."""

from attrs import frozen

from rules.d10 import tables
from rules.facts import Answer, Group, OpeningRoll, Personal, Roll


@frozen
class Equip(Personal):
    KIND = "equip"
    gear: dict[str, str | None]


@frozen
class Face(Group):
    KIND = "fight-face"
    OF_THE_FIGHT = True
    target: int

    def people(self) -> tuple[int, ...]:
        return self.target, *self.members


@frozen(kw_only=True)
class Check(Roll):
    KIND = "check"
    SIDES = tables.SIDES
    OF_THE_FIGHT = False
    attribute: str
    target: int | None = None
    """None for the target of the rules in force."""
    firearm: bool = False
    blast_die: int | None = None


@frozen(kw_only=True)
class Willpower(Roll):
    KIND = "willpower"
    SIDES = tables.SIDES


@frozen(kw_only=True)
class Attack(OpeningRoll):
    KIND = "attack"
    SIDES = tables.SIDES
    SUMMED = True
    ranged: bool = False
    distance: int | None = None
    part: str | None = None
    mishap_die: int | None = None
    blast_die: int | None = None


@frozen(kw_only=True)
class Trick(OpeningRoll):
    KIND = "trick"
    SIDES = tables.SIDES
    SUMMED = True


@frozen(kw_only=True)
class Sneak(OpeningRoll):
    KIND = "sneak"
    SIDES = tables.SIDES
    SUMMED = True


@frozen(kw_only=True)
class Defend(Answer):
    KIND = "defend"
    SIDES = tables.SIDES
    SUMMED = True
    opponents: int | None = None
