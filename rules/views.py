"""Frozen pictures of the world, for callers."""

from collections.abc import Mapping
from typing import Literal

from attrs import frozen

from rules import wounds
from rules.dice import Pool
from rules.facts import Activity
from rules.fights import owed_dawns
from rules.world import Character, Fight, World


@frozen
class BarePool(Pool):
    """Dice whose target and reasons are not told. With no sides, nor are the dice."""


def bare(pool: Pool) -> BarePool:
    return BarePool(pool.count, pool.sides, bonus=pool.bonus, counting=pool.counting)


@frozen
class WoundView:
    id: int
    """Its event's number. A hit has that of its attack."""
    severity: str | None
    open: int
    care: str | None
    part: str | None


@frozen(kw_only=True)
class CharacterView:
    id: int
    name: str
    player: str | None
    npc: bool
    activity: Activity
    hp: int
    max_hp: int
    """0 where their numbers are not told."""
    condition: Literal["ok", "down", "dead"]
    dying: bool
    marks: tuple[str, ...]
    """The game's own conditions, such as `halved`."""
    disabled: tuple[str, ...]
    wounds: tuple[WoundView, ...]
    """Oldest first."""
    resting: bool
    fight: str | None
    owed_dawns: int
    sheet: Mapping[str, int | str]
    gear: Mapping[str, str]


@frozen
class FightView:
    id: int
    name: str
    round: int
    fighters: Mapping[int, Mapping[str, int]]
    """In the order in which they act, each with the game's own numbers."""


def character_view(world: World, character: Character) -> CharacterView:
    return CharacterView(
        id=character.id,
        name=character.name,
        player=character.player,
        npc=character.npc,
        activity=character.activity,
        hp=character.hp,
        max_hp=character.sheet["hp"],
        condition="dead" if character.dead else "down" if character.hp <= 0 else "ok",
        dying=wounds.is_dying(world, character),
        marks=world.marks(character),
        disabled=wounds.disabled_parts(world, character),
        wounds=tuple(WoundView(w.id, w.severity, w.open, w.care, w.part) for w in character.wounds),
        resting=character.resting,
        fight=world.fights[character.fights[-1]].name if character.fights else None,
        owed_dawns=owed_dawns(world, character),
        sheet={**character.sheet, **character.traits},
        gear=dict(character.gear),
    )


def fight_view(world: World, fight: Fight) -> FightView:
    fighters = {
        who: world.fighter_numbers(fight, world.characters[who]) for who in world.order_of(fight)
    }
    return FightView(fight.id, fight.name, fight.round, fighters)
