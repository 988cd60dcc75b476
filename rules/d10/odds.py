"""Exact chances in the d10 game."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import cast

import attrs

from rules import odds
from rules.actions import Action
from rules.d10 import facts, pools
from rules.d10.actions import ATTRIBUTE, OPPONENTS, TARGET_NUMBER
from rules.d10.combat import absorbed_by, hit_of
from rules.d10.state import D10Opening, D10World
from rules.d10.tables import SIDES, D10Rules
from rules.dice import Pool
from rules.facts import OpeningRoll
from rules.fights import shared_fight
from rules.odds import Odds, Outcome
from rules.parameters import Choice, Text
from rules.refusals import Refusal
from rules.scene import Scene
from rules.verbs import RANGED
from rules.world import Character

_ANYONE = Character(id=0, name="", max_hp=1, hp=1)
"""Whom a formula takes bare dice for."""


def check(scene: Scene, who: str, attribute: str | None = None, target: int | None = None) -> Odds:
    world = cast(D10World, scene.world)
    count = odds.bare_count(scene, who, SIDES)
    people: tuple[int, ...] = ()
    if count is not None:
        target = target or world.rules.checks.target
        pool = attrs.evolve(_bare(world, count), counting="at-least", target=target)
    elif attribute is None:
        choices = ", ".join(ATTRIBUTE.choices(world.rules))
        raise Refusal("Name the attribute too: {choices}.", choices=choices)
    else:
        people = (scene.character(who),)
        pool = pools.check(world, world.characters[people[0]], attribute, target)
    spread = odds.spread(pool)
    likely = (n for n in sorted(spread) if not pool.explodes or spread[n] > 1e-6 or n <= pool.count)
    return Odds(
        (pool,),
        tuple(Outcome("successes", spread[n], count=n) for n in likely),
        (Outcome("success", 1 - spread.get(0, Fraction(0))), Outcome("botch", _botch(world, pool))),
        people,
    )


def _bare(world: D10World, count: int) -> Pool:
    return Pool(count, SIDES, explodes=world.rules.dice.explode_on or 0)


def _botch(world: D10World, pool: Pool) -> Fraction:
    if world.rules.checks.botch == "all-ones":
        return Fraction(min(pool.count, 1), SIDES**pool.count)
    # A die may fail, explode, and fail again, any number of times.
    again = max(0, pool.target - pool.explodes) if pool.explodes else 0
    fails = pool.target - 1 - again
    with_ones, without = Fraction(fails, SIDES - again), Fraction(fails - 1, SIDES - again)
    return with_ones**pool.count - without**pool.count


def attack(
    scene: Scene,
    who: str,
    target: str,
    ranged: bool = False,
    opponents: int | None = None,
    armour: str | None = None,
) -> Odds:
    world = cast(D10World, scene.world)
    attacker, defender = (_side(scene, typed) for typed in (who, target))
    absorbs = None
    if armour is not None:
        worn = Choice("armour", table="armour", empty="none").take(scene, armour)
        absorbs = world.rules.armour[worn].absorbs if worn else 0
    return _contest(world, attacker, defender, ranged, opponents, absorbs)


def of_opening(world: D10World, fact: OpeningRoll) -> Odds | None:
    if not isinstance(fact, facts.Attack) or not world.characters.keys() >= {*fact.people()}:
        return None
    attacker, defender = world.characters[fact.who], world.characters[fact.target]
    return _contest(world, attacker, defender, fact.ranged, None, None, fact)


def _side(scene: Scene, typed: str) -> Character | Pool:
    count = odds.bare_count(scene, typed, SIDES)
    world = cast(D10World, scene.world)
    return world.characters[scene.character(typed)] if count is None else _bare(world, count)


def _contest(
    world: D10World,
    attacker: Character | Pool,
    defender: Character | Pool,
    ranged: bool,
    opponents: int | None,
    absorbs: int | None,
    fact: facts.Attack | None = None,
) -> Odds:
    one, other = (side if isinstance(side, Character) else _ANYONE for side in (attacker, defender))
    foe = defender if isinstance(defender, Character) else None
    opening = (
        attacker if isinstance(attacker, Pool) else pools.attack(world, one, ranged, foe, fact)
    )
    if isinstance(defender, Pool):
        answer = defender
    else:
        answer = pools.NO_DICE if other.out else _answer(world, attacker, other, ranged, opponents)
    weapon = world.rules.ranged.get(one.gear.get("ranged", "")) if ranged else None
    absorbs = absorbed_by(world.rules, other) if absorbs is None else absorbs
    absorbs = 0 if weapon and weapon.ignores_armour else absorbs
    throws = [(opening, Fraction(1))]
    mishaps: list[Outcome] = []
    if weapon and weapon.powder:
        throws, mishaps = _with_powder(world, opening)
    hits: dict[tuple[str | None, int], Fraction] = defaultdict(Fraction)
    for pool, share in throws:
        ways: dict[tuple[str | None, int], int] = defaultdict(int)
        for (total, against), count in _totals(world, one, other, pool, answer, absorbs).items():
            ways[hit_of(world, one, other, total, against, absorbs)[1:]] += count
        for hit, chance in odds.chances(ways).items():
            hits[hit] += chance * share
    outcomes = _by_severity(world.rules, hits, absorbs)
    wounding = Outcome("any-wound", sum((o.chance for o in outcomes if o.hp), Fraction(0)))
    people = tuple(side.id for side in (attacker, defender) if isinstance(side, Character))
    return Odds((opening, answer), (*outcomes, *mishaps), (wounding,), people)


def _totals(
    world: D10World, one: Character, other: Character, opening: Pool, answer: Pool, absorbs: int
) -> odds.Ways[tuple[int, int]]:
    """One pair stands for all with its margin, unless the damage tells them apart."""
    house, formula = world.rules.house, world.rules.combat.margin
    if house.reads("combat.damage") & {"attack", "answer"}:
        return odds.pairs(opening, answer)
    if formula is None:
        return {(margin, 0): count for margin, count in odds.margins(opening, answer).items()}
    given = {"attack": 0, "answer": 0, "absorbs": absorbs}
    values = (part(world, one, other, given) for part in house.parts["combat.margin"].values())

    def margin(total: int, against: int) -> int:
        return world.number(formula, one, other, given | {"attack": total, "answer": against})

    return odds.pairs_by(opening, answer, odds.Likeness((formula, *values), margin))


def _by_severity(
    rules: D10Rules, hits: Mapping[tuple[str | None, int], Fraction], absorbs: int
) -> list[Outcome]:
    outcomes = [Outcome("miss", hits.get((None, 0), Fraction(0)), 0)]
    for name, row in sorted(rules.wounds.items(), key=lambda each: each[1].margin):
        usual = max(row.damage - absorbs, rules.combat.least_damage)
        for cost in sorted(hp for severity, hp in hits if severity == name) or [usual]:
            outcomes.append(Outcome(name, hits.get((name, cost), Fraction(0)), cost, is_hit=True))
    return outcomes


def _answer(
    world: D10World,
    attacker: Character | Pool,
    defender: Character,
    ranged: bool,
    opponents: int | None,
) -> Pool:
    opening = D10Opening(0, "attack", 0, defender.id, None, 0)
    if isinstance(attacker, Character):
        opening.who, opening.ambush = attacker.id, defender.id in world.ambushes_of(attacker)
        fight = shared_fight(attacker, defender)
        if fight and opponents is None:
            # The attack itself turns the attacker towards the defender, or with a shot, away.
            counted = world.fights[fight].fighters[attacker.id].facing == defender.id
            opponents = pools.facing(world, world.fights[fight], defender.id) - counted
            opponents += not ranged
    return pools.answer(world, defender, opening, opponents)


def _with_powder(
    world: D10World, opening: Pool
) -> tuple[list[tuple[Pool, Fraction]], list[Outcome]]:
    """The throws of a shot that is really fired, each with its chance; and the two mishaps."""
    powder = world.rules.powder
    misfires = Fraction(max(0, powder.misfires_up_to - powder.explodes_up_to), SIDES)
    fires = 1 - misfires - Fraction(powder.explodes_up_to, SIDES)
    throws = [(opening, fires)]
    if world.rules.combat.two_ones_explode and opening.count > 1:
        throws = [(pool, share * fires) for pool, share in _without_two_ones(opening)]
    explodes = 1 - misfires - sum((share for _, share in throws), Fraction(0))
    return throws, [Outcome("misfire", misfires), Outcome("explosion", explodes)]


def _without_two_ones(opening: Pool) -> Iterator[tuple[Pool, Fraction]]:
    """The throws with no 1 or a single 1. The rest of the dice are d9s, plus one."""
    if opening.explodes:
        raise Refusal("The chances of a gun cannot be worked out where both 1s and 10s explode.")
    count = opening.count
    for ones, ways in ((0, 1), (1, count)):
        share = Fraction(ways * (SIDES - 1) ** (count - ones), SIDES**count)
        yield Pool(count - ones, SIDES - 1, bonus=opening.bonus + count), share


ODDS = [
    Action(
        "odds-check",
        check,
        "",
        "The chance of each number of successes.",
        "odds check Réka dexterity --target 6\nodds check 5d10 --target 7",
        [odds.WHO, attrs.evolve(ATTRIBUTE, word="[ATTRIBUTE]"), TARGET_NUMBER],
    ),
    Action(
        "odds-attack",
        attack,
        "",
        "The chance of each wound.",
        "odds attack Győző Troll\nodds attack 7d10 3d10 --armour light",
        [
            odds.WHO,
            odds.TARGET,
            RANGED,
            OPPONENTS,
            Text("armour", "", "--armour ITEM", "Suppose that the defender wears this."),
        ],
    ),
]
