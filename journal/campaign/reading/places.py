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
    named: Mapping[str, Place]
    """The same, by the fight's name."""
    fighters: Mapping[int, Place]
    openings: Mapping[int, Place]
    """Those outside any fight."""

    def of_due(self, due: Due) -> Place:
        if due.fight and due.fight in self.named:
            return self.named[due.fight]
        return self.openings.get(due.against or 0) or self.fighters.get(due.who, {})


def places_of(journal: Journal, today: World) -> Places:
    def place(key: int, latest: int) -> Place:
        return cast_place(today, key) or _place(journal, today, latest)

    fights = {key: place(key, fight.latest) for key, fight in today.fights.items()}
    loose = [key for key, each in today.openings.items() if not each.fight]
    return Places(
        fights,
        {fight.name: fights[key] for key, fight in today.fights.items()},
        {who: fights[each.fights[0]] for who, each in today.characters.items() if each.fights},
        {key: place(key, key) for key in (*loose, *today.held.keys() - fights.keys())},
    )


def cast_place(today: World, key: int) -> Place:
    """Of a fight or an open roll, if it is that of a thread with a cast."""
    pace = today.pace
    if key not in pace.reach:
        return {}
    thread = pace.homes[key]
    is_ahead = pace.reach[key] > pace.casts[thread].day
    return {"thread": thread, "day": pace.reach[key]} if is_ahead else {"thread": thread}


def _place(journal: Journal, today: World, seq: int) -> Place:
    event = journal.event(seq)
    name = journal.meta(event).thread
    if name and (thread := threads_of(journal, today.day).get(loosely(name))) and not thread.closed:
        return {"thread": thread.name}
    passed = [dawn for dawn, _ in journal.reader.days_of(Dawn.KIND, event.day + 1) if dawn < seq]
    is_backdated = set(passed) - journal.corrections(passed).struck.keys()
    return {"day": event.day} if is_backdated else {}
