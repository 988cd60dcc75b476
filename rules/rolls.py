"""What every game's rolls have in common: judging a throw, and opening rolls that await answers."""

from collections.abc import Callable
from typing import Any

import attrs

from rules.dice import Pool
from rules.facts import Answer, Roll
from rules.findings import Finding
from rules.world import Character, Opening, World


def act(world: World, character: Character) -> None:
    """The deeds of the down and the dead count, and are flagged as that alone."""
    if character.hp <= 0 or character.dead:
        world.flag("acts-while-out", who=character.id, dead=character.dead)
        world.account.excused = world.seq


def misfit(fact: Roll, pool: Pool, item: str | None = None) -> dict[str, Any] | None:
    """The values of `wrong-pool`, where other dice were thrown than are due."""
    thrown = len(fact.faces) if fact.total is None else fact.count
    is_due = thrown in (None, pool.count)
    if is_due and fact.sides is None and pool.fits(fact.faces, fact.total):
        return None
    values = {"who": fact.who, "roll": fact.KIND, "item": item, "due": pool.count}
    values |= {"sides": pool.sides, "thrown": None if is_due else thrown, "total": fact.total}
    return values | {"thrown_sides": fact.sides} if fact.sides else values


def flag_if_wrong(world: World, fact: Roll, pool: Pool, item: str | None = None) -> None:
    if values := misfit(fact, pool, item):
        world.flag("wrong-pool", **values)


def _holds_gear(fact: Roll, pool: Pool) -> bool:
    """Whether the gear that the pool counts as points is among the dice thrown."""
    if fact.total is None or fact.count is not None:
        return (fact.count or len(fact.faces)) >= pool.count + pool.gear_dice
    return fact.with_gear or fact.total > pool.count * pool.sides


def score(world: World, fact: Roll, pool: Pool, item: str | None = None) -> int:
    """What the dice thrown are worth. They count even where other dice were due."""
    faces, total = fact.faces, fact.total
    if total is not None or len(faces) != pool.count or fact.sides:
        flag_if_wrong(world, fact, pool, item)
        if pool.bonus and pool.gear_dice and _holds_gear(fact, pool):
            pool = attrs.evolve(pool, count=pool.count + pool.gear_dice, terms=(), bonus=0)
        if fact.count not in (None, pool.count):
            pool = attrs.evolve(pool, count=fact.count or 0, terms=())
    result = pool.score(faces, total) if world.account.score is None else world.account.score
    if world.account.verbose:
        world.remark("roll", fact.who, pool=pool, faces=faces, total=total, score=result)
    return result


def lacks_dice(world: World, fact: Roll, pool: Pool) -> bool:
    """Replay invents no die: an opening roll that was never thrown opens nothing."""
    if not fact.faces and fact.total is None and pool.count:
        world.flag("missing-dice", who=fact.who, die="faces", due=pool.count, sides=pool.sides)
        return True
    return False


def flag_if_dead(world: World, target: Character) -> bool:
    if target.dead:
        world.flag("target-dead", who=target.id)
    return target.dead


def orphan(world: World, fact: Answer) -> None:
    world.flag("orphan", who=fact.who, against=fact.against)


def lapse(world: World, ends: Callable[[Opening], bool]) -> None:
    for opening in [each for each in world.openings.values() if ends(each)]:
        del world.openings[opening.id]
        if not world.characters[opening.target].dead:
            values = {"who": opening.who, "other": opening.target, "roll": opening.kind}
            world.account.findings.append(Finding("unanswered", opening.id, values))
