"""Exact chances. Never part of a recorded outcome."""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from attrs import field, frozen

from rules.dice import MOST_DICE, Pool, check_size
from rules.parameters import Text
from rules.refusals import Refusal
from rules.scene import Scene
from rules.typed import is_whole, loosely, whole

NEGLIGIBLE = 1e-9
_MOST_FOLLOWED = 400
MOST_CASES = 100_000

Case = TypeVar("Case")
Ways = Mapping[Case, int]
"""In how many equally likely ways each case falls. These add up far quicker than fractions."""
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
    is_hit: bool = False
    is_own: bool = False
    """Its name is that of one of the GM's results."""


@frozen
class Odds:
    pools: tuple[Pool, ...]
    outcomes: tuple[Outcome, ...]
    """They exclude each other and add up to 1."""
    notes: tuple[Outcome, ...] = ()
    """Further chances, which overlap the outcomes."""
    people: tuple[int, ...] = ()
    expected: Fraction | None = None
    """The damage, with that of the rolls that follow."""

    @property
    def hit(self) -> Fraction:
        """Whether or not it wounds."""
        return sum((each.chance for each in self.outcomes if each.is_hit), Fraction(0))

    @property
    def damage(self) -> Fraction:
        """What is to be expected."""
        if self.expected is not None:
            return self.expected
        return sum((each.chance * each.hp for each in self.outcomes if each.hp), Fraction(0))


def _die(pool: Pool) -> Any:
    """The pool's score, as a die."""
    import icepool  # slow to import

    check_size(pool)
    check_cases(pool.count**2 * pool.sides * (depth_of(pool) + 1) // 10)
    faces = range(1, pool.sides + 1)
    die = icepool.Die([pool.worth(face) for face in faces])
    for _ in range(depth_of(pool)):
        die = icepool.Die([pool.worth(f) + (die if f >= pool.explodes else 0) for f in faces])
    total = pool.count @ die
    return total + pool.bonus if pool.counting == "sum" else total.map(lambda n: max(0, n))


def depth_of(pool: Pool) -> int:
    """How many explosions of one die are followed. A longer run is `NEGLIGIBLE`."""
    if not (pool.explodes and pool.count) or pool.explodes > pool.sides:
        return 0
    again = (pool.sides - pool.explodes + 1) / pool.sides
    depth = math.ceil(math.log(NEGLIGIBLE / pool.count) / math.log(again)) - 1
    if depth * pool.count > _MOST_FOLLOWED:
        raise Refusal("{dice} explode too often for their chances to be worked out.", dice=pool)
    return depth


@functools.lru_cache(maxsize=1024)
def _ways(pool: Pool) -> Ways[int]:
    return dict(_die(pool).items())


@functools.lru_cache(maxsize=1024)
def _spread(pool: Pool) -> Spread:
    return chances(_ways(pool))


@functools.lru_cache(maxsize=1024)
def _margins(opening: Pool, answer: Pool) -> Ways[int]:
    found: dict[int, int] = defaultdict(int)
    for (one, ways), (other, more) in itertools.product(
        _ways(opening).items(), _ways(answer).items()
    ):
        found[one - other] += ways * more
    return dict(sorted(found.items()))


def _plain(pool: Pool) -> Pool:
    """Without its reasons, so that pools with the same chances are equal."""
    return Pool(
        pool.count, pool.sides, (), pool.bonus, pool.counting, pool.target, explodes=pool.explodes
    )


def spread(pool: Pool) -> Spread:
    """The chance of each score of a pool."""
    return _spread(_plain(pool))


def margins(opening: Pool, answer: Pool) -> Ways[int]:
    """Of each difference between two pools' scores."""
    return _margins(_plain(opening), _plain(answer))


def pairs(one: Pool, other: Pool) -> Ways[tuple[int, int]]:
    """Of each two scores."""
    first, second = _ways(_plain(one)).items(), _ways(_plain(other)).items()
    check_cases(len(first) * len(second))
    return {(a, b): p * q for a, p in first for b, q in second}


@frozen
class Likeness:
    """Tells which pairs of scores come to the same. Two with equal `terms` tell it alike."""

    terms: tuple[object, ...]
    of: Callable[[int, int], int] = field(eq=False)


def pairs_by(one: Pool, other: Pool, likeness: Likeness) -> Ways[tuple[int, int]]:
    """The first pair stands for all that are like it."""
    return _pairs_by(_plain(one), _plain(other), likeness)


@functools.lru_cache(maxsize=128)
def _pairs_by(one: Pool, other: Pool, likeness: Likeness) -> Ways[tuple[int, int]]:
    firsts: dict[int, tuple[int, int]] = {}
    found: dict[tuple[int, int], int] = defaultdict(int)
    for pair, count in pairs(one, other).items():
        found[firsts.setdefault(likeness.of(*pair), pair)] += count
    return dict(found)


def too_large() -> Refusal:
    return Refusal("This roll is too large for its chances to be worked out.")


def check_cases(count: int) -> None:
    if count > MOST_CASES:
        raise too_large()


def chances(ways: Ways[Case]) -> dict[Case, Fraction]:
    total = sum(ways.values())
    return {case: Fraction(count, total) for case, count in ways.items()}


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
