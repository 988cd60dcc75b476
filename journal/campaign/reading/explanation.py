"""Why a character has the HP that they have."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import attrs
from attrs import frozen

from journal.audit.retellings import Retelling, retellings, told_of
from journal.campaign.names import Names, names_of
from journal.campaign.reading.overview import find_character
from journal.replay.annals import Annals, annals
from journal.replay.fold import Replay, horizon_of, today_of, world_of
from journal.replay.journal import Journal
from journal.replay.memory import Earlier
from journal.replay.story import Beat, Story
from journal.store.envelope import Event
from rules.findings import IDLE, Change
from rules.system import take_steps
from rules.views import CharacterView, character_view
from rules.world import Account, World

RECENT_DAYS = 180
_Day = dict[int | None, list[Change]]
"""By whose they are."""


@frozen
class Explanation:
    character: CharacterView
    first_day: int
    day: int
    changes: tuple[Change, ...]
    """Their `hp` add up to the character's HP less the maximum. Idle dawns come as runs."""
    retellings: tuple[Retelling, ...]
    names: Names
    counters: tuple[Change, ...] = ()
    """For each counter, their `by` add up to what it holds."""
    counter: str | None = None
    """The one that was asked about."""
    is_recent: bool = False
    """Whether what came before `first_day` is left out, so that nothing adds up from the start."""

    @property
    def first_hp(self) -> int:
        """Before the first of the changes."""
        return self.character.hp - sum(change.moves for change in self.changes)

    @property
    def first_loss(self) -> int:
        """Likewise, as a negative number."""
        return self.character.hp - self.character.max_hp - sum(change.hp for change in self.changes)

    def moves_of(self, counter: str) -> list[Change]:
        return [change for change in self.counters if change.values["counter"] == counter]


class _ChangesOf(list[Change]):
    """Keeps only some characters' changes, so that memory does not grow with everyone else's."""

    def __init__(self, people: Collection[int], since: int) -> None:
        self.people, self.since = set(people), since
        self._idle: dict[object, int] = {}
        """The place of the latest run of idle dawns, by whose it is and why."""

    def append(self, change: Change) -> None:
        if change.who not in self.people or change.day < self.since:
            return
        if change.rule == IDLE:
            cause = change.who, change.values["why"], change.values["name"]
            change = attrs.evolve(change, values={**change.values, "until": change.day})
            place = self._idle.get(cause)
            if place is not None and self[place].values["until"] == change.day - 1:
                self[place] = attrs.evolve(self[place], values=change.values)
                return
            self._idle[cause] = len(self)
        super().append(change)


def explain(
    journal: Journal, day: int | None, name: str | int, counter: str | None, *, recent: bool
) -> Explanation:
    world = world_of(journal, day)
    who = find_character(journal, world, name)
    if counter is not None:
        counter = journal.system.scene(world).word("counters", counter, world.rules.counters)
    own = world.characters[who]
    last = own.died_on if own.dead else world.day_of(who)
    first = last - RECENT_DAYS if recent and counter is None else None
    if first is not None and day is None and first >= _recent_since(journal):
        return _recently(journal, who, first)
    return attrs.evolve(explain_all(journal, day, [who], first=first)[who], counter=counter)


def _recent_since(journal: Journal) -> int:
    """No one's own day lies before the horizon."""
    return min(horizon_of(journal), today_of(journal)) - RECENT_DAYS


def _recently(journal: Journal, who: int, first: int) -> Explanation:
    recent, born = journal.carried(_recent), journal.event(who).day
    since = max(first, born)
    changes = _ChangesOf([who], since)
    for change in (each for day in recent.days.values() for each in day.get(who, ())):
        changes.append(change)
    names = names_of(journal, recent.today)
    return _explanation(
        journal, Story(journal.whole, since), recent.today, changes, names, who, born
    )


def _recent(journal: Journal, earlier: Earlier[Annals[_Day]] | None) -> Annals[_Day]:
    def report(world: World, beats: Iterable[Beat]) -> _Day:
        changes: list[Change] = []
        world.account = Account(changes=changes, tells_idle=True)
        take_steps(world, beats)
        found = defaultdict(list)
        for change in changes:
            found[change.who].append(change)
        return dict(found)

    return annals(journal, earlier, max(_recent_since(journal), journal.first_day), report)


def explain_all(
    journal: Journal,
    day: int | None,
    people: Collection[int],
    supposed: Sequence[Event] = (),
    first: int | None = None,
) -> dict[int, Explanation]:
    """In one fold, from the day `first` on."""
    born = {event.seq: event.day for event in journal.reader.events(people)}
    since = min([*born.values(), *(event.day for event in supposed)], default=journal.first_day)
    since = since if first is None else max(since, first)
    replay = Replay(journal, day=day, since=since, supposed=supposed)
    changes = replay.world.account.changes = _ChangesOf(people, since)
    replay.world.account.tells_idle = True
    world = replay.run()
    names, story = names_of(journal, world), None if supposed else replay.story
    return {
        who: _explanation(journal, story, world, changes, names, who, born[who])
        for who in people
        if who in world.characters
    }


def _explanation(
    journal: Journal,
    story: Story | None,
    world: World,
    changes: _ChangesOf,
    names: Names,
    who: int,
    born: int,
) -> Explanation:
    """With no `story`, it is not held against what was told."""
    theirs = [change for change in changes if change.who == who]
    own = [change for change in theirs if change.rule != "counter"]
    counters = tuple(change for change in theirs if change.rule == "counter")
    notes: tuple[Retelling, ...] = ()
    if story:
        told = told_of(journal, "who", who, (changes.since, world.day))
        notes = tuple(retellings(journal, story, told, own))
    view, began = character_view(world, world.characters[who]), max(changes.since, born)
    return Explanation(
        view, began, world.day, tuple(own), notes, names, counters, is_recent=began > born
    )
