"""The tables of a ruleset that every game shares.

A default here is the value that leaves a rule off. A game's own numbers are in its default.toml,
so a key added later changes nothing for a ruleset that was stored without it.
"""

from typing import Annotated, Literal

from attrs import field, frozen
from msgspec import Meta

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


@frozen
class Healing:
    decay_every_days: Positive | None = None
    decay_hp: Points = 0
    decay_per: Literal["character", "wound"] = "character"
    needs_rest: bool = True
    zero_hp: Literal["down", "dead"] = "down"
    dying_days: Positive | None = None
    potions_in_fight: bool = True


@frozen
class Potion:
    hp: Points
    rounds: Positive


@frozen(kw_only=True)
class Rules:
    system: str
    healing: Healing = Healing()
    care: dict[str, Points] = field(factory=dict)
    potions: dict[str, Potion] = field(factory=dict)

    @property
    def severities(self) -> dict[str, Severity]:
        """Empty in a game whose wounds have no severity."""
        return {}

    def check(self) -> None:
        """Refuse what is wrong only across keys."""
