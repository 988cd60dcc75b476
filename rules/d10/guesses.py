"""What a throw of d10s may be."""

from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from rules.d10 import facts, pools
from rules.d10.actions import ATTRIBUTE
from rules.d10.tables import ATTRIBUTES, SIDES
from rules.guesses import Guess, Guesser, Situation, cue_of
from rules.tables import FURTHEST


def _regeared(now: Situation, slot: str, due: int) -> Iterator[tuple[facts.Equip, float]]:
    """Each change of gear after which the dice thrown would be due."""
    rules, held = now.world.rules, now.who.gear.get(slot)
    if now.count in (None, due) or rules.combat.gear_bonus != "dice":
        return
    table = getattr(rules, slot)
    fighter = now.world.fighter(now.who)
    divisor = 2 if fighter and fighter.halved else 1
    value = now.world.value(now.who, "defence" if slot == "shield" else slot)
    crowd = (value + (table[held].bonus if held in table else 0)) // divisor - due
    for item, bonus in (*((name, row.bonus) for name, row in table.items()), (None, 0)):
        if (value + bonus) // divisor - crowd != now.count:
            continue
        # Unless a post tells of it, the wrong pool is likelier than the change.
        if item is None:
            weight = -1.5 if now.heard.lately(f"gear-{slot}-lost") else -7
        elif now.heard.weight("gear-shield" if slot == "shield" else f"gear-{slot}-{item}") >= (
            1.3 if now.who.npc or slot == "shield" else 1
        ):
            weight = -3.5 if held else -1
        else:
            weight = -7.5 if held or slot == "shield" else -2 - 1.5 * bonus
        yield facts.Equip(now.who.id, {slot: item}), weight


def _with_gear(now: Situation, guess: Guess, slot: str, due: int) -> Iterator[Guess]:
    yield guess
    for change, weight in _regeared(now, slot, due):
        yield Guess(guess.fact, guess.weight + weight, guess.way, (change,))


def _attacks(now: Situation) -> Iterator[Guess]:
    assert now.other is not None
    who, heard, foe = now.who, now.heard, now.world.characters[now.other]
    blow = facts.Attack(who.id, target=now.other)
    is_archer = "ranged" in who.gear and "melee" not in who.gear
    guess = Guess(blow, heard.weight("attack") - is_archer, "melee")
    yield from _with_gear(now, guess, "melee", pools.attack(now.world, who, False, foe).count)

    distance = next((n for n in heard.figures("distance") if n <= FURTHEST), None)
    shot = facts.Attack(who.id, target=now.other, ranged=True, distance=distance)
    said = max(heard.weight("shot"), heard.weight("distance"))
    weight = max(1.2 * said + 2 * bool(said), heard.weight("attack") + 2 * is_archer) - 2.5
    guess, due = Guess(shot, weight, "ranged"), pools.attack(now.world, who, True, foe).count
    # A bow that no post speaks of must not explain away a blow with the wrong dice.
    is_armed = any(heard.weight(f"gear-ranged-{item}") for item in now.world.rules.ranged)
    yield from _with_gear(now, guess, "ranged", due) if said or is_armed else [guess]
    # Halved, a thrown jug may add no die at all.
    if "ranged" not in who.gear and now.count == due and heard.weight("shot"):
        for item in list(now.world.rules.ranged)[:1]:
            yield Guess(shot, weight - 2, "ranged", (facts.Equip(who.id, {"ranged": item}),))


def _tricks(now: Situation) -> Iterator[Guess]:
    assert now.other is not None
    trick = facts.Trick(now.who.id, target=now.other)
    said, struck = now.heard.weight("trick"), now.heard.weight("attack")
    # Prose that tells of a feint and of a blow may mean either, and blows are commoner.
    is_flourish = 0 < said <= min(now.heard.weight("feint"), struck) < 2
    yield Guess(trick, struck - 0.5 if is_flourish else max(said, 2.5 * bool(said)) * 2.4 - 3.7)


