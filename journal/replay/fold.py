"""Folding the story into a world."""

import itertools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from journal.errors import Advice, Refusal
from journal.replay import checkpoints, marks
from journal.replay.codec import VERSION
from journal.replay.journal import Journal
from journal.replay.marks import Start
from journal.replay.public.hearsay import Hearsay
from journal.replay.public.journal import PublicJournal
from journal.replay.records import Adoption
from journal.replay.story import Beat, Story
from journal.replay.threads import pace_from, standing, unmoved_pace
from journal.store.envelope import NO_META, Event
from rules.copying import copied
from rules.facts import Dawn
from rules.pace import Pace
from rules.system import take_step, take_steps
from rules.world import World

if TYPE_CHECKING:
    from journal.store.writer import Writer

_DAWNS_AT_ONCE = 20


class Replay:
    """One pass through the story, to the end of `day` or of today.

    It starts at a checkpoint, so findings and changes are complete only from the day `since` on.
    With `since` at the first day it uses none. `keeper` saves new checkpoints on the way.
    `pace` stands in for the one that the journal's casts give.
    """

    def __init__(
        self,
        journal: Journal,
        *,
        day: int | None = None,
        since: int | None = None,
        supposed: Sequence[Event] = (),
        keeper: "Writer | None" = None,
        pace: Pace | None = None,
    ) -> None:
        self.journal = journal
        self._keeper = keeper
        secrets = journal.secrets if isinstance(journal, PublicJournal) else None
        journal = journal.whole
        true_pace = pace or pace_in(journal, supposed)
        pace = pace or pace_in(self.journal, supposed)
        self._horizon = min(pace.horizon, true_pace.horizon)
        ends = since, None if day is None else day + 1
        limit = min([*(each for each in ends if each is not None), self._horizon + 1])
        world, truth = _start(self.journal, limit)
        self.story = Story(journal, world.day + 1 if world else journal.first_day, supposed)
        self.world = world or journal.first_world()
        self.world.pace = pace
        if day is not None:
            check_day(day, journal.first_day, self.story.today)
        self.unsaved = 0
        """Events folded since the last checkpoint."""
        self._saved_on = self.world.day
        self._dusks = 0
        self.beats = self.story.beats(self.story.today if day is None else day, self._dusk)
        self._hearsay = secrets and Hearsay(secrets, None if true_pace == pace else true_pace)
        if self._hearsay:
            self._hearsay.resume(self.world, truth)
            self.beats = self._hearsay.beats(self.beats)

    def twin(self) -> World:
        """A copy of the world, which can take the same beats."""
        twin = copied(self.world)
        if self._hearsay:
            self._hearsay.resume(twin, copied(self._hearsay.parted_from(self.world)))
        return twin

    def run(self) -> World:
        world = self.world
        if self._keeper:
            for seq, step, fact in self.beats:
                take_step(world, seq, step, fact)
                self.unsaved += 1
        else:
            take_steps(world, self.beats)
        return world

    def run_to(self, wanted: int) -> Beat | None:
        """Stop just before an event, and give it untaken. None where it is not in the story."""
        for beat in self.beats:
            if beat[0] == wanted:
                return beat
            take_step(self.world, *beat)
        return None

    def days(self) -> Iterator[Iterator[Beat]]:
        """Each day's beats, with the rules that are adopted from its dawn."""
        return (beats for _, beats in itertools.groupby(self.beats, lambda _: self._dusks))

    def _dusk(self) -> None:
        self._dusks += 1
        if self._keeper is None:
            return
        day, last = self.world.day, min(self.story.today, self._horizon)
        # Far from the last day that can have one, most would be thinned out again at once.
        is_due = day - self._saved_on >= last - day or self.unsaved >= checkpoints.WIDEST * 3 // 4
        if self.unsaved >= checkpoints.EVERY and is_due and last > day:
            checkpoints.save(self._keeper, self.journal.system, self.world)
            self.unsaved, self._saved_on = 0, day


def _start(journal: Journal, limit: int) -> Start:
    """The latest that is kept from before this day."""
    whole, secrets = journal.whole, None
    if isinstance(journal, PublicJournal) and journal.secrets.since is not None:
        secrets = journal.secrets if journal.secrets.since < limit else None
    if secrets is None and journal.trusts_checkpoints:
        return checkpoints.load(whole, limit), None
    return marks.after(min(limit, today_of(whole)) - 1, whole, secrets)


def world_of(journal: Journal, day: int | None = None) -> World:
    """At the end of that day or of today. It is shared, and only to be read."""
    if day is None or day == today_of(journal):
        return journal.remembered(_today)
    return journal.remembered(_then, day)


def _today(journal: Journal) -> World:
    return Replay(journal).run()


def _then(journal: Journal, day: int) -> World:
    return Replay(journal, day=day).run()


def pace_in(journal: Journal, supposed: Sequence[Event] = ()) -> Pace:
    moving = [event for event in supposed if event.kind != Adoption.KIND]
    return _pace(journal, moving) if moving else journal.remembered(_pace)


def horizon_of(journal: Journal) -> int:
    """Up to the end of this day, no cast bears on its fold."""
    return min(pace_in(journal).horizon, pace_in(journal.whole).horizon)


def _pace(journal: Journal, supposed: Sequence[Event] = ()) -> Pace:
    pace = unmoved_pace(standing(journal))
    world = _start(journal, pace.horizon + 1)[0] if pace.casts else None
    if not isinstance(journal, PublicJournal):
        return pace_from(pace, journal, world, supposed)
    hidden = journal.secrets.seqs | journal.secrets.retouched
    return pace_from(pace, journal.whole, world, supposed, hidden)


def today_of(journal: Journal) -> int:
    return journal.whole.lasting(_last_dawn, [Dawn.KIND])


def _last_dawn(journal: Journal) -> int:
    dawns = sorted(journal.reader.days_of(Dawn.KIND, journal.first_day), key=lambda d: -d[1])
    for start in range(0, len(dawns), _DAWNS_AT_ONCE):
        latest = dict(dawns[start : start + _DAWNS_AT_ONCE])
        if live := latest.keys() - journal.corrections(latest).struck.keys():
            return max(latest[seq] for seq in live)
    return journal.first_day


def check_day(day: int, first: int, today: int) -> None:
    if day > today:
        raise Refusal(
            "Day {day} has not come yet: today is day {today}.",
            Advice("To pass days:", "advance"),
            day=day,
            today=today,
        )
    if day < first:
        raise Refusal(
            "Day {day} is before the campaign began. Choose a day from {first} to {today}.",
            day=day,
            first=first,
            today=today,
        )


def suppose(
    journal: Journal, kind: str, day: int, payload: str, target: int | None = None
) -> Event:
    """An event as it would be appended next, to see what it would do."""
    seq = journal.reader.head + 1
    return Event(seq, seq, kind, VERSION, day, None, target, "all", "", "", NO_META, payload, "")
