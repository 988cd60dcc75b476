"""Where each fight is played: one that is on an earlier day goes on there."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from journal.campaign.reading.threads import threads_of
from journal.replay.journal import Journal
from rules.facts import Dawn
from rules.findings import Due
from rules.typed import loosely
from rules.world import World

Place = Mapping[str, Any]
"""A `thread` or a `day`, or neither for today."""


@frozen
class Places:
    fights: Mapping[int, Place]
    fighters: Mapping[int, Place]
    openings: Mapping[int, Place]
    """Those outside any fight."""

    def of_due(self, due: Due) -> Place:
        return self.openings.get(due.against or 0) or self.fighters.get(due.who, {})


def places_of(journal: Journal, today: World) -> Places:
    fights = {key: _place(journal, today, fight.latest) for key, fight in today.fights.items()}
    return Places(
        fights,
        {who: fights[each.fights[0]] for who, each in today.characters.items() if each.fights},
        {key: _place(journal, today, key) for key, o in today.openings.items() if not o.fight},
    )


def _place(journal: Journal, today: World, seq: int) -> Place:
    event = journal.event(seq)
    name = journal.meta(event).thread
    if name and (thread := threads_of(journal, today.day).get(loosely(name))) and not thread.closed:
        return {"thread": thread.name}
    passed = [dawn for dawn, _ in journal.reader.days_of(Dawn.KIND, event.day + 1) if dawn < seq]
    is_backdated = set(passed) - journal.corrections(passed).struck.keys()
    return {"day": event.day} if is_backdated else {}
