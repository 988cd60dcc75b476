"""Stepping a posted roll into a reading, with whatever the rules need before it."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import attrs
from msgspec import Struct
from msgspec.structs import replace

from journal.audit.posts import fits, sum_of
from journal.drafting.beats import Beat, RollBeat
from journal.drafting.options import DUE, MISFIT, Option, Options, count_of
from journal.drafting.script import NOTHING
from journal.drafting.states import Move, Prospect, Stage, State, Trial, certain, cost_of
from journal.forum.posts import PostedRoll
from rules.actions import Verb
from rules.dice import MOST_DICE, Pool
from rules.facts import Answer, OpeningRoll, Roll
from rules.findings import Finding
from rules.world import World

_MOST_HELD = 4
_HELD_FOR = 14
"""Posts. A roll that was made ahead waits twice as long."""
_NEW_ROUND = frozenset({"second-action", "not-due", "reloading"})


class Tried(Struct, frozen=True):
    move: Move
    codes: set[str]
    """Of what the rules object to."""


class Rolls:
    def __init__(self, stage: Stage, beats: Sequence[Beat]) -> None:
        self._stage, self._pins = stage, stage.pins
        self._beats = beats
        self.options = Options(stage)

    def prospects(self, state: State, beat: RollBeat) -> Iterator[Prospect]:
        if beat in (spent := dict(state.spent)):
            gain = spent.pop(beat)
            yield certain(Move(state.but(spent=tuple(spent.items())), gain))
            return
        pin = self._pins.get(beat.key)
        if pin == NOTHING:
            yield certain(Move(state, 0, decides=((beat, NOTHING),)))
            return
        for option in self.options.of(state, beat):
            weight = option.weight + beat.used * (pin is None)
            yield Prospect(weight, functools.partial(self._take, state, beat, option, weight))
        held = [each for each in state.held if _may_wait(each, beat.place)][1 - _MOST_HELD :]
        held += [beat] if pin or _may_wait(beat, beat.place) else []
        dropped = tuple((each, NOTHING) for each in (*state.held, beat) if each not in held)
        yield certain(Move(state.but(held=tuple(held)), self._unused(beat), decides=dropped))

    def _unused(self, beat: RollBeat) -> float:
        """A pinned roll is left out only where it cannot be what the GM says."""
        return -40 if beat.key in self._pins else beat.unused

    def releases(self, state: State, place: int) -> Iterator[Prospect]:
        """A roll that was left out is used after all, once it fits with no objection."""
        for beat in (each for each in state.held if _may_wait(each, place)):
            lateness = 1 if beat.excuse == "ahead" else 3 if beat.place == place else 4
            rest = state.but(held=tuple(each for each in state.held if each is not beat))
            # Only what is owed can have been rolled ahead. The rest may wait for a new round.
            may_open = beat.excuse == "fits-nothing" and (
                beat.place == place or not state.has_acted
            )
            unused = self._unused(beat)
            for option in (self.options.of if may_open else self.options.due)(state, beat):
                if not _is_stale(beat, option, place):
                    weight = option.weight + beat.used - unused - lateness
                    yield Prospect(
                        weight, functools.partial(self._release, rest, beat, option, weight)
                    )

    def _release(
        self, state: State, beat: RollBeat, option: Option, weight: float
    ) -> Iterator[Move]:
        tried = self._tried(state, beat, option, is_late=True)
        if tried and not tried.codes:
            yield replace(tried.move, gain=tried.move.gain + weight)

    def _has_acted(self, state: State, option: Option) -> bool:
        fight, who = state.going_on, option.who
        return fight is not None and who in fight.fighters and who not in state.able

    def _take(self, state: State, beat: RollBeat, option: Option, weight: float) -> Iterator[Move]:
        tried = self._tried(state, beat, option)
        if tried is None:
            return
        # The GM's rolls are no actions, so only the GM's word ends their round.
        is_overdue = state.is_round_over and option.kind.is_a_blow and not option.is_due
        # Few games allow two blows at once, though no ruleset says so.
        is_second = option.kind.is_a_blow and (beat.place, option.who) in state.struck
        doubt = 3.0 * is_overdue + 2.5 * is_second
        yield replace(tried.move, gain=tried.move.gain + weight - doubt)
        # What is owed once a round, after the roller has acted, may be for the next round.
        may_be_next = (
            option.is_due and not option.kind.is_an_answer and self._has_acted(state, option)
        )
        may_be_next = may_be_next or is_overdue
        if state.has_acted and state.going_on and (tried.codes & _NEW_ROUND or may_be_next):
            first = self._caught_up(state, beat)
            if later := self._tried(first.state, beat, option, ends_round=True):
                move, doubt = later.move, 0.3 if state.is_round_over or not state.able else 2
                gain = first.gain + move.gain + weight - doubt
                yield Move(move.state, gain, first.steps + move.steps, first.decides + move.decides)

    def _caught_up(self, state: State, beat: RollBeat) -> Move:
        """Bring forward the answers that are owed, from posts that came once the round was over."""
        move = Move(state, 0)
        following = itertools.takewhile(
            lambda each: each.place - beat.place <= _HELD_FOR,
            self._beats[beat.number + 1 : beat.number + 60],
        )
        for late in (each for each in following if isinstance(each, RollBeat)):
            owed = [due for due in move.state.due if due.against and due.pool.count]
            is_theirs = (
                due.who in late.own if late.own else state.world.characters[due.who].npc
                for due in owed
                if fits(late.throw.roll, due.pool)
            )
            if late in dict(move.state.spent) or not any(is_theirs):
                continue
            options = (
                each for each in self.options.due(move.state, late) if each.kind.is_an_answer
            )
            option = max(options, key=lambda each: each.weight, default=None)
            tried = (
                option and option.weight + late.used > 2 and self._tried(move.state, late, option)
            )
            if option and tried and not tried.codes:
                after = tried.move.state.but(
                    spent=(*tried.move.state.spent, (late, option.weight + late.used))
                )
                gain = move.gain - 1.5
                move = Move(
                    after, gain, move.steps + tried.move.steps, move.decides + tried.move.decides
                )
        return move

    def _tried(
        self,
        state: State,
        beat: RollBeat,
        option: Option,
        *,
        is_late: bool = False,
        ends_round: bool = False,
        enters: bool = False,
    ) -> Tried | None:
        trial, first, bare = Trial(self._stage, state, beat), option.guess.first, option.fact
        if ends_round:
            trial.end_round()
        enters = enters or (option.kind.is_a_blow and bool(state.going_on or beat.is_fight_called))
        if enters:
            trial.enter(bare.people())
        for each in first:
            trial.take(each)
        filled = _filled(trial.world, beat, option.kind.verb, bare)
        if filled is None or (is_late and filled[1][1:]):
            return None
        fact, rolls = filled
        meaning = option.meaning
        trial.take(fact, meaning=meaning, rolls=tuple(rolls), is_due=option.is_due, is_late=is_late)
        if option.kind.roll_name:
            trial.follow_up()
        codes = {each.code for each in trial.findings}
        if not enters and any(map(_needs_a_fight, trial.findings)):
            return self._tried(
                state, beat, option, is_late=is_late, ends_round=ends_round, enters=True
            )
        gain = -cost_of(trial.findings) - enters * _cost_of_entering(state, beat)
        # These were not held against their pool when they were weighed.
        gain -= MISFIT * ("wrong-pool" in codes and (rolls[0] is not beat or bool(first)))
        after = trial.state(**_noted(state, option, beat, rolls))
        decides = tuple((each, meaning) for each in rolls)
        return Tried(Move(after, gain, tuple(trial.steps), decides), codes)


def _is_stale(beat: RollBeat, option: Option, place: int) -> bool:
    """Many of the GM's rolls share one die, so an old throw of it fits anything by chance."""
    is_an_answer = option.kind.roll_name and option.is_due and "defend" in option.kind.cues
    return bool(is_an_answer) and beat.excuse != "ahead" and place - beat.place > 3


