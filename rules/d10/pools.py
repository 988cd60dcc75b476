"""Which dice are due. The steps, `--roll`, `due` and the odds all ask here."""

import functools
from typing import Literal

from rules.actions import DiceDue
from rules.d10 import facts
from rules.d10.state import D10Fight, D10Opening, D10World
from rules.d10.tables import ATTRIBUTES, BLAST_SIDES, ONES_THAT_EXPLODE, SIDES, RangedWeapon
from rules.dice import Counting, Pool
from rules.facts import Roll
from rules.findings import Due
from rules.house.modifiers import adjusted
from rules.world import Character, Dangling

NO_DICE = Pool(0, SIDES)
MISHAP_DIE = Pool(1, SIDES)
BLAST_DIE = Pool(1, BLAST_SIDES)


def combat(world: D10World, character: Character, value: str, slot: str, crowd: int = 0) -> Pool:
    """Before any modifier."""
    rules, fights = world.rules, character.fights
    item = getattr(rules, slot).get(character.gear.get(slot))
    is_halved = world.fights[fights[-1]].fighters[character.id].halved if fights else False
    base, gear = (
        character.sheet.get(value) or world.value(character, value),
        item.bonus if item else 0,
    )
    return _combat(
        value, base, gear, rules.combat.gear_bonus, is_halved, crowd, rules.dice.explode_on
    )


