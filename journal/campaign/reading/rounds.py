"""A fight, round by round: what was done, how each fighter stood, and what was owed."""

from collections.abc import Collection
from typing import Any

import attrs
from attrs import frozen

from journal.campaign.names import Names, names_of
from journal.campaign.reading.logbook import Log, entries_of
from journal.errors import Advice, Refusal
from journal.replay.fold import Replay, world_of
from journal.replay.journal import Journal
from journal.replay.story import Beat
from journal.replay.watching import watch
from rules import facts, threads
from rules.facts import Fact, StartFight
from rules.fights import shared_fight
from rules.findings import Change, Due
from rules.system import System, take_step
from rules.typed import loosely, maybe_whole
from rules.views import CharacterView, character_view
from rules.world import World

_BOOKKEEPING = facts.SetSheet, facts.Rename, facts.SetActivity, facts.Rest, facts.Travel
_MOST_NAMED = 20


@frozen
class Deed:
    """A fact as it stands, and what it did."""

    seq: int
    day: int
    fact: Fact
    changes: tuple[Change, ...]


@frozen(kw_only=True)
class Round:
    fight: int
    name: str
    """The fight's."""
    number: int
    is_over: bool
    ends_fight: bool = False
    deeds: tuple[Deed, ...]
    fighters: tuple[CharacterView, ...]
    """At its end, or so far. All who were in the fight during it."""
    gone: tuple[int, ...]
    """Those of them who left in it."""
    due: tuple[Due, ...]
    attacks: tuple[Due, ...]
    """Those still to be made: in the next round, once this one is over."""
    names: Names


@frozen
class FightStory:
    id: int
    name: str
    rounds: tuple[Round, ...]
    names: Names

    @property
    def latest(self) -> Round:
        """The round going on if anything has happened in it, or else the last one played."""
        return next((each for each in self.rounds[::-1] if each.deeds), self.rounds[0])

    def round(self, number: int | str | None) -> Round:
        wanted = maybe_whole(number, "--round", 1, 2**31)
        if wanted is not None and wanted > len(self.rounds):
            raise Refusal(
                "The fight {name} has no round {round}. Choose one from 1 to {last}.",
                name=self.name,
                round=wanted,
                last=len(self.rounds),
            )
        return self.latest if wanted is None else self.rounds[wanted - 1]


@frozen
class Started:
    id: int
    name: str
    day: int


@frozen
class Recorded:
    """What a run of events added to the story."""

    rounds: tuple[Round, ...]
    deeds: tuple[Deed, ...]
    """Those outside any fight."""
    people: tuple[CharacterView, ...]
    """Whom those name, as they stand now."""
    due: tuple[Due, ...]
    names: Names


def started(journal: Journal) -> list[Started]:
    """Every fight that stands, the latest last."""
    return journal.lasting(_started, [StartFight.KIND])


def _started(journal: Journal) -> list[Started]:
    events = journal.reader.of_kind(StartFight.KIND)
    settled = journal.corrections(event.seq for event in events)
    return [
        Started(event.seq, fact.name, event.day)
        for event in sorted(events, key=lambda event: (event.day, event.seq))
        if event.seq not in settled.struck
        and isinstance(fact := journal.fact(event, settled.amended.get(event.seq)), StartFight)
    ]


def find_fight(journal: Journal, today: World, typed: str | int | None) -> Started:
    """Of several with one name, the one going on, or else the latest."""
    known = sorted(started(journal), key=lambda each: each.id in today.fights)
    if not known:
        raise Refusal("There has been no fight yet.", Advice("Start one:", "fight-start"))
    if typed is None and not today.fights:
        return known[-1]
    typed = journal.system.scene(today).fight(None) if typed is None else typed
    text = f"#{typed}" if isinstance(typed, int) else str(typed)
    fitting = (
        [each for each in known if text in (f"#{each.id}", each.name)]
        or [each for each in known if loosely(each.name) == loosely(text)]
        or [each for each in known if loosely(text) in loosely(each.name).split()]
    )
    if len({loosely(each.name) for each in fitting}) != 1:
        raise Refusal(
            "Name one of the campaign's fights: {choices}.",
            choices=", ".join(f"{each.name} (#{each.id})" for each in known[-_MOST_NAMED:]),
        )
    return fitting[-1]


def fight_story(journal: Journal, typed: str | int | None) -> FightStory:
    today = world_of(journal)
    return _story(journal, find_fight(journal, today, typed), names_of(journal, today))


def _story(journal: Journal, fight: Started, names: Names) -> FightStory:
    names = attrs.evolve(names, by_id={**names.by_id, fight.id: fight.name})
    replay = Replay(journal, since=fight.day)
    world, first = replay.world, replay.run_to(fight.id)
    opening = _deed(world, first) if first else None
    if opening is None or fight.id not in world.fights:
        raise Refusal(
            "The fight {name} never starts: one of its fighters is not in the story.",
            name=fight.name,
        )
    teller = _Teller(journal.system, world, opening, names)
    for beat in replay.beats:
        teller.take(beat)
        if fight.id not in world.fights or fight.id in world.held:
            break
    return FightStory(fight.id, fight.name, teller.finish(), names)


