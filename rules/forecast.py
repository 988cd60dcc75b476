"""What the coming dawns will do to a character if nothing else happens."""

import copy
from collections.abc import Mapping

from attrs import field, frozen

from rules import fights, threads, wounds
from rules.views import CharacterView, character_view
from rules.world import Character, World

HORIZON = 1000


@frozen(kw_only=True)
class Forecast:
    character: CharacterView
    day: int
    """Their own."""
    hp: tuple[int, ...]
    """At the end of `day`, after leaving any fight, and then after each dawn. Empty if unknown."""
    whole_on: int | None = None
    dies_on: int | None = None
    worsens_on: int | None = None
    limbs: Mapping[str, int | None] = field(factory=dict)
    """The day on which each disabled part works again."""


def forecast(world: World, who: int, care: str | None = None, dawns: int = HORIZON) -> Forecast:
    """A fighter is taken to leave the fight now, and so to take the dawns they owe."""
    view = character_view(world, world.characters[who])
    if world.characters[who].unexplained:
        return Forecast(character=view, day=view.day, hp=())
    future, character = _out_of_the_fight(world, who, care)
    hp = [character.hp]
    limbs: dict[str, int | None] = dict.fromkeys(view.disabled)
    while True:
        still = wounds.disabled_parts(future, character)
        limbs |= {p: future.day for p, day in limbs.items() if day is None and p not in still}
        if len(hp) > dawns or not _can_change(future, character):
            break
        future.day += 1
        wounds.pass_dawn(future, character)
        hp.append(character.hp)

    drops = [n for n, (was, now) in enumerate(zip([view.hp, *hp], hp, strict=False)) if now < was]
    return Forecast(
        character=view,
        day=view.day,
        hp=tuple(hp),
        whole_on=None if character.wounds or character.dead else future.day,
        dies_on=future.day if character.dead and view.condition != "dead" else None,
        worsens_on=view.day + drops[0] if drops else None,
        limbs=limbs,
    )


def _out_of_the_fight(world: World, who: int, care: str | None) -> tuple[World, Character]:
    """A world of one, on their own day."""
    character = copy.deepcopy(world.characters[who])
    fighter = threads.own_stage(world, character).characters[who]
    character.owed, character.owing_since = fighter.owed, fighter.owing_since
    character.potion, character.potion_ticks = fighter.potion, fighter.potion_ticks
    character.fights = []
    future = type(world)(rules=world.rules, day=world.day_of(who), characters={who: character})
    future.wounded = world.wounded & {who}
    fights.count_owed(future, character)
    fights.recover(future, character, care)
    return future, character


def _can_change(world: World, character: Character) -> bool:
    if character.dead or character.activity != "active":
        return False
    healing = world.rules.healing
    decays = bool(healing.decay_every_days and healing.decay_hp)
    heals = character.resting or not healing.needs_rest
    return wounds.is_dying(world, character) or any(
        heals and world.rules.care.get(wound.care, 0) > 0
        if wound.care
        else decays and not wound.waits
        for wound in character.wounds
    )
