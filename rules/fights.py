"""Fights: entering, rounds, leaving, and the dawns that a fighter owes."""

from rules import care, dawns, facts, wounds
from rules.house import effects
from rules.rolls import lapse
from rules.world import Character, Dangling, Fight, World


def start(world: World, fact: facts.StartFight) -> None:
    members = [world.character(who) for who in fact.members]
    fight = world.fights[world.seq] = world.FIGHT(id=world.seq, name=fact.name)
    _enter(world, fight, members)


def join(world: World, fact: facts.JoinFight) -> None:
    _enter(world, world.fight(fact.fight), [world.character(who) for who in fact.members])


def _enter(world: World, fight: Fight, members: list[Character]) -> None:
    fight.latest = world.seq
    for character in members:
        if character.fights:
            other = world.fights[character.fights[-1]]
            world.flag("already-fighting", who=character.id, fight=other.name)
        if fight.id not in character.fights:
            character.fights.append(fight.id)
            fight.fighters.setdefault(character.id, world.FIGHTER()).present = True
            count_owed(world, character)
            world.on_entering(fight, character)
    _refit(world, fight)


def _refit(world: World, fight: Fight) -> None:
    """A maximum may depend on the round."""
    if world.rules.house.is_restless:
        for who in fight.fighters:
            wounds.settle(world, world.characters[who])


def end_round(world: World, fact: facts.EndRound) -> None:
    fight = world.fight(fact.fight)
    fight.latest = world.seq
    if world.openings:
        lapse(world, lambda opening: opening.fight == fight.id)
    if world.rules.healing.potions_in_fight:
        for who, fighter in fight.fighters.items():
            character = world.characters[who]
            if character.potion_ticks and fighter.present:
                wounds.tick_potion(world, character, 1)
    for who in fight.fighters if world.affected else ():
        if who in world.affected and fight.fighters[who].present:
            effects.pass_round(world, world.characters[who])
    fight.round += 1
    _refit(world, fight)
    world.on_round(fight)
    world.remark("round", None, fight=fight.name, round=fight.round)


def leave(world: World, fact: facts.LeaveFight) -> None:
    fight, character = world.fight(fact.fight), world.character(fact.who)
    if fight.id not in character.fights:
        raise Dangling("fight", fight.id)
    care.check(world, fact.treat, fact.paid_by)
    fight.latest = world.seq
    lapse(world, lambda opening: character.id in (opening.who, opening.target))
    _leave(world, fight, character, fact)


def end(world: World, fact: facts.EndFight) -> None:
    fight = world.fight(fact.fight)
    care.check(world, fact.treat, fact.paid_by)
    leaving = [who for who, fighter in fight.fighters.items() if fighter.present]
    if world.openings:
        lapse(world, lambda o: o.fight == fight.id or o.who in leaving or o.target in leaving)
    for who in leaving:
        _leave(world, fight, world.characters[who], fact)
    del world.fights[fight.id]


def _leave(
    world: World, fight: Fight, character: Character, fact: facts.LeaveFight | facts.EndFight
) -> None:
    fight.fighters[character.id].present = False
    character.fights.remove(fight.id)
    count_owed(world, character)
    if world.rules.house.is_restless:
        wounds.settle(world, character)
    if character.effects and not character.fights:
        effects.leave_fight(world, character)
    recover(world, character, fact.treat, fact.paid_by)


def recover(
    world: World, character: Character, treat: str | None, paid_by: int | None = None
) -> None:
    """After a fight: the rest of a potion, then care, then the dawns that were owed."""
    if character.potion_ticks and not character.fights:
        wounds.tick_potion(world, character, character.potion_ticks)
    if treat is not None and character.id in world.wounded:
        care.give(world, character, treat, paid_by)
    if character.fights or character.activity != "active":
        return
    owed, character.owed = character.owed, 0
    if owed and dawns.touches(world, character):
        world.remark("owed", character.id, count=owed)
        dawns.pass_dawns(world, character, owed)


def owed_dawns(world: World, character: Character) -> int:
    since = character.owing_since
    return character.owed + (0 if since is None else world.day_of(character.id) - since)


def count_owed(world: World, character: Character) -> None:
    """Call after a change in whether a character fights, or is paused."""
    if character.owing_since is not None:
        character.owed = owed_dawns(world, character)
    owing = character.fights and character.activity == "active"
    character.owing_since = world.day_of(character.id) if owing else None
    if not character.fights and character.activity != "active":
        character.owed = 0


def shared_fight(character: Character, other: Character) -> int | None:
    if character.fights == other.fights:  # as nearly always
        return character.fights[-1] if character.fights else None
    for fight in reversed(character.fights):
        if fight in other.fights:
            return fight
    return None


def engage(world: World, character: Character, target: Character) -> int | None:
    """The fight in which a blow falls. It is `no-fight` unless both are in it."""
    fight = shared_fight(character, target)
    if fight is None:
        world.flag("no-fight", who=character.id, other=target.id)
        fight = character.fights[-1] if character.fights else None
    if fight is not None:
        world.fights[fight].latest = world.seq
    return fight
