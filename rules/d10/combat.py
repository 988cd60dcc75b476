"""Opposed rolls: attacks, tricks and sneaks, and the answers to them."""

from rules import wounds
from rules.d10 import facts, pools
from rules.d10.checks import explode
from rules.d10.state import D10Fight, D10Opening, D10World
from rules.d10.tables import SIDES, D10Rules
from rules.dice import Pool
from rules.facts import OpeningRoll
from rules.fights import engage, shared_fight
from rules.house import effects
from rules.rolls import act, flag_if_dead, lacks_dice, orphan, score
from rules.world import Character, Wound

Hit = tuple[int, str | None, int]
"""An attack's margin, the severity that it reaches, and its cost in HP."""


def spend_action(world: D10World, fight: D10Fight, character: Character) -> None:
    fighter = fight.fighters[character.id]
    fighter.actions = fighter.actions + 1 if fighter.acted_in == fight.round else 1
    fighter.acted_in = fight.round
    if fighter.actions > world.rules.combat.actions_per_round:
        world.flag("second-action", who=character.id, fight=fight.name)


def _strike(world: D10World, character: Character, target: Character) -> D10Fight | None:
    """What an attack and a trick have in common. Gives the fight that it belongs to."""
    if character.hp <= 0 or character.dead or target.dead:
        act(world, character)
        flag_if_dead(world, target)
    found = engage(world, character, target)
    if found is None:
        return None
    fight = world.fights[found]
    spend_action(world, fight, character)
    if pools.willpower_excuse(world, character) is None:
        at_hp = world.number(world.rules.willpower.at_hp, character)
        world.flag("willpower-due", who=character.id, at_hp=at_hp)
    return fight


def attack(world: D10World, fact: facts.Attack) -> None:
    character, target = world.character(fact.who), world.character(fact.target)
    fight = _strike(world, character, target)
    ambushes = world.ambushes_of(character)
    ambush = target.id in ambushes
    if ambush:
        ambushes.remove(target.id)
        world.remark("ambush", character.id, other=target.id)
    pool = pools.attack(world, character, fact.ranged, target, fact)
    item = character.gear.get("ranged" if fact.ranged else "melee")
    pierces = False
    if fact.ranged:
        weapon = world.rules.ranged.get(item or "")
        pierces = bool(weapon and weapon.ignores_armour)
        if not _shoot(world, fight, character, fact):
            effects.spend_roll(world, character)
            return
    elif fight:
        _close_in(world, fight, character, target)
    opening = _open(world, fact, pool, fight, item)
    if opening:
        opening.part, opening.ignores_armour, opening.ambush = fact.part, pierces, ambush


def _open(
    world: D10World, fact: OpeningRoll, pool: Pool, fight: D10Fight | None, item: str | None = None
) -> D10Opening | None:
    if not fact.faces and lacks_dice(world, fact, pool):
        return None
    total = score(world, fact, pool, item)
    opening = world.openings[world.seq] = D10Opening(
        world.seq, fact.KIND, fact.who, fact.target, fight.id if fight else None, total
    )
    return opening


def _close_in(world: D10World, fight: D10Fight, character: Character, target: Character) -> None:
    fighter = fight.fighters[character.id]
    if fighter.facing != target.id:
        fighter.facing = target.id
        count = pools.facing(world, fight, target.id)
        if count > 1 and count > (most := world.value(target, "most_attackers")):
            world.flag("crowded", who=character.id, other=target.id, count=count, most=most)


def _shoot(
    world: D10World, fight: D10Fight | None, character: Character, fact: facts.Attack
) -> bool:
    """Range, reloading and powder. True where the shot leaves the weapon."""
    name = character.gear.get("ranged", "")
    weapon = world.rules.ranged.get(name)
    if fight:
        fight.fighters[character.id].facing = None
    if weapon is None:
        world.flag("no-weapon", who=character.id)
        return True
    if weapon.reach is not None and (fact.distance or 0) > weapon.reach:
        world.flag("out-of-range", who=character.id, distance=fact.distance, reach=weapon.reach)
    if weapon.powder and fact.mishap_die is None:
        world.flag("missing-dice", who=character.id, die="mishap_die", due=1, sides=SIDES)
    failure = pools.mishap(world, fact) if weapon.powder else None
    wait = world.rules.powder.misfire_rounds if failure == "misfires" else weapon.every or 0
    if fight:
        ready_in = fight.fighters[character.id].ready_in
        if fight.round < ready_in.get(name, 0):
            world.flag("reloading", who=character.id, item=name, round=ready_in[name])
        ready_in[name] = 0 if failure == "explodes" else fight.round + wait
    if failure == "explodes":
        explode(world, character, fact.blast_die)
    elif failure == "misfires":
        world.change("misfire", character.id, count=wait)
    if failure and world.account.verbose:
        world.account.outcome = {"mishap": failure}
    return failure is None


