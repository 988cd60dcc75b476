"""Wounds over time: opening, closing, care, decay and dying."""

from typing import Any

from rules.house.fitting import fit
from rules.world import Character, World, Wound


def inflict(world: World, character: Character, wound: Wound, rule: str, **why: Any) -> None:
    if character.fights and rule not in ("wound", "effect"):
        wound.fight = character.fights[-1]
    character.wounds.append(wound)
    world.wounded.add(character.id)
    character.hp -= wound.open
    if world.account.changes is not None and character.id not in world.account.unheard:
        values = {"wound": wound.id, "severity": wound.severity, "part": wound.part, **why}
        world.change(rule, character.id, -wound.open, **values)
    if character.hp <= 0 or character.dying_dawns or world.rules.house.fitted:
        settle(world, character)


def deepen(
    world: World, character: Character, wound: Wound, hp: int, rule: str, **why: Any
) -> None:
    wound.open += hp
    character.hp -= hp
    world.change(rule, character.id, -hp, wound=wound.id, dawns=wound.dawns, **why)


def severity_by_damage(world: World, hp: int) -> str | None:
    """The costliest severity that `hp` reaches. Below them all, the mildest."""
    rows = world.rules.severities
    within = [(row.damage, row.margin, name) for name, row in rows.items() if row.damage <= hp]
    return max(within)[2] if within else min(rows, key=lambda name: rows[name].margin, default=None)


def mend(
    world: World, character: Character, wounds: list[Wound], hp: int, rule: str, **why: Any
) -> None:
    """Close up to `hp` on these wounds: worst first, then oldest, and those of effects last."""
    waiting, left, closed = wounds, hp, []
    while left and waiting:
        wound = _worst(world, waiting) if len(waiting) > 1 else waiting[0]
        wound.tended = True
        if left < wound.open:
            wound.open, left = wound.open - left, 0
        else:
            wound.open, left = 0, left - wound.open
            closed.append(wound)
            if left:
                waiting = [each for each in waiting if each.open]
    if left == hp:
        return
    character.hp += hp - left
    if world.account.changes is not None and character.id not in world.account.unheard:
        world.change(rule, character.id, hp - left, **why)
    if closed:
        _remove(world, character, closed)
    if character.dying_dawns or character.hp <= 0 or world.rules.house.is_restless:
        settle(world, character)


def _worst(world: World, wounds: list[Wound]) -> Wound:
    rows, worst, most = world.rules.severities, wounds[0], 0
    for wound in wounds:
        if wound.severity in rows:
            if (margin := rows[wound.severity].margin) > most:
                worst, most = wound, margin
        elif worst.effect and not wound.effect:
            worst = wound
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


def rate_of(world: World, character: Character, care: str) -> int:
    return world.amount(world.rules.care.get(care, 0), character)


def is_fed(character: Character, wound: Wound) -> bool:
    """Whether the effect that causes it goes on, so that it cannot be treated."""
    return any(effect.feeds(wound) for effect in character.effects)


def give_care(world: World, character: Character, wounds: list[Wound], care: str | None) -> None:
    rate = 0 if care is None else rate_of(world, character, care)
    given = 0
    for wound in wounds:
        if care is None:
            given += wound.care is not None
            wound.care, wound.dawns = None, 0 if wound.care else wound.dawns
        elif wound.effect and is_fed(character, wound):
            world.remark("untreatable", character.id, wound=wound.id, effect=wound.effect)
        elif wound.care is None or rate_of(world, character, wound.care) < rate:
            wound.care, wound.tended = care, True
            given += 1
    if not given:
        world.remark("care-unchanged", character.id)
    elif care is None:
        world.change("care-removed", character.id, count=given)
    else:
        world.change("care-given", character.id, count=given, care=care, rate=rate)
    settle(world, character)


def tick_potion(world: World, character: Character, ticks: int) -> None:
    name = character.potion
    character.potion_ticks -= ticks
    if not character.potion_ticks:
        character.potion = None
    potion = world.rules.potions.get(name or "")
    if potion and not character.dead:
        # A formula is worked out afresh for each tick.
        for count in [ticks] if isinstance(potion.hp, int) else [1] * ticks:
            gain = world.amount(potion.hp, character) * count
            mend(world, character, character.wounds, gain, "potion", potion=name)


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
    """Draw the consequences of a change in HP, in care, in the rules, or in what they read."""
    if fitted := world.rules.house.fitted:
        fit(world, character, fitted)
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
        if wound.care != best:
            own = rates.get(wound.care, 0)
            own = own if isinstance(own, int) else world.amount(own, character)
            if own > rate:
                best, rate = wound.care, own
    if untreated and healing.dying_days is not None and is_dying(world, character):
        character.dying_dawns += 1
        if character.dying_dawns >= healing.dying_days:
            _die(world, character, "died")
            return
    if treated and (character.resting or not healing.needs_rest):
        mend(world, character, treated, rate, "care", care=best)
    if healing.natural and character.resting:
        gain = world.amount(healing.natural, character)
        mend(world, character, character.wounds, gain, "natural")
    if untreated:
        _decay(world, character, untreated)


def closes_every(world: World, wound: Wound) -> int | None:
    """For a wound that heals by itself, and never worsens."""
    row = world.rules.severities.get(wound.severity or "")
    return row.heals_every_days if row else None


def _decay(world: World, character: Character, untreated: list[Wound]) -> None:
    healing, worsening = world.rules.healing, []
    for wound in untreated:
        wound.dawns += 1
        if every := closes_every(world, wound):
            if wound.open and wound.dawns % every == 0:
                mend(world, character, [wound], 1, "knits", wound=wound.id)
        elif wound.open and not wound.effect:
            worsening.append(wound)
    if healing.decay_every_days and healing.decay_hp:
        for wound in worsening if healing.decay_per == "wound" else worsening[:1]:
            is_due = wound.dawns % healing.decay_every_days == 0
            if is_due and (hp := world.amount(healing.decay_hp, character)):
                deepen(world, character, wound, hp, "decay")
        settle(world, character)


def _die(world: World, character: Character, rule: str) -> None:
    character.dead, character.died_at, character.died_on = True, world.seq, world.day
    world.wounded.discard(character.id)
    world.on_falling(character)
    world.change(rule, character.id)