def _sneaks(now: Situation) -> Iterator[Guess]:
    assert now.other is not None
    fighter, said = now.world.fighter(now.who), now.heard.weight("sneak")
    # Whoever has crept up already strikes next, and may well call it an ambush.
    is_there = bool(fighter.ambushes if fighter else now.world.ambushes.get(now.who.id))
    yield Guess(
        facts.Sneak(now.who.id, target=now.other), 4.5 * bool(said) + said - 6.5 - 4 * is_there
    )


def _defends(now: Situation) -> Iterator[Guess]:
    assert now.against is not None
    world, opening = now.world, now.world.openings[now.against]
    answer = facts.Defend(now.who.id, against=now.against)
    cue = "notice" if opening.kind == "sneak" else "defend"
    guess = Guess(answer, max(now.heard.weight("defend"), now.heard.weight(cue)))
    if opening.kind != "attack" or opening.ambush:
        yield guess
        return
    due = pools.answer(world, now.who, opening).count
    # Dice that are right but for the crowd need no unspoken shield to explain them.
    is_uncrowded = due != now.count == pools.answer(world, now.who, opening, 1).count
    if is_uncrowded and not now.heard.weight("gear-shield"):
        yield attrs.evolve(guess, weight=guess.weight + 2)
    else:
        yield from _with_gear(now, guess, "shield", due)
    # The GM may count someone who stands against them and has not struck yet, or who has gone.
    fighters = world.order_of(world.fights[opening.fight]) if opening.fight else ()
    foes = sum(world.characters[each].npc != now.who.npc for each in fighters)
    for opponents in range(1, foes + 2) if now.count not in (None, due) and now.who.npc else ():
        if pools.answer(world, now.who, opening, opponents).count == now.count:
            weight = -3 if opponents > 1 and now.heard.lately("crowd") else -6.5
            fact = facts.Defend(now.who.id, against=now.against, opponents=opponents)
            yield Guess(fact, guess.weight + weight)


def _checks(now: Situation) -> Iterator[Guess]:
    base = now.heard.weight("check") / 2 - (4.5 if now.who.fights else 2.5)
    for attribute in ATTRIBUTE.choices(now.world.rules):
        cue = attribute if attribute in ATTRIBUTES else cue_of("sheet", attribute)
        said, value = now.heard.weight(cue), now.world.value(now.who, attribute)
        if now.world.rules.modifiers:
            value = pools.check(now.world, now.who, attribute, None).count
        if not said and now.count != value:
            continue
        figures, bare = now.heard.figures("target", cue), now.heard.figure_after(cue)
        # In `strength 3` a roller may only be counting their dice.
        if not figures and bare and bare not in (now.count, value):
            figures = [bare]
        stated = [n for n in figures if 2 <= n <= SIDES]
        targets: list[Any] = list(dict.fromkeys(stated)) or [None]
        for place, target in enumerate(targets[:3]):
            fact = facts.Check(now.who.id, attribute=attribute, target=target)
            way = f"{attribute} {target}" if targets[1:] else attribute
            yield Guess(fact, base + (1.5 * said or -1.5) - place / 4, way)


def _unexploded(guesser: Guesser) -> Guesser:
    """The dice that an explosion has added tell nothing of the pool."""

    def guesses(now: Situation) -> Iterable[Guess]:
        least = now.world.rules.dice.explode_on
        if least and now.faces:
            now = attrs.evolve(now, count=max(1, sum(face < least for face in now.faces)))
        return guesser(now)

    return guesses


GUESSES: dict[str, Guesser] = {
    facts.Attack.KIND: _unexploded(_attacks),
    facts.Trick.KIND: _tricks,
    facts.Sneak.KIND: _sneaks,
    facts.Defend.KIND: _unexploded(_defends),
    facts.Check.KIND: _unexploded(_checks),
}