def trick(world: D10World, fact: facts.Trick) -> None:
    character, target = world.character(fact.who), world.character(fact.target)
    fight = _strike(world, character, target)
    pool = pools.trick_dice(world, fact)["faces"]
    _open(world, fact, pool, fight, character.gear.get("melee"))


def sneak(world: D10World, fact: facts.Sneak) -> None:
    character, target = world.character(fact.who), world.character(fact.target)
    act(world, character)
    flag_if_dead(world, target)
    fight = world.fights[character.fights[-1]] if character.fights else None
    if fight:
        fight.latest = world.seq
    _open(world, fact, pools.sneak_dice(world, fact)["faces"], fight)


def defend(world: D10World, fact: facts.Defend) -> None:
    character, opening = world.character(fact.who), world.openings.get(fact.against)
    if opening is None or opening.owed or opening.target != fact.who:
        orphan(world, fact)
        return
    del world.openings[fact.against]
    if opening.fight:
        world.fights[opening.fight].latest = world.seq
    if not (fact.faces or fact.total) and character.out:
        total = 0
    else:
        act(world, character)
        pool = pools.answer(world, character, opening, fact.opponents, fact)
        slot = "melee" if opening.kind == "trick" else "shield"
        total = score(world, fact, pool, character.gear.get(slot))
    margin, attacker = opening.score - total, world.characters[opening.who]
    if opening.kind == "attack" and (margin > 0 or world.rules.combat.margin is not None):
        absorbs = 0 if opening.ignores_armour else absorbed_by(world.rules, character)
        hit = hit_of(world, attacker, character, opening.score, total, absorbs)
        margin = hit[0]
    if world.account.verbose:
        _tell(world, opening, total, margin)
    if margin > 0 and opening.kind == "sneak":
        ambushes = world.ambushes_of(attacker)
        if character.id not in ambushes:
            ambushes.append(character.id)
    elif margin > 0 and opening.kind == "attack" and not character.dead:
        _wound(world, character, opening, hit, absorbs)


def _tell(world: D10World, opening: D10Opening, total: int, margin: int) -> None:
    world.account.outcome = {"won": margin > 0, "margin": margin, "wound": None}
    rule = f"{opening.kind}-wins" if margin > 0 else "answer-holds"
    rule = rule if margin == opening.score - total else "house-margin"
    values = {"other": opening.who, "opening": opening.score, "answer": total, "margin": margin}
    world.remark(rule, opening.target, **values)


def absorbed_by(rules: D10Rules, character: Character) -> int:
    armour = rules.armour.get(character.gear.get("armour", ""))
    return armour.absorbs if armour else 0


def hit_of(
    world: D10World, attacker: Character, target: Character, attack: int, answer: int, absorbs: int
) -> Hit:
    rules, margin, given = world.rules, attack - answer, None
    combat = rules.combat
    if combat.margin is not None or combat.damage is not None:
        given = {"attack": attack, "answer": answer, "absorbs": absorbs}
        if combat.margin is not None:
            margin = world.number(combat.margin, attacker, target, given)
    severity, reached = None, 0
    for name, row in rules.wounds.items() if margin > 0 else ():
        if reached < row.margin <= margin:
            severity, reached = name, row.margin
    if severity is None:
        return margin, None, 0
    wound = rules.wounds[severity].damage
    damage = wound - absorbs
    if given and combat.damage is not None:
        given |= {"margin": margin, "wound": wound}
        damage = world.number(combat.damage, attacker, target, given)
    return margin, severity, damage if damage > combat.least_damage else combat.least_damage


def _wound(
    world: D10World, character: Character, opening: D10Opening, hit: Hit, absorbs: int
) -> None:
    margin, severity, damage = hit
    if not damage:
        world.remark("absorbed" if severity else "graze", character.id, absorbs=absorbs)
        return
    if world.account.verbose:
        world.account.outcome["wound"] = {"severity": severity, "damage": damage}
    wound = Wound(opening.id, severity, damage, opening.part)
    wounds.inflict(
        world, character, wound, "hit", other=opening.who, margin=margin, absorbs=absorbs
    )


def face(world: D10World, fact: facts.Face) -> None:
    target = world.character(fact.target)
    for character in [world.character(who) for who in fact.members]:
        found = shared_fight(character, target)
        if found is None:
            world.flag("no-fight", who=character.id, other=target.id)
        else:
            world.fights[found].latest = world.seq
            world.fights[found].fighters[character.id].facing = target.id
