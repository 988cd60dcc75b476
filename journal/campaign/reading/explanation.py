"""Why a character has the HP that they have."""

from collections.abc import Collection, Sequence

from attrs import frozen

from journal.audit.retellings import Retelling, retellings, told_of
from journal.campaign.names import Names, names_of
from journal.campaign.reading.overview import find_character
from journal.replay.fold import Replay
from journal.replay.journal import Journal
from journal.store.envelope import Event
from rules.findings import Change
from rules.views import CharacterView, character_view


@frozen
class Explanation:
    character: CharacterView
    first_day: int
    day: int
    changes: tuple[Change, ...]
    """Their `hp` add up to the character's HP less the maximum."""
    retellings: tuple[Retelling, ...]
    names: Names

    @property
    def first_hp(self) -> int:
        """The maximum with which they were added."""
        return self.character.hp - sum(change.moves for change in self.changes)


class _ChangesOf(list[Change]):
    """Keeps only some characters' changes, so that memory does not grow with everyone else's."""

    def __init__(self, people: Collection[int]) -> None:
        self.people = set(people)

    def append(self, change: Change) -> None:
        if change.who in self.people:
            super().append(change)


def explain(journal: Journal, day: int | None, name: str | int) -> Explanation:
    latest = Replay(journal, day=day)
    latest.run()
    who = find_character(journal, latest, name)
    return explain_all(journal, day, [who])[who]


def explain_all(
    journal: Journal, day: int | None, people: Collection[int], supposed: Sequence[Event] = ()
) -> dict[int, Explanation]:
    """In one fold."""
    born = {event.seq: event.day for event in journal.reader.events(people)}
    since = min([*born.values(), *(event.day for event in supposed)], default=journal.first_day)
    replay = Replay(journal, day=day, since=since, supposed=supposed)
    changes = replay.world.account.changes = _ChangesOf(people)
    world = replay.run()
    names = names_of(journal, world)

    def explanation(who: int) -> Explanation:
        own = [change for change in changes if change.who == who]
        told = told_of(journal, "who", who)
        if day is not None:
            past = {e.seq for e in journal.reader.events(t.cause for t in told) if e.day <= day}
            told = [each for each in told if each.cause in past]
        notes = () if supposed else tuple(retellings(journal, replay.story, told, own))
        view = character_view(world, world.characters[who])
        return Explanation(view, born[who], world.day, tuple(own), notes, names)

    return {who: explanation(who) for who in people if who in world.characters}