# Replay asks for the same few pools again and again.
@functools.lru_cache(maxsize=4096)
def _combat(
    value: str,
    base: int,
    gear: int,
    gear_as: str,
    is_halved: bool,
    crowd: int,
    explodes: int | None,
) -> Pool:
    """half(value + gear) − crowd."""
    dice, points = (gear, 0) if gear_as == "dice" else (0, gear)
    count = base + dice
    bare, geared = (max(0, (n // 2 if is_halved else n) - crowd) for n in (base, base + gear))
    halved = count // 2 - count if is_halved else 0
    name = "shield" if value == "defence" else "weapon"
    return Pool(
        max(0, count + halved - crowd),
        SIDES,
        ((value, base), (name, dice), ("halved", halved), ("crowd", -crowd)),
        points,
        gear_dice=geared - bare,
        gear_points=points,
        explodes=explodes or 0,
    )


def attribute(world: D10World, character: Character, name: str, target: int = 0) -> Pool:
    """Summed, or counted against a target. Before any modifier."""
    return _attribute(name, world.value(character, name), target, world.rules.dice.explode_on)


@functools.lru_cache(maxsize=4096)
def _attribute(name: str, value: int, target: int, explodes: int | None) -> Pool:
    counting: Counting = "at-least" if target else "sum"
    return Pool(max(0, value), SIDES, ((name, value),), 0, counting, target, explodes=explodes or 0)


def check(
    world: D10World, character: Character, name: str, target: int | None, fact: Roll | None = None
) -> Pool:
    if name not in ATTRIBUTES and name not in world.rules.sheet:
        raise Dangling("row", name)
    rules, value = world.rules, character.sheet.get(name) or world.value(character, name)
    pool = _attribute(name, value, target or rules.checks.target, rules.dice.explode_on)
    return adjusted(world, pool, "check", character, None, fact)


def willpower(world: D10World, character: Character, fact: Roll | None = None) -> Pool:
    rule, fighter = world.rules.willpower, world.fighter(character)
    target = min(rule.first_target + (fighter.passed if fighter else 0), rule.last_target)
    pool = attribute(world, character, rule.attribute or "mentality", target)
    return adjusted(world, pool, "willpower", character, None, fact)


def willpower_excuse(world: D10World, character: Character) -> str | None:
    """Why no willpower check is due, or None where one is."""
    rule = world.rules.willpower
    at_hp = rule.at_hp
    if character.hp > (at_hp if isinstance(at_hp, int) else world.number(at_hp, character)):
        return "hp-is-higher"
    if not character.fights:
        return "in-no-fight"
    if rule.when is not None and not world.number(rule.when, character):
        return "exempt"
    fight = world.fights[character.fights[-1]]
    fighter = fight.fighters[character.id]
    if fighter.halved:
        return "already-halved"
    return "already-rolled" if fighter.willpower_in == fight.round else None


def attack(
    world: D10World,
    character: Character,
    ranged: bool,
    target: Character | None = None,
    fact: Roll | None = None,
) -> Pool:
    slot = "ranged" if ranged else "melee"
    return adjusted(world, combat(world, character, slot, slot), "attack", character, target, fact)


def facing(world: D10World, fight: D10Fight, target: int) -> int:
    count = 0
    for who, fighter in fight.fighters.items():
        if fighter.facing == target and fighter.present:
            other = world.characters[who]
            if other.hp > 0 and not other.dead:
                count += 1
    return count


def answer(
    world: D10World,
    character: Character,
    opening: D10Opening,
    opponents: int | None = None,
    fact: Roll | None = None,
) -> Pool:
    """The answer of someone who is on their feet."""
    if opening.kind == "sneak":
        pool = attribute(world, character, "mentality")
    elif opening.kind == "trick":
        pool = combat(world, character, "melee", "melee")
    elif opening.ambush:
        pool = attribute(world, character, "dexterity")
    else:
        if opponents is None:
            fights = character.fights
            opponents = facing(world, world.fights[fights[-1]], character.id) if fights else 0
        pool = combat(world, character, "defence", "shield", opponents if opponents > 1 else 0)
    return adjusted(world, pool, "defend", character, world.characters.get(opening.who), fact)


def gun(world: D10World, character: Character) -> RangedWeapon | None:
    weapon = world.rules.ranged.get(character.gear.get("ranged", ""))
    return weapon if weapon and weapon.powder else None


def has_two_ones(faces: tuple[int, ...]) -> bool:
    return faces.count(1) >= ONES_THAT_EXPLODE


def mishap(world: D10World, fact: facts.Attack) -> Literal["explodes", "misfires"] | None:
    """What a powder weapon does in place of firing."""
    powder = world.rules.powder
    if fact.mishap_die is not None and fact.mishap_die <= powder.explodes_up_to:
        return "explodes"
    if fact.mishap_die is not None and fact.mishap_die <= powder.misfires_up_to:
        return "misfires"
    return "explodes" if world.rules.combat.two_ones_explode and has_two_ones(fact.faces) else None


def check_dice(world: D10World, fact: facts.Check) -> DiceDue:
    dice = {"faces": check(world, world.character(fact.who), fact.attribute, fact.target, fact)}
    return dice | {"blast_die": BLAST_DIE} if fact.firearm and has_two_ones(fact.faces) else dice


def willpower_dice(world: D10World, fact: facts.Willpower) -> DiceDue:
    return {"faces": willpower(world, world.character(fact.who), fact)}


def attack_dice(world: D10World, fact: facts.Attack) -> DiceDue:
    character = world.character(fact.who)
    pool = attack(world, character, fact.ranged, world.characters.get(fact.target), fact)
    if not (fact.ranged and gun(world, character)):
        return {"faces": pool}
    failure = mishap(world, fact)
    dice = {"mishap_die": MISHAP_DIE}
    if failure is None or fact.thrown:
        dice["faces"] = pool
    if failure == "explodes":
        dice["blast_die"] = BLAST_DIE
    return dice


def trick_dice(world: D10World, fact: facts.Trick) -> DiceDue:
    character, target = world.character(fact.who), world.characters.get(fact.target)
    pool = combat(world, character, "melee", "melee")
    return {"faces": adjusted(world, pool, fact.KIND, character, target, fact)}


def sneak_dice(world: D10World, fact: facts.Sneak) -> DiceDue:
    character, target = world.character(fact.who), world.characters.get(fact.target)
    pool = attribute(world, character, "dexterity")
    return {"faces": adjusted(world, pool, fact.KIND, character, target, fact)}


def defend_dice(world: D10World, fact: facts.Defend) -> DiceDue:
    character, opening = world.character(fact.who), world.openings.get(fact.against)
    if opening is None or opening.owed or opening.target != fact.who or character.out:
        return {"faces": NO_DICE}
    return {"faces": answer(world, character, opening, fact.opponents, fact)}


def due(world: D10World) -> list[Due]:
    owed = []
    for opening in world.openings.values():
        target = world.characters[opening.target]
        if not (target.dead or opening.owed):
            pool = NO_DICE if target.out else answer(world, target, opening)
            name = world.fights[opening.fight].name if opening.fight else None
            owed.append(Due(target.id, "defend", pool, opening.who, opening.id, name))
    for fight in world.fights.values():
        for who in world.order_of(fight):
            character = world.characters[who]
            if not character.out and willpower_excuse(world, character) is None:
                owed.append(Due(who, "willpower", willpower(world, character), fight=fight.name))
    return owed


def attacks(world: D10World, fight: D10Fight) -> list[Due]:
    left = []
    for who in world.order_of(fight):
        character, fighter = world.characters[who], fight.fighters[who]
        taken = fighter.actions if fighter.acted_in == fight.round else 0
        if not character.out and taken < world.rules.combat.actions_per_round:
            weapon = character.gear.get("ranged", "")
            shoots = weapon in world.rules.ranged and fight.round >= fighter.ready_in.get(weapon, 0)
            ways = ["melee", *(["ranged"] if shoots else [])]
            left += [
                Due(who, way, attack(world, character, way == "ranged"), fight=fight.name)
                for way in ways
            ]
    return left
