"""Exact chances in the Jorune game."""

from collections import defaultdict
from fractions import Fraction
from typing import Any, cast

import attrs

from rules import odds
from rules.actions import Action
from rules.dice import Pool
from rules.facts import OpeningRoll
from rules.jorune import combat, facts, pools, sheets
from rules.jorune.actions import ATTACK, MODIFIERS, WITH
from rules.jorune.sheets import JoruneCharacter
from rules.jorune.state import JoruneWorld
from rules.jorune.tables import DAMAGE_SIDES, SIDES, ZERO_UNLESS_GIVEN
from rules.odds import Odds, Outcome
from rules.parameters import Text, Whole
from rules.refusals import Refusal
from rules.scene import Scene
from rules.tables import MOST_VALUE

_MOVES = ("boxer-step", "charge")
_LEVELS = range(1, SIDES + 1)


def check(scene: Scene, who: str, attribute: str | None = None, target: int | None = None) -> Odds:
    """Of a bare pool at a difficulty, or of a character's move."""
    world = cast(JoruneWorld, scene.world)
    count = odds.bare_count(scene, who, SIDES)
    people: tuple[int, ...] = ()
    if count is not None:
        pool = Pool(count, SIDES, counting="at-most", target=world.rules.attack.level)
    elif attribute is None:
        raise Refusal("Name the move too: {choices}.", choices=", ".join(_MOVES))
    else:
        people = (scene.character(who),)
        pool = pools.move(
            world, world.characters[people[0]], scene.word("moves", attribute, _MOVES), 0
        )
    if target is not None:
        pool = attrs.evolve(pool, target=target, modifiers=())
    spread = odds.spread(pool)
    outcomes = tuple(Outcome("successes", spread[n], count=n) for n in sorted(spread))
    return Odds((pool,), outcomes, (Outcome("success", odds.at_least(pool, 1)),), people)


def attack(
    scene: Scene, who: str, target: str, using: facts.Defence | None = None, **modifiers: Any
) -> Odds:
    world = cast(JoruneWorld, scene.world)
    sides = {"who": _side(scene, world, who, -1), "target": _side(scene, world, target, -2)}
    fact = cast(facts.Attack, ATTACK.build(scene, sides | modifiers))
    result = _exchange(world, fact, using)
    if fact.ranged:
        return result
    by_level = (
        Outcome(
            "level",
            _exchange(world, attrs.evolve(fact, level=each), using).notes[0].chance,
            count=each,
        )
        for each in _LEVELS
    )
    return attrs.evolve(result, notes=(*result.notes, *by_level))


def of_opening(world: JoruneWorld, fact: OpeningRoll) -> Odds | None:
    if (
        not isinstance(fact, facts.Attack)
        or fact.grab
        or not world.characters.keys() >= {*fact.people()}
    ):
        return None
    return _exchange(world, fact, None)


def _side(scene: Scene, world: JoruneWorld, typed: str, spare_id: int) -> int:
    """A bare pool is a stand-in with that many dots. The world here is a scratch one."""
    count = odds.bare_count(scene, typed, SIDES)
    if count is None:
        return scene.character(typed)
    sheet = dict.fromkeys(ZERO_UNLESS_GIVEN, 0) | {"unarmed": count, "movement": count}
    world.characters[spare_id] = JoruneCharacter(id=spare_id, name="", sheet=sheet, max_hp=1, hp=1)
    return spare_id


def _exchange(world: JoruneWorld, fact: facts.Attack, using: facts.Defence | None) -> Odds:
    attacker, victim = world.characters[fact.who], world.characters[fact.target]
    blow = combat.blow_of(world, fact, sheets.weapon(world, attacker), 0, None)
    opening = pools.attack(world, attacker, victim, fact)
    answer = pools.defence(world, victim, blow, using or pools.usual_defence(world, victim, blow))
    costs: dict[int, Fraction] = defaultdict(Fraction)
    miss = critical = Fraction(0)
    calm = Fraction(world.rules.damage.critical_face - 1, DAMAGE_SIDES)
    for margin, chance in odds.chances(odds.margins(opening, answer)).items():
        if margin <= 0:
            miss += chance
            continue
        pool = pools.damage(world, attacker, victim, attrs.evolve(blow, score=margin))
        critical += chance * (1 - calm**pool.count)
        for cost, share in odds.spread(pool).items():
            costs[cost] += chance * share
    wounding = [Outcome("damage", costs[cost], cost, is_hit=True) for cost in sorted(costs) if cost]
    return Odds(
        (opening, answer),
        (Outcome("miss", miss, 0), Outcome("absorbed", costs[0], 0, is_hit=True), *wounding),
        (Outcome("any-wound", 1 - miss - costs[0]), Outcome("critical", critical)),
        tuple(who for who in fact.people() if who > 0),
    )


_DIFFICULTY = Whole("target", "", "--target N", "The difficulty.", least=-MOST_VALUE)
ODDS = [
    Action(
        "odds-check",
        check,
        "",
        "The chance of each number of successes.",
        "odds check 3d20 --target 14",
        [odds.WHO, Text("attribute", word="[ATTRIBUTE]"), _DIFFICULTY],
    ),
    Action(
        "odds-attack",
        attack,
        "",
        "The chance of each wound.",
        "odds attack Maëlle Ramian --with dodge",
        [odds.WHO, odds.TARGET, WITH, *MODIFIERS],
    ),
]
