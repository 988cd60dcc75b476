"""Forum threads as they stand, and the pace that their casts give a fold."""

import sys
from collections.abc import Collection, Mapping, Sequence

import attrs
from attrs import field, frozen

from journal.replay import codec
from journal.replay.journal import Journal
from journal.replay.memory import Earlier
from journal.replay.records import Meta, Thread
from journal.replay.story import Story
from journal.store.envelope import Event
from rules.facts import AddCharacter, CloseThread, Dawn, Fact, JoinThread, LeaveThread, OfThread
from rules.pace import Cast, Pace
from rules.typed import loosely
from rules.world import World

_KINDS = tuple(each.KIND for each in (Thread, JoinThread, LeaveThread, CloseThread))
_DAYS_AT_ONCE = 200


@frozen(kw_only=True)
class CastThread(Thread):
    began: int
    """The earliest day at which it has stood."""
    cast: Mapping[int, int] = field(factory=dict, hash=False)
    """The day on which each joined."""
    secret: frozenset[int] = frozenset()
    """Those who joined in secret."""
    is_secret: bool = False
    changed: int = field(default=0, eq=False)
    """The last event that set it, closed it or changed its cast."""

    def at(self, day: int, *, closed: bool = False) -> Thread:
        """The record that moves it, or closes it."""
        return Thread(self.name, day, self.url, closed)


History = list[tuple[str, CastThread]]
"""Each thread by its loose name, after each event that changed it."""


def standing(journal: Journal) -> dict[str, CastThread]:
    """By loose name. One may stand past today, where a day has been voided under it."""
    return journal.remembered(_standing)


def _standing(journal: Journal) -> dict[str, CastThread]:
    return dict(journal.carried(_history, either_way=True))


def _history(journal: Journal, earlier: Earlier[History] | None) -> History:
    reader = journal.reader
    if earlier is None or not earlier.gap.corrected.isdisjoint((AddCharacter.KIND, *_KINDS)):
        return _moved_on(journal, [], reader.of_kind(*_KINDS))
    if not earlier.gap.touches(*_KINDS):
        return earlier.result
    if earlier.gap.head > reader.head:
        return [each for each in earlier.result if each[1].changed <= reader.head]
    return _moved_on(journal, earlier.result, reader.of_kind_after(earlier.gap.head, *_KINDS))


def _moved_on(journal: Journal, earlier: History, events: list[Event]) -> History:
    contents = [(event, journal.content(event)) for event in events]
    joined = {who for _, each in contents if isinstance(each, JoinThread) for who in each.members}
    struck = journal.corrections([*(event.seq for event in events), *joined]).struck
    history, found = list(earlier), dict(earlier)
    for event, content in contents:
        assert isinstance(content, Thread | OfThread)
        was = found.get(key := loosely(content.name))
        if event.seq in struck:
            continue
        if isinstance(content, Thread):
            found[key] = _set(was, event, content)
        elif was and not was.closed:
            found[key] = _recast(was, event, content, struck)
        else:
            continue
        history.append((key, found[key]))
    return history


def _set(was: CastThread | None, event: Event, now: Thread) -> CastThread:
    was = was or CastThread(now.name, now.day, began=now.day, is_secret=event.audience == "gm")
    return CastThread(
        now.name,
        now.day,
        now.url,
        now.closed,
        began=min(now.day, was.began),
        cast={} if now.closed else was.cast,
        secret=frozenset() if now.closed else was.secret,
        is_secret=was.is_secret,
        changed=event.seq,
    )


def _recast(was: CastThread, event: Event, fact: OfThread, struck: Collection[int]) -> CastThread:
    if isinstance(fact, CloseThread):
        return attrs.evolve(was, closed=True, cast={}, secret=frozenset(), changed=event.seq)
    if isinstance(fact, LeaveThread):
        secret = was.secret.difference(fact.members)
        cast = {who: day for who, day in was.cast.items() if who not in fact.members}
    else:
        new = (who for who in fact.members if who not in struck and who not in was.cast)
        cast = {**was.cast, **dict.fromkeys(new, event.day)}
        secret = was.secret.union(cast.keys() - was.cast.keys() if event.audience == "gm" else ())
    return attrs.evolve(was, cast=cast, secret=secret, changed=event.seq)


def unmoved_pace(threads: Mapping[str, CastThread]) -> Pace:
    """It has taken no fact yet."""
    return Pace.of(
        {
            each.name: Cast(each.day, {who: max(day, each.day) for who, day in each.cast.items()})
            for each in threads.values()
            if each.cast
        }
    )


def pace_from(
    pace: Pace,
    whole: Journal,
    world: World | None,
    supposed: Sequence[Event] = (),
    hidden: Collection[int] = (),
) -> Pace:
    """Let it take the facts since a checkpoint, or else all."""
    if not pace.casts:
        return pace
    first = world.day + 1 if world else whole.first_day
    story, day = Story(whole, first, supposed), world.day if world else first
    threads = {
        seq: sys.intern(codec.decode(Meta, seq, meta).thread or "") or None
        for start in range(first, story.today + 1, _DAYS_AT_ONCE)
        for seq, meta in whole.reader.metas(
            (start, min(start + _DAYS_AT_ONCE - 1, story.today)), '"thread":'
        )
    }
    if world:
        _seed(pace, whole, world)
    for seq, _, fact in story.beats(story.today):
        if isinstance(fact, Dawn):
            day += 1
        elif isinstance(fact, Fact) and seq not in hidden:
            pace.take(seq, day, fact, threads.get(seq))
    return pace


def _seed(pace: Pace, journal: Journal, world: World) -> None:
    """With what is still going on at a checkpoint."""
    pace.fighters = {key: set(world.order_of(fight)) for key, fight in world.fights.items()}
    pace.openings = {key: (o.target, o.fight or key) for key, o in world.openings.items()}
    lasting = {*world.fights, *(key for _, key in pace.openings.values())}
    hurt = (world.characters[who] for who in world.wounded.intersection(pace.days))
    causes = {seq for each in hurt for w in each.wounds for seq in (w.id, w.fight) if seq}
    for event in journal.reader.events(lasting | causes):
        pace.file(event.seq, world.day, journal.meta(event).thread, lasts=event.seq in lasting)
