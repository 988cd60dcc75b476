"""What a fold reports, day by day. Only the days that later events can change are folded again."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from attrs import frozen

from journal.replay.fold import Replay, horizon_of
from journal.replay.journal import Journal
from journal.replay.memory import Earlier
from journal.replay.story import Beat
from rules.world import World

Report = TypeVar("Report")


@frozen
class Annals(Generic[Report]):
    since: int
    horizon: int
    days: dict[int, Report]
    """In order. The first may lie before `since`."""
    today: World


def annals(
    journal: Journal,
    earlier: Earlier[Annals[Report]] | None,
    since: int,
    report: Callable[[World, Iterator[Beat]], Report],
) -> Annals[Report]:
    """`report` takes one day's steps."""
    first, horizon, kept = since, horizon_of(journal), {}
    if earlier and earlier.result.since <= since:
        kept = earlier.result.days
        first = max(since, min(earlier.gap.first_day, earlier.result.horizon + 1, horizon + 1))
    replay = Replay(journal, since=first)
    days = {day: each for day, each in kept.items() if since <= day < replay.story.from_day}
    for beats in replay.days():
        told = report(replay.world, beats)
        days[replay.world.day] = told
    return Annals(since, horizon, days, replay.world)
