"""Exact chances. Never part of a recorded outcome."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from attrs import frozen

from rules.dice import MOST_DICE, Pool, check_size
from rules.parameters import Text
from rules.refusals import Refusal
from rules.scene import Scene
from rules.typed import is_whole, loosely, whole

Spread = Mapping[int, Fraction]
WHO, TARGET = Text("who", word="NAME|DICE"), Text("target", word="TARGET|DICE")


@frozen
class Outcome:
    name: str
    chance: Fraction
    hp: int | None = None
    """What it costs, where that is one number."""
    count: int | None = None
    """The successes or the level that it stands for."""


@frozen
class Odds:
    pools: tuple[Pool, ...]
    outcomes: tuple[Outcome, ...]
    """They exclude each other and add up to 1."""
    notes: tuple[Outcome, ...] = ()
    """Further chances, which overlap the outcomes."""
    people: tuple[int, ...] = ()


def spread(pool: Pool) -> Spread:
    """The chance of each score of a pool."""
    import icepool  # slow to import

    check_size(pool)
    die = icepool.Die([pool.worth(face) for face in range(1, pool.sides + 1)])
    total = _chances(pool.count @ die)
    if pool.counting == "sum":
        return regroup(total, lambda score: score + pool.bonus)
    return regroup(total, lambda score: max(0, score))


def margins(opening: Pool, answer: Pool) -> Spread:
    """The chance of each difference between two pools' scores."""
    import icepool

    def die(pool: Pool) -> Any:
        scale = pool.sides**pool.count
        return icepool.Die({score: int(p * scale) for score, p in spread(pool).items()})

    return _chances(die(opening) - die(answer))


def _chances(die: Any) -> Spread:
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


def regroup(chances: Spread, group: Callable[[int], Any]) -> dict[Any, Fraction]:
    grouped: dict[Any, Fraction] = defaultdict(Fraction)
    for score, chance in chances.items():
        grouped[group(score)] += chance
    return dict(grouped)


def at_least(pool: Pool, score: int) -> Fraction:
    return sum((p for each, p in spread(pool).items() if each >= score), Fraction(0))


def bare_count(scene: Scene, typed: str, sides: int) -> int | None:
    """The size of a pool typed as `5` or `5d10`; None where it is a character's name."""
    if any(loosely(each.name) == loosely(typed) for each in scene.today.characters.values()):
        return None
    count, _, die = loosely(typed).replace("k", "d").partition("d")
    if not is_whole(count):
        return None
    if die and die != str(sides):
        raise Refusal("This roll uses the d{sides}. Type it like 5d{sides}.", sides=sides)
    return whole(count, typed, 0, MOST_DICE)
