"""Why a character has the HP that they have."""

from attrs import frozen

from journal.audit.retellings import Retelling, retellings, told_of
from journal.campaign.cast import Cast, cast_of
from journal.campaign.standing import find_character
from journal.replay.fold import Replay
from journal.replay.journal import Journal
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
    cast: Cast


class _ChangesOf(list[Change]):
    """Keeps one character's changes, so that memory does not grow with everyone else's."""

    def __init__(self, who: int) -> None:
        self.who = who

    def append(self, change: Change) -> None:
        if change.who == self.who:
            super().append(change)


def explain(journal: Journal, day: int | None, name: str | int) -> Explanation:
    latest = Replay(journal, day=day)
    latest.run()
    who = find_character(journal, latest, name)
    born = journal.event(who).day
    replay = Replay(journal, day=day, since=born)
    changes = replay.world.account.changes = _ChangesOf(who)
    world = replay.run()
    told = told_of(journal, "who", who)
    if day is not None:
        past = {e.seq for e in journal.reader.events(t.cause for t in told) if e.day <= day}
        told = [each for each in told if each.cause in past]
    notes = tuple(retellings(journal, replay.story, told, changes))
    view = character_view(world, world.characters[who])
    return Explanation(view, born, world.day, tuple(changes), notes, cast_of(journal, world))