def _deed(world: World, beat: Beat) -> Deed:
    step = watch(world, *beat)
    return Deed(step.seq, step.day, beat[2], step.changes)


class _Teller:
    """Follows one fight through a fold."""

    def __init__(self, game: System, world: World, start: Deed, names: Names) -> None:
        self._game, self._world, self._names, self._key = game, world, names, start.seq
        self._rounds: list[Round] = []
        self._deeds = [start]
        self._own = {start.seq}
        self._people = self._present()

    def _present(self) -> list[int]:
        stage = threads.stage_of(self._world, self._key)
        return stage.order_of(stage.fights[self._key]) if self._key in stage.fights else []

    def _is_ours(self, fact: Any) -> bool:
        if not isinstance(fact, Fact) or isinstance(fact, _BOOKKEEPING):
            return False
        if isinstance(fact, facts.Group) and hasattr(fact, "name"):  # a thread, or another fight
            return self._key in getattr(fact, "fights", ())
        if fight := getattr(fact, "fight", None):
            return bool(fight == self._key)
        if getattr(fact, "against", None) in self._own:
            return True
        named = (self._world.characters.get(who) for who in fact.people())
        fighting = [each for each in named if each and each.fights]
        if not fighting:
            return False
        return (shared_fight(fighting[0], fighting[-1]) or fighting[0].fights[-1]) == self._key

    def take(self, beat: Beat) -> None:
        if not self._is_ours(beat[2]):
            take_step(self._world, *beat)
            return
        self._deeds.append(_deed(self._world, beat))
        self._own.add(beat[0])
        self._people = list(dict.fromkeys([*self._present(), *self._people]))
        if isinstance(beat[2], facts.EndRound):
            self._rounds.append(self._round(is_over=True))
            self._deeds, self._people = [], self._present()

    def finish(self) -> tuple[Round, ...]:
        if self._key in self._world.fights:
            return (*self._rounds, self._round(is_over=False))
        # A fight that ends straight after a round has no further round.
        if self._rounds and len(self._deeds) == 1:
            last = self._rounds.pop()
            self._deeds[:0], self._people = last.deeds, [each.id for each in last.fighters]
        return (*self._rounds, attrs.evolve(self._round(is_over=True), ends_fight=True, gone=()))

    def _round(self, *, is_over: bool) -> Round:
        stage, present = threads.stage_of(self._world, self._key), self._present()
        fight, name = stage.fights.get(self._key), self._names.by_id[self._key]
        owed = (d for d in self._game.due(stage) if d.who in present and d.fight in (None, name))
        return Round(
            fight=self._key,
            name=name,
            number=len(self._rounds) + 1,
            is_over=is_over,
            deeds=tuple(self._deeds),
            fighters=tuple(character_view(stage, stage.characters[who]) for who in self._people),
            gone=tuple(who for who in self._people if who not in present),
            due=tuple(owed),
            attacks=tuple(self._game.attacks(stage, fight)) if fight else (),
            names=self._names,
        )


def history(journal: Journal, story: FightStory) -> Log:
    """A fight's events, with those of its fighters that were struck while it lasted."""
    own = {deed.seq for each in story.rounds for deed in each.deeds}
    people = {fighter.id for each in story.rounds for fighter in each.fighters}
    last = max(own) if story.rounds[-1].ends_fight else journal.reader.head
    aimed = (event.target or 0 for event in journal.reader.displaced(journal.event(story.id).day))
    struck = journal.corrections(seq for seq in aimed if story.id < seq < last).struck
    for event in journal.reader.events(struck):
        if isinstance(fact := journal.content(event), Fact) and event.target is None:
            is_theirs = bool(fact.people()) and people.issuperset(fact.people())
            if getattr(fact, "fight", story.id if is_theirs else None) == story.id:
                own.add(event.seq)
    events = sorted(journal.reader.events(own), key=lambda event: event.seq)
    return Log(tuple(entries_of(journal, events)), False, story.names)


def recorded(journal: Journal, seqs: Collection[int]) -> Recorded:
    replay = Replay(journal, since=min((e.day for e in journal.reader.events(seqs)), default=None))
    world, deeds, going_on = replay.world, [], set[int]()
    for beat in replay.beats:
        if beat[0] in seqs and isinstance(beat[2], Fact):
            going_on |= world.fights.keys()
            deeds.append(_deed(world, beat))
            going_on |= world.fights.keys()
        else:
            take_step(world, *beat)
    names = names_of(journal, world, (deed.fact for deed in deeds))
    stories = [_story(journal, each, names) for each in started(journal) if each.id in going_on]
    rounds = [r for each in stories for r in each.rounds if any(d.seq in seqs for d in r.deeds)]
    told = {deed.seq for each in rounds for deed in each.deeds}
    loose = [d for d in deeds if d.seq not in told and d.fact.people()]
    loose = [d for d in loose if not isinstance(d.fact, facts.OfThread | facts.SetSheet)]
    people = [who for who in world.characters if any(who in d.fact.people() for d in loose)]
    owed = threads.due_anywhere(world, journal.system.due)
    return Recorded(
        tuple(rounds),
        tuple(loose),
        tuple(character_view(world, world.characters[who]) for who in people),
        tuple(due for due in owed if due.against in {deed.seq for deed in loose}),
        names,
    )
