"""What the coming dawns will do to a character if nothing else happens."""

from collections.abc import Mapping

from attrs import field, frozen

from rules import dawns, fights, threads, wounds
from rules.copying import copied
from rules.house import effects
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
    by_effect: bool = False
    """Whether that is an effect's doing."""
    limbs: Mapping[str, int | None] = field(factory=dict)
    """The day on which each disabled part works again."""
    effects: Mapping[str, int | None] = field(factory=dict)
    """The day on which each is gone."""
    counters: Mapping[str, tuple[int, int]] = field(factory=dict)
    """Of those that move and then come to rest: the day on which each does, and at what."""


def forecast(world: World, who: int, care: str | None = None, most: int = HORIZON) -> Forecast:
    """A fighter is taken to leave the fight now, and so to take the dawns they owe."""
    view = character_view(world, world.characters[who])
    if world.characters[who].unexplained:
        return Forecast(character=view, day=view.day, hp=())
    future, character = _out_of_the_fight(world, who, care)
    course = _Course(view)
    while True:
        is_moving = course.note(future, character)
        if len(course.hp) > most or not _can_change(future, character, is_moving):
            break
        future.day += 1
        dawns.pass_dawn(future, character)

    pairs = zip([view.hp, *course.hp], course.hp, strict=False)
    drops = [n for n, (was, now) in enumerate(pairs) if now < was]
    is_whole = not (character.wounds or character.dead)
    return Forecast(
        character=view,
        day=view.day,
        hp=tuple(course.hp[: course.whole_on - view.day + 1] if is_whole else course.hp),
        whole_on=course.whole_on if is_whole else None,
        dies_on=future.day if character.dead and view.condition != "dead" else None,
        worsens_on=view.day + drops[0] if drops else None,
        by_effect=bool(drops) and course.fed[drops[0] + 1] > course.fed[drops[0]],
        limbs=course.limbs,
        effects=course.effects,
        counters={
            key: rest
            for key, rest in course.moved.items()
            if rest[0] < future.day and not character.dead and key not in _by_the_day(world)
        },
    )


class _Course:
    def __init__(self, view: CharacterView) -> None:
        self.hp: list[int] = []
        self.fed = [sum(wound.open for wound in view.wounds if wound.effect)]
        """The HP that effects hold, before the first of `hp` and with each."""
        self.whole_on = view.day
        self.limbs: dict[str, int | None] = dict.fromkeys(view.disabled)
        self.effects: dict[str, int | None] = dict.fromkeys(each.name for each in view.effects)
        self.moved: dict[str, tuple[int, int]] = {}
        self._counters = dict(view.counters)

    def note(self, world: World, character: Character) -> bool:
        """Whether a counter may still be on the move."""
        day, still = world.day, wounds.disabled_parts(world, character)
        self.hp.append(character.hp)
        self.fed.append(sum(wound.open for wound in character.wounds if wound.effect))
        self.whole_on = day + 1 if character.wounds else self.whole_on
        self.limbs |= {p: day for p, on in self.limbs.items() if on is None and p not in still}
        self.effects |= {e: day for e, on in self.effects.items() if not (on or character.has(e))}
        moved = {k: n for k, n in character.counters.items() if n != self._counters[k]}
        self.moved |= {key: (day, number) for key, number in moved.items()}
        self._counters |= moved
        return bool(moved) or len(self.hp) == 1


def _out_of_the_fight(world: World, who: int, care: str | None) -> tuple[World, Character]:
    """A world of one, on their own day."""
    character = copied(world.characters[who])
    fighter = threads.own_stage(world, character).characters[who]
    character.owed, character.owing_since = fighter.owed, fighter.owing_since
    character.potion, character.potion_ticks = fighter.potion, fighter.potion_ticks
    character.fights = []
    future = type(world)(rules=world.rules, day=world.day_of(who), characters={who: character})
    future.wounded = world.wounded & {who}
    future.affected = world.affected & {who}
    if care is not None and not character.wounds:
        effects.cure(future, character, care)
    effects.leave_fight(future, character)
    fights.count_owed(future, character)
    fights.recover(future, character, care)
    return future, character


def _by_the_day(world: World) -> list[str]:
    """The counters whose gain reads `day`: a pause in them is no rest."""
    house = world.rules.house
    return [key for key in house.daily if "day" in house.reads(f"counters.{key}.each_dawn")]


def _can_change(world: World, character: Character, is_moving: bool) -> bool:
    if character.dead or character.activity != "active":
        return False
    rules = world.rules
    if any(each.days or rules.effects[each.name].each_dawn for each in character.effects):
        return True
    if rules.house.is_restless or (is_moving and rules.house.daily):
        return True
    healing = rules.healing
    if character.wounds and character.resting and healing.natural:
        return True
    decays = bool(healing.decay_every_days and healing.decay_hp)
    heals = character.resting or not healing.needs_rest
    return wounds.is_dying(world, character) or any(
        heals and rules.care.get(wound.care, 0)
        if wound.care
        else (decays or wounds.closes_every(world, wound)) and not (wound.waits or wound.effect)
        for wound in character.wounds
    )
