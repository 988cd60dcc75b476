"""Wounds over time: opening, closing, care, decay and dying."""

from collections.abc import Iterable
from typing import Any

from rules.world import Character, World, Wound


def inflict(world: World, character: Character, wound: Wound, rule: str, **why: Any) -> None:
    character.wounds.append(wound)
    world.wounded.add(character.id)
    character.hp -= wound.open
    if world.account.changes is not None:
        values = {"wound": wound.id, "severity": wound.severity, "part": wound.part, **why}
        world.change(rule, character.id, -wound.open, **values)
    settle(world, character)


def deepen(world: World, character: Character, wound: Wound, hp: int, rule: str) -> None:
    wound.open += hp
    character.hp -= hp
    world.change(rule, character.id, -hp, wound=wound.id, dawns=wound.dawns)


def severity_by_damage(world: World, hp: int) -> str | None:
    """The row with the greatest damage not above `hp`, else the mildest."""
    rows = world.rules.severities
    within = [(row.damage, row.margin, name) for name, row in rows.items() if row.damage <= hp]
    return max(within)[2] if within else min(rows, key=lambda name: rows[name].margin, default=None)


def mend(
    world: World, character: Character, wounds: Iterable[Wound], hp: int, rule: str, **why: Any
) -> None:
    """Close up to `hp` on these wounds: worst first, then oldest."""
    rows = world.rules.severities
    left = hp
    closed = []
    for wound in sorted(
        wounds, key=lambda w: -rows[w.severity].margin if w.severity in rows else 0
    ):
        if not left:
            break
        gain = min(left, wound.open)
        wound.open -= gain
        wound.tended = True
        left -= gain
        if not wound.open:
            closed.append(wound)
    if left == hp:
        return
    character.hp += hp - left
    world.change(rule, character.id, hp - left, **why)
    if closed:
        _remove(world, character, closed)
    settle(world, character)


def _remove(world: World, character: Character, closed: list[Wound]) -> None:
    character.wounds = [wound for wound in character.wounds if wound.open]
    if not character.wounds:
        world.wounded.discard(character.id)
    if world.account.verbose:
        for wound in closed:
            world.remark("closed", character.id, wound=wound.id)
            if disables(world, wound) and wound.part not in disabled_parts(world, character):
                world.remark("limb-works", character.id, wound=wound.id, part=wound.part)


def give_care(world: World, character: Character, wounds: list[Wound], care: str | None) -> None:
    rates = world.rules.care
    given = 0
    for wound in wounds:
        if care is None and wound.care is not None:
            wound.care, wound.dawns = None, 0
            given += 1
        elif care is not None and (wound.care is None or rates.get(wound.care, 0) < rates[care]):
            wound.care, wound.tended = care, True
            given += 1
    if not given:
        world.remark("care-unchanged", character.id)
    elif care is None:
        world.remark("care-removed", character.id, count=given)
    else:
        world.remark("care-given", character.id, count=given, care=care, rate=rates[care])
    settle(world, character)


def tick_potion(world: World, character: Character, ticks: int) -> None:
    name = character.potion
    character.potion_ticks -= ticks
    if not character.potion_ticks:
        character.potion = None
    potion = world.rules.potions.get(name or "")
    if potion and not character.dead:
        mend(world, character, character.wounds, potion.hp * ticks, "potion", potion=name)


def disables(world: World, wound: Wound) -> bool:
    row = world.rules.severities.get(wound.severity or "")
    return bool(row and row.disables and wound.part)


def disabled_parts(world: World, character: Character) -> tuple[str, ...]:
    parts = (wound.part for wound in character.wounds if disables(world, wound))
    return tuple(dict.fromkeys(part for part in parts if part))


def is_dying(world: World, character: Character) -> bool:
    if character.dead or world.rules.healing.dying_days is None:
        return False
    rows = world.rules.severities
    for wound in character.wounds:
        if wound.care is None and (
            character.hp <= 0
            or (not wound.tended and wound.severity in rows and rows[wound.severity].deadly)
        ):
            return True
    return False


def settle(world: World, character: Character) -> None:
    """Draw the consequences of a change in HP, in care or in the rules."""
    if character.hp <= 0 and not character.dead:
        world.on_falling(character)
        if world.rules.healing.zero_hp == "dead":
            _die(world, character, "died-at-zero")
    if character.dying_dawns and not is_dying(world, character):
        character.dying_dawns = 0


def pass_dawn(world: World, character: Character) -> None:
    healing = world.rules.healing
    if healing.dying_days is not None and is_dying(world, character):
        character.dying_dawns += 1
        if character.dying_dawns >= healing.dying_days:
            _die(world, character, "died")
            return
    treated = [wound for wound in character.wounds if wound.care is not None]
    untreated = [wound for wound in character.wounds if wound.care is None]
    if treated and (character.resting or not healing.needs_rest):
        rates = world.rules.care
        rate, care = max([(rates.get(wound.care or "", 0), wound.care) for wound in treated])
        mend(world, character, treated, rate, "care", care=care)
    if untreated:
        _decay(world, character, untreated)


def _decay(world: World, character: Character, untreated: list[Wound]) -> None:
    healing = world.rules.healing
    for wound in untreated:
        wound.dawns += 1
    if healing.decay_every_days and healing.decay_hp:
        for wound in untreated if healing.decay_per == "wound" else untreated[:1]:
            if wound.dawns % healing.decay_every_days == 0:
                deepen(world, character, wound, healing.decay_hp, "decay")
        settle(world, character)


def _die(world: World, character: Character, rule: str) -> None:
    character.dead, character.died_at, character.died_on = True, world.seq, world.day
    world.wounded.discard(character.id)
    world.on_falling(character)
    world.change(rule, character.id)
