"""Exact chances in the d10 game."""

from collections.abc import Mapping
from fractions import Fraction
from typing import cast

import attrs

from rules import odds
from rules.actions import Action
from rules.d10 import facts, pools
from rules.d10.actions import ATTRIBUTE, OPPONENTS, TARGET_NUMBER
from rules.d10.combat import absorbed_by, wound_for
from rules.d10.state import D10Opening, D10World
from rules.d10.tables import ATTRIBUTES, SIDES
from rules.dice import Pool
from rules.facts import OpeningRoll
from rules.fights import shared_fight
from rules.odds import Odds, Outcome
from rules.parameters import Choice, Text
from rules.refusals import Refusal
from rules.scene import Scene
from rules.verbs import RANGED
from rules.world import Character


def check(scene: Scene, who: str, attribute: str | None = None, target: int | None = None) -> Odds:
    world = cast(D10World, scene.world)
    target = target or world.rules.checks.target
    count = odds.bare_count(scene, who, SIDES)
    people: tuple[int, ...] = ()
    if count is not None:
        pool = Pool(count, SIDES, counting="at-least", target=target)
    elif attribute is None:
        raise Refusal("Name the attribute too: {choices}.", choices=", ".join(ATTRIBUTES))
    else:
        people = (scene.character(who),)
        pool = pools.check(world.characters[people[0]], attribute, target)
    spread = odds.spread(pool)
    if world.rules.checks.botch == "all-ones":
        botches = min(pool.count, 1)
    else:
        botches = (target - 1) ** pool.count - (target - 2) ** pool.count
    return Odds(
        (pool,),
        tuple(Outcome("successes", spread[n], count=n) for n in sorted(spread)),
        (Outcome("success", 1 - spread[0]), Outcome("botch", Fraction(botches, SIDES**pool.count))),
        people,
    )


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
    if isinstance(defender, Character) and defender.out:
        absorbs = absorbed_by(world.rules, defender) if absorbs is None else absorbs
        defender = pools.NO_DICE
    return _contest(world, attacker, defender, ranged, opponents, absorbs)


def of_opening(world: D10World, fact: OpeningRoll) -> Odds | None:
    if not isinstance(fact, facts.Attack) or not set(fact.people()) <= set(world.characters):
        return None
    attacker, defender = world.characters[fact.who], world.characters[fact.target]
    return _contest(world, attacker, defender, fact.ranged, None, None)


def _side(scene: Scene, typed: str) -> Character | Pool:
    count = odds.bare_count(scene, typed, SIDES)
    return scene.world.characters[scene.character(typed)] if count is None else Pool(count, SIDES)


def _contest(
    world: D10World,
    attacker: Character | Pool,
    defender: Character | Pool,
    ranged: bool,
    opponents: int | None,
    absorbs: int | None,
) -> Odds:
    opening = attacker if isinstance(attacker, Pool) else pools.attack(world, attacker, ranged)
    if isinstance(defender, Pool):
        answer = defender
    else:
        answer = _answer(world, attacker, defender, ranged, opponents)
        absorbs = absorbed_by(world.rules, defender) if absorbs is None else absorbs
    weapon = None
    if ranged and isinstance(attacker, Character):
        weapon = world.rules.ranged.get(attacker.gear.get("ranged", ""))
    absorbs = 0 if weapon and weapon.ignores_armour else absorbs or 0
    margins = odds.margins(opening, answer)
    mishaps: list[Outcome] = []
    if weapon and weapon.powder:
        margins, mishaps = _with_powder(world, opening, answer, margins)
    hits = odds.regroup(margins, lambda margin: wound_for(world.rules, margin, absorbs)[0])
    outcomes = [Outcome("miss", hits.get(None, Fraction(0)), 0)]
    for name, row in sorted(world.rules.wounds.items(), key=lambda each: each[1].margin):
        cost = wound_for(world.rules, row.margin, absorbs)[1]
        outcomes.append(Outcome(name, hits.get(name, Fraction(0)), cost))
    wounding = Outcome("any-wound", sum((o.chance for o in outcomes if o.hp), Fraction(0)))
    people = tuple(side.id for side in (attacker, defender) if isinstance(side, Character))
    return Odds((opening, answer), (*outcomes, *mishaps), (wounding,), people)


def _answer(
    world: D10World,
    attacker: Character | Pool,
    defender: Character,
    ranged: bool,
    opponents: int | None,
) -> Pool:
    opening = D10Opening(0, "attack", 0, defender.id, None, 0)
    if isinstance(attacker, Character):
        opening.ambush = defender.id in world.ambushes_of(attacker)
        fight = shared_fight(attacker, defender)
        if fight and opponents is None:
            # The attack itself turns the attacker towards the defender, or with a shot, away.
            counted = world.fights[fight].fighters[attacker.id].facing == defender.id
            opponents = pools.facing(world, world.fights[fight], defender.id) - counted
            opponents += not ranged
    return pools.answer(world, defender, opening, opponents)


def _with_powder(
    world: D10World, opening: Pool, answer: Pool, margins: odds.Spread
) -> tuple[Mapping[int, Fraction], list[Outcome]]:
    """The chance of each margin from a shot that is really fired, and of the two mishaps."""
    powder = world.rules.powder
    misfires = Fraction(max(0, powder.misfires_up_to - powder.explodes_up_to), SIDES)
    fires = 1 - misfires - Fraction(powder.explodes_up_to, SIDES)
    if world.rules.combat.two_ones_explode and opening.count > 1:
        margins = _without_two_ones(opening, answer)
    fired = {margin: chance * fires for margin, chance in margins.items()}
    explodes = 1 - misfires - sum(fired.values(), Fraction(0))
    return fired, [Outcome("misfire", misfires), Outcome("explosion", explodes)]


def _without_two_ones(opening: Pool, answer: Pool) -> odds.Spread:
    """Margins over the throws with no 1 or a single 1. The rest of the dice are d9s, plus one."""
    margins: dict[int, Fraction] = {}
    count = opening.count
    for ones, ways in ((0, 1), (1, count)):
        weight = Fraction(ways * (SIDES - 1) ** (count - ones), SIDES**count)
        rest = Pool(count - ones, SIDES - 1, bonus=opening.bonus + count)
        for margin, chance in odds.margins(rest, answer).items():
            margins[margin] = margins.get(margin, Fraction(0)) + chance * weight
    return margins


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
