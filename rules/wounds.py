"""Wounds over time: opening, closing, care, decay and dying."""

from typing import Any

from rules.world import Character, World, Wound


def inflict(world: World, character: Character, wound: Wound, rule: str, **why: Any) -> None:
    if character.fights and rule != "wound":
        wound.fight = character.fights[-1]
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
    """The costliest severity that `hp` reaches. Below them all, the mildest."""
    rows = world.rules.severities
    within = [(row.damage, row.margin, name) for name, row in rows.items() if row.damage <= hp]
    return max(within)[2] if within else min(rows, key=lambda name: rows[name].margin, default=None)


def mend(
    world: World, character: Character, wounds: list[Wound], hp: int, rule: str, **why: Any
) -> None:
    """Close up to `hp` on these wounds: worst first, then oldest."""
    waiting, left, closed = wounds, hp, []
    while left and waiting:
        wound = _worst(world, waiting) if len(waiting) > 1 else waiting[0]
        gain = left if left < wound.open else wound.open
        wound.open -= gain
        wound.tended = True
        left -= gain
        if not wound.open:
            closed.append(wound)
            waiting = [each for each in waiting if each.open]
    if left == hp:
        return
    character.hp += hp - left
    if world.account.changes is not None:
        world.change(rule, character.id, hp - left, **why)
    if closed:
        _remove(world, character, closed)
    if character.dying_dawns or character.hp <= 0:
        settle(world, character)


def _worst(world: World, wounds: list[Wound]) -> Wound:
    rows, worst, most = world.rules.severities, wounds[0], 0
    for wound in wounds:
        if wound.severity in rows and rows[wound.severity].margin > most:
            worst, most = wound, rows[wound.severity].margin
    return worst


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
        world.change("care-removed", character.id, count=given)
    else:
        world.change("care-given", character.id, count=given, care=care, rate=rates[care])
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
        if wound.care is wound.waits is None and (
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
    healing, rates = world.rules.healing, world.rules.care
    treated, untreated = [], []
    best, rate = None, -1
    for wound in character.wounds:
        if wound.care is None:
            if wound.waits is None:
                untreated.append(wound)
            continue
        treated.append(wound)
        if wound.care != best and rates.get(wound.care, 0) > rate:
            best, rate = wound.care, rates.get(wound.care, 0)
    if untreated and healing.dying_days is not None and is_dying(world, character):
        character.dying_dawns += 1
        if character.dying_dawns >= healing.dying_days:
            _die(world, character, "died")
            return
    if treated and (character.resting or not healing.needs_rest):
        mend(world, character, treated, rate, "care", care=best)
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
