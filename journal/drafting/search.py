"""The search: the few best readings so far, each with its own world, walked through the beats.

Readings that reach the same state are one from there on. Going back over them gives, for each
choice, how much worse the best reading is that makes it.
"""

import heapq
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from attrs import define, field, frozen

from journal.drafting.beats import Beat, ClaimBeat, RollBeat
from journal.drafting.rolls import Rolls
from journal.drafting.script import NOTHING, Meaning
from journal.drafting.states import REACH, Move, Prospect, State, Step, certain
from journal.drafting.tellings import Tellings

_EFFORT = 2400
"""Readings times beats. A short thread can afford to keep more readings."""
_WIDTHS = 8, 30
_RELEASES = 3


@define(eq=False)
class Reading:
    state: State | None
    """Let go of once the search has moved past it."""
    score: float
    ways: list[tuple["Reading", float, tuple[Step, ...], tuple[tuple[Beat, Meaning], ...]]] = field(
        factory=list
    )
    """Each reading that leads here, with its score on arrival, its steps and its choices."""
    slack: float = float("inf")
    is_new: bool = False
    """Its world has just changed."""


@frozen
class Found:
    steps: Sequence[Step]
    regrets: dict[Beat, dict[Meaning, float]]
    """For each thing that a beat may mean, how far the best reading with it is behind."""
    marks: dict[ClaimBeat, int]
    """How many steps come before each stated HP."""
    last: State

    def then(self, later: "Found") -> "Found":
        marks = {beat: len(self.steps) + mark for beat, mark in later.marks.items()}
        regrets = defaultdict(dict, self.regrets | later.regrets)
        return Found([*self.steps, *later.steps], regrets, self.marks | marks, later.last)


def _level(
    readings: Sequence[Reading],
    width: int,
    prospects: Callable[[Reading, State], Iterable[Prospect]],
) -> list[Reading]:
    """Step the most hopeful first, and stop where no hope is left."""
    hopes = [(r.score + p.hope, r, p) for r in readings if r.state for p in prospects(r, r.state)]
    hopes.sort(key=operator.itemgetter(0), reverse=True)
    found: dict[Any, Reading] = {}
    scores: list[float] = []
    best = float("-inf")
    for count, (hope, parent, prospect) in enumerate(hopes):
        is_full = len(scores) >= width and (hope < scores[0] or count > 4 * width)
        if hope < best - REACH or (is_full and (hope < best - 4 or count > 4 * width)):
            break
        for move in prospect.take():
            score, key = parent.score + move.gain, move.state.key
            if key not in found:
                found[key] = Reading(move.state, score)
                (heapq.heappush if len(scores) < width else heapq.heappushpop)(scores, score)
            child = found[key]
            child.ways.append((parent, score, move.steps, move.decides))
            child.is_new |= bool(move.steps)
            child.score, best = max(child.score, score), max(best, score)
    ranked = sorted(found.values(), key=lambda each: -each.score)
    for place, each in enumerate(ranked):
        if place >= width or each.score < best - REACH:
            # What it would have come to is not known: it is taken to have kept its distance.
            each.state, each.slack = None, best - each.score + 1
    for each in readings:
        each.state = None
    return ranked


def search(
    first: State, beats: Sequence[Beat], rolls: Rolls, tellings: Tellings, length: int
) -> Found:
    """`length` counts the beats of the whole thread, of which these may be a stretch."""
    levels = [[Reading(first, 0)]]
    claims: dict[int, ClaimBeat] = {}
    width = max(_WIDTHS[0], min(_EFFORT // (length or 1), _WIDTHS[1]))

    def go_on(prospects: Callable[..., Iterable[Prospect]], beat: Beat) -> None:
        levels.append(
            _level(levels[-1], width, lambda reading, state: prospects(reading, state, beat))
        )

    def decided(_: Reading, state: State, beat: Beat) -> Iterable[Prospect]:
        if isinstance(beat, RollBeat):
            return rolls.prospects(state, beat)
        return map(certain, tellings.moves(state, beat))

    def released(reading: Reading, state: State, beat: Beat) -> Iterable[Prospect]:
        return certain(Move(state, 0)), *(
            rolls.releases(state, beat.place) if reading.is_new else ()
        )

    for beat in beats:
        rolls.options.forget()
        go_on(decided, beat)
        if isinstance(beat, ClaimBeat):
            claims[len(levels) - 1] = beat
        for _ in range(_RELEASES):
            if any(each.is_new and each.state and each.state.held for each in levels[-1]):
                go_on(released, beat)
    if beats:
        go_on(lambda _, state, beat: [certain(_last(tellings.settled(state, beat)))], beats[-1])
    return _back(levels, claims)


def _last(move: Move) -> Move:
    return Move(move.state, 0, move.steps, tuple((beat, NOTHING) for beat in move.state.held))


def _back(levels: list[list[Reading]], claims: dict[int, ClaimBeat]) -> Found:
    best = levels[-1][0]
    last = best.state
    assert last is not None
    for each in levels[-1]:
        each.slack = best.score - each.score
    regrets: dict[Beat, dict[Meaning, float]] = defaultdict(dict)
    for level in levels[::-1]:
        for reading in level:
            for parent, score, _, decides in reading.ways:
                regret = reading.slack + reading.score - score
                parent.slack = min(parent.slack, regret)
                for beat, meaning in decides:
                    regrets[beat][meaning] = min(regrets[beat].get(meaning, regret), regret)
    taken: list[tuple[Step, ...]] = []
    while best.ways:
        best, _, steps, _ = max(best.ways, key=lambda way: way[1])
        taken.append(steps)
    flat: list[Step] = []
    marks = {}
    for number, steps in enumerate(taken[::-1], 1):
        flat += steps
        if number in claims:
            marks[claims[number]] = len(flat)
    return Found(flat, regrets, marks, last)
