"""The tables of a ruleset that every game shares.

A default here is the value that leaves a rule off. A game's own numbers are in its default.toml,
so a key added later changes nothing for a ruleset that was stored without it.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal

from attrs import asdict, field, fields, frozen
from msgspec import Meta

from rules.house.book import House
from rules.house.tables import HouseTables, Lore, Use, amounts

MOST_HP = 100_000
MOST_VALUE = 100
FURTHEST = 100_000

Count = Annotated[int, Meta(ge=0, le=100)]
Positive = Annotated[int, Meta(ge=1, le=100)]
Modifier = Annotated[int, Meta(ge=-100, le=100)]
Points = Annotated[int, Meta(ge=0, le=MOST_HP)]
PositivePoints = Annotated[int, Meta(ge=1, le=MOST_HP)]


@frozen
class Severity:
    margin: PositivePoints
    damage: Points
    disables: bool = False
    deadly: bool = False
    heals_every_days: Positive | None = None


@frozen
class Healing:
    decay_every_days: Positive | None = None
    decay_hp: Points | str = 0
    decay_per: Literal["character", "wound"] = "character"
    needs_rest: bool = True
    zero_hp: Literal["down", "dead"] = "down"
    dying_days: Positive | None = None
    potions_in_fight: bool = True
    natural: Points | str | None = None


@frozen
class Potion:
    hp: Points | str
    rounds: Positive


@frozen(kw_only=True)
class Rules(HouseTables):
    if TYPE_CHECKING:
        house: House = field(init=False)

    system: str
    healing: Healing = Healing()
    care: dict[str, Points | str] = field(factory=dict)
    potions: dict[str, Potion] = field(factory=dict)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "house", House(self, self.lore(), self.formulas()))

    def plain(self) -> dict[str, Any]:
        """The game's own tables come first."""
        data = asdict(self)
        return {f.name: data[f.name] for f in sorted(fields(type(self)), key=lambda f: f.inherited)}

    # What follows is for a game to override.

    def lore(self) -> Lore:
        return Lore()

    def formulas(self) -> Iterator[Use]:
        """The game's own keys that may hold one."""
        yield Use("healing.natural", self.healing.natural)
        yield Use("healing.decay_hp", self.healing.decay_hp)
        yield from amounts("care", self.care)
        yield from (Use(f"potions.{name}.hp", row.hp) for name, row in self.potions.items())

    def named_values(self) -> list[tuple[str, ...]]:
        """The game's own keys that name a number of the sheet."""
        return []

    @property
    def severities(self) -> dict[str, Severity]:
        """Empty in a game whose wounds have no severity."""
        return {}

    def check(self) -> None:
        """Refuse what is wrong only across keys."""