def _needs_a_fight(finding: Finding) -> bool:
    return finding.code == "no-fight" or finding.values.get("why") == "in-no-fight"


def _cost_of_entering(state: State, beat: RollBeat) -> float:
    return 0 if state.going_on or beat.is_fight_called else 6 if state.ended else 2.5


def _noted(state: State, option: Option, beat: RollBeat, rolls: list[RollBeat]) -> dict[str, Any]:
    fact, kind = option.guess.fact, option.kind
    assert isinstance(fact, Roll)
    further = (each for each in rolls if each is not beat)
    changes: dict[str, Any] = {"spent": (*state.spent, *((each, DUE) for each in further))}
    if isinstance(fact, OpeningRoll) and kind.stance == "hostile":
        foes = dict(state.foes) | {fact.who: option.other or 0}
        changes["foes"] = tuple(sorted(foes.items()))
    if kind.is_a_blow:
        earlier = (each for each in state.struck if each[0] == beat.place)
        changes["struck"] = tuple(sorted({*earlier, (beat.place, fact.who)}))
    is_in_the_round = not kind.roll_name or kind.is_a_blow or state.going_on
    if fact.OF_THE_FIGHT and is_in_the_round and not isinstance(fact, Answer):
        changes["has_acted"] = True
    return changes


def _thrown(fact: Any, roll: PostedRoll, due: Pool) -> Roll | None:
    """The fact with these dice. None where they cannot be its own."""
    total, count = sum_of(roll), count_of(roll)
    faces = roll.faces or (
        (total,) if count in (None, 1) and (count or not fact.SUMMED or due.count == 1) else ()
    )
    thrown: Roll | None = None
    if faces and len(faces) <= MOST_DICE and min(faces) >= 1 and max(faces) <= fact.SIDES:
        thrown = attrs.evolve(fact, faces=faces)
    elif not faces and fact.SUMMED and not due.needs_faces and 0 < total <= MOST_DICE * fact.SIDES:
        thrown = attrs.evolve(fact, total=total, count=count)
    return thrown


def _filled(
    world: World, beat: RollBeat, verb: Verb, fact: Any
) -> tuple[Roll, list[RollBeat]] | None:
    """With its dice. Where the rules want single dice too, they are its neighbours, in order."""
    rolls: list[RollBeat] = []
    following: RollBeat | None = beat
    done = set()
    while following and (
        due := [d for d in verb.dice_due(world, fact).items() if d[0] not in done]
    ):
        (field, pool), roll = due[0], following.throw.roll
        done.add(field)
        if field == "faces":
            if (fact := _thrown(fact, roll, pool)) is None:
                return None
            rolls.insert(0, following)
        elif fits(roll, pool):
            fact = attrs.evolve(fact, **{field: sum_of(roll)})
            rolls.append(following)
        else:
            continue
        following = following.after
    is_waiting = "faces" not in done and "faces" in verb.dice_due(world, fact)
    return None if is_waiting or not rolls else (fact, rolls)


def _may_wait(beat: RollBeat, place: int) -> bool:
    is_worth_it = beat.excuse in ("ahead", "passed") or beat.unused < -2
    return is_worth_it and place - beat.place <= _HELD_FOR * (2 if beat.excuse == "ahead" else 1)
