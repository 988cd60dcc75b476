"""Putting dice on a roll: typed, summed, or rolled here."""

from collections.abc import Sequence
from typing import Any

import attrs
from attrs import frozen

from journal.campaign.writing import arguments
from journal.campaign.writing.ledger import Ledger
from journal.errors import Refusal
from rules.dice import MOST_DICE, Pool, check_size, read_faces
from rules.facts import Roll
from rules.scene import Scene
from rules.system import Verb
from rules.typed import maybe_whole, whole


@frozen
class GivenDice:
    """What the GM said about the dice."""

    dice: str | Sequence[int] | None = None
    total: int | str | None = None
    roll: bool = False
    count: int | str | None = None
    """How many dice made the total."""

    @classmethod
    def take(cls, given: dict[str, Any]) -> "GivenDice":
        stated = cls(*(given.pop(key, None) for key in ("dice", "total", "roll", "count")))
        if (stated.dice is not None) + (stated.total is not None) + bool(stated.roll) > 1:
            raise Refusal(
                "The dice can come only one way. Give only one of --dice, --total and --roll."
            )
        if stated.count is not None and stated.total is None:
            raise Refusal("A count says how many dice made a total. Give the total too.")
        return stated

    @property
    def given(self) -> bool:
        return self.dice is not None or self.total is not None or bool(self.roll)


def with_dice(ledger: Ledger, scene: Scene, verb: Verb, fact: Roll, stated: GivenDice) -> Roll:
    if stated.dice is not None:
        return attrs.evolve(fact, faces=read_faces(stated.dice, fact.SIDES))
    if stated.total is not None:
        if not fact.SUMMED:
            raise Refusal("Each face counts in this roll, so a total is not enough. Use --dice.")
        total = whole(stated.total, "--total", 0, MOST_DICE * fact.SIDES)
        count = maybe_whole(stated.count, "count", 1, MOST_DICE)
        return with_total(fact, total, count, verb.faces_due(scene.world, fact))
    if stated.roll:
        return _rolled(ledger, scene, verb, fact)
    due = verb.dice_due(scene.world, fact)
    first, pool = next(iter(due), "faces"), due.get("faces")
    if pool and first != "faces" and getattr(fact, first) is None:
        raise Refusal(
            "{name} rolls {dice} here, and before them {first}. "
            "Type them with {option} and --dice, or let Krónika roll with --roll.",
            name=scene.name_of(fact.who),
            dice=pool,
            first=due[first],
            option=arguments.option(first),
        )
    if pool and pool.count:
        raise Refusal(
            "{name} rolls {dice} here, and no dice were given. "
            "Type them with --dice, or let Krónika roll with --roll.",
            name=scene.name_of(fact.who),
            dice=pool,
        )
    return fact


def with_total(fact: Roll, total: int, count: int | None, due: Pool) -> Roll:
    with_gear = due.gear_dice > 0 and not due.bonus
    return attrs.evolve(fact, total=total, count=count, with_gear=with_gear)


def _rolled(ledger: Ledger, scene: Scene, verb: Verb, fact: Roll) -> Roll:
    """One die can call for the next, as a mishap does for a blast, so ask again after each."""
    while True:
        due = verb.dice_due(scene.world, fact)
        field = next((key for key in due if due[key].count and not getattr(fact, key)), None)
        if field is None:
            return fact
        pool = due[field]
        check_size(pool)
        if ledger.dice is None:
            raise Refusal(
                "A dry run never rolls. {dice} would be rolled: type faces with --dice to see "
                "what they would do.",
                dice=pool,
            )
        faces = tuple(ledger.dice.randint(1, pool.sides) for _ in range(pool.count))
        thrown: dict[str, Any] = {field: faces if field == "faces" else faces[0]}
        fact = attrs.evolve(fact, source="rolled", **thrown)
