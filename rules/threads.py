"""What waits for a slower thread: its wounds, its fights and its open rolls."""

from collections.abc import Callable

import attrs

from rules import care, facts, fights
from rules.copying import copied
from rules.findings import Due
from rules.world import Account, Character, Held, World, Wound


def join(world: World, fact: facts.JoinThread) -> None:
    """All that it does is in the world's pace."""
    for who in fact.members:
        world.character(who)


def leave(world: World, fact: facts.LeaveThread) -> None:
    care.check(world, fact.treat, fact.paid_by)
    for character in [world.characters[who] for who in fact.members if who in world.characters]:
        own = [key for key in fact.fights if key in character.fights]
        for key in own:
            fights.leave(world, facts.LeaveFight(character.id, key, fact.treat, fact.paid_by))
        if fact.treat is not None and not own and character.id in world.wounded:
            care.give(world, character, fact.treat, fact.paid_by)


def close(world: World, fact: facts.CloseThread) -> None:
    leave(world, fact)
    for key in fact.fights:
        if key in world.fights and not world.order_of(world.fights[key]):
            fights.end(world, facts.EndFight(key))


def hold_back(world: World) -> None:
    """Call before a dawn. What its thread has played no further is set aside, as it stands."""
    pace = world.pace
    for key in [*world.fights, *world.openings]:
        if pace.reach.get(key) == world.day:
            _hold(world, key)
    for who in world.wounded.intersection(pace.days):
        if pace.days[who] > world.day:
            for wound in world.characters[who].wounds:
                thread = home_of(world, wound)
                if thread and pace.casts[thread].members.get(who, world.day + 1) <= world.day:
                    wound.waits = thread


def home_of(world: World, wound: Wound) -> str | None:
    return world.pace.homes.get(wound.fight or 0) or world.pace.homes.get(wound.id)


def _hold(world: World, key: int) -> None:
    fight, thread = world.fights.get(key), world.pace.homes[key]
    openings = {n: each for n, each in world.openings.items() if (each.fight or n) == key}
    people = {who for each in openings.values() for who in (each.who, each.target)}
    people.update(world.order_of(fight) if fight else ())
    part = attrs.evolve(
        world,
        characters={who: world.characters[who] for who in people},
        fights={key: fight} if fight else {},
        openings=openings,
        held={},
        account=Account(),
    )
    then = copied(part)
    for twin in then.characters.values():
        twin.fights = [each for each in twin.fights if each == key]
    then.characters = world.characters | then.characters
    world.held[key] = Held(then, frozenset(people))
    for number in openings:
        del world.openings[number]
    for who in people.intersection(world.pace.casts[thread].members):
        character = world.characters[who]
        if fight and key in character.fights:
            fight.fighters[who].present = False
            character.fights.remove(key)
            if not character.fights:
                character.owed, character.owing_since = 0, None
                character.potion, character.potion_ticks = None, 0


def stage_of(world: World, key: int) -> World:
    """The world in which a fight goes on."""
    stage: World = world.held[key].world if key in world.held else world
    return stage


def own_stage(world: World, character: Character) -> World:
    """That of the fight in which someone stands, where they have not lived past it."""
    if not character.fights:
        for held in world.held.values():
            stage: World = held.world
            is_there = character.id in held.people and stage.day == world.day_of(character.id)
            if is_there and stage.characters[character.id].fights:
                return stage
    return world


def due_anywhere(world: World, due: Callable[[World], list[Due]]) -> list[Due]:
    fighting = {who for key in world.held.keys() & world.fights for who in _present(world, key)}
    owed = [each for each in due(world) if each.who not in fighting]
    for key, held in world.held.items():
        is_fight = key in world.fights
        owed += [
            each
            for each in due(held.world)
            if (each.who in held.people if is_fight else each.against == key)
        ]
    return owed


def _present(world: World, key: int) -> list[int]:
    """Those of a held fight who are in no later one."""
    fighters = world.order_of(world.fights[key])
    return [who for who in fighters if world.characters[who].fights[-1] == key]
