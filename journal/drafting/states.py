"""Where one reading of a thread has got to, and how it moves on."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from attrs import define, frozen
from msgspec import Struct
from msgspec.structs import replace

from journal.drafting.beats import Beat, RollBeat
from journal.drafting.kinds import Kind
from journal.drafting.script import Meaning
from journal.drafting.worlds import Packed, Worlds
from rules.facts import Answer, EndRound, Fact, JoinFight, StartFight
from rules.findings import Due, Finding
from rules.system import System
from rules.world import Fight, World

REACH = 9.0
"""A reading that is this far behind the best is given up."""
ROOM = 32
"""The event numbers that each beat has to itself, so that equal readings have equal worlds."""

_COSTS = {
    "wrong-pool": 0.0,  # counted before the step, by how far off it is
    "already-fighting": 2.0,
    "willpower-due": 4.0,
    "unanswered": 4.0,
    "missing-dice": 4.0,
    "second-action": 6.0,
    "not-due": 8.0,
    "acts-while-out": 8.0,
}
_COST = 5.0


@frozen
class Stage:
    """What all the readings of a thread share."""

    system: System
    kinds: Sequence[Kind]
    worlds: Worlds
    cast: Sequence[int]
    pins: Mapping[str, Meaning]
    title: str
    """For a fight that starts."""
    first_seq: int


class Step(Struct, frozen=True, eq=False):
    seq: int
    fact: Fact
    beat: Beat
    meaning: Meaning | None = None
    """None for what no post says, and the rules call for."""
    rolls: tuple[RollBeat, ...] = ()
    """The main one first."""
    is_due: bool = False
    is_late: bool = False
    has_waited: bool = False
    """The end of a round that the GM called while a roll was owed."""


@define(eq=False, slots=False)
class State:
    system: System
    packed: Packed
    world: World
    fight: int | None
    foes: tuple[tuple[int, int], ...]
    """Whom each has last gone for."""
    held: tuple[RollBeat, ...] = ()
    """Rolls that were left out, and may yet be called for."""
    spent: tuple[tuple[RollBeat, float], ...] = ()
    """Later rolls that are used already. Each gains in its turn, so as not to outrun others."""
    has_acted: bool = False
    """Whether the round holds anything."""
    is_round_over: bool = False
    """The GM has said so, and an answer is still owed."""
    ended: bool = False
    struck: tuple[tuple[int, int], ...] = ()
    """The post of the latest blows among the GM's rolls, with each who struck in it."""

    @property
    def key(self) -> tuple[Any, ...]:
        of_the_round = self.has_acted, self.is_round_over, self.struck
        return self.packed, self.foes, self.held, self.spent, of_the_round

    def but(self, **changes: Any) -> "State":
        # Unlike attrs.evolve, this keeps what is due, and is quick.
        other = object.__new__(State)
        other.__dict__ = self.__dict__ | changes
        if "world" in changes:
            other.__dict__.pop("due", None)
            other.__dict__.pop("able", None)
        return other

    @functools.cached_property
    def due(self) -> list[Due]:
        return self.system.due(self.world)

    @functools.cached_property
    def able(self) -> set[int]:
        """Those who have an attack left in this round."""
        fight = self.going_on
        return {due.who for due in self.system.attacks(self.world, fight)} if fight else set()

    @property
    def going_on(self) -> Fight | None:
        return self.world.fights.get(self.fight or 0)


class Move(Struct, frozen=True, eq=False):
    state: State
    gain: float
    steps: tuple[Step, ...] = ()
    decides: tuple[tuple[Beat, Meaning], ...] = ()


class Prospect(Struct, frozen=True, eq=False):
    """A move that has not been stepped yet. It gains at most `hope`."""

    hope: float
    take: Callable[[], Iterable[Move]]


def certain(move: Move) -> Prospect:
    return Prospect(move.gain, lambda: (move,))


def cost_of(findings: Iterable[Finding]) -> float:
    return sum(_COSTS.get(each.code, _COST) for each in findings)


class Trial:
    """A copy of a state's world, moved on step by step."""

    def __init__(self, stage: Stage, state: State, beat: Beat) -> None:
        self._worlds, self._title, self._state, self._beat = stage.worlds, stage.title, state, beat
        self._seq = stage.first_seq + beat.number * ROOM
        self.world = state.world
        """Copied only for the first step, which many trials never come to."""
        self.steps: list[Step] = []
        self.findings: list[Finding] = []
        self.changes: dict[str, Any] = {}

    def take(self, fact: Fact, **told: Any) -> None:
        if not self.steps:
            self.world = self._worlds.unpacked(self._state.packed)
        # What was said keeps its number, whatever was put before it.
        seq = self._seq + (0 if told else 1 + len(self.steps))
        self.findings += self._worlds.step(self.world, [(seq, fact)])
        self.steps.append(Step(seq, fact, self._beat, **told))
        if isinstance(fact, StartFight):
            self.changes["fight"] = seq

    def settle(self) -> None:
        """Give the answers that take no dice, such as the defence of someone who is down."""
        while found := next(diceless(self._state.system, self.world), None):
            self.take(found)
            if self.findings or len(self.steps) >= ROOM - 8:
                return

    def follow_up(self) -> None:
        """After one of the GM's rolls: a follow-up may wait for a diceless answer, and a round
        that the GM has ended for the last roll that it owes."""
        self.settle()
        is_over = self.changes.get("is_round_over", self._state.is_round_over)
        fight = self._state.going_on
        if is_over and fight and all(e.fight != fight.id for e in self.world.openings.values()):
            self.end_round()

    def end_round(self) -> None:
        self.settle()
        self.take(EndRound(self._state.fight or 0))
        self.steps[-1] = replace(self.steps[-1], has_waited=self._state.is_round_over)
        self.changes |= {"has_acted": False, "is_round_over": False}

    def enter(self, people: Sequence[int]) -> None:
        """Bring them into the thread's fight."""
        characters = self.world.characters
        fights = [self._state.fight, *(key for who in people for key in characters[who].fights)]
        fight = next((self.world.fights[key] for key in fights if key in self.world.fights), None)
        if fight is None:
            self.take(StartFight(tuple(people), self._title))
            return
        self.changes["fight"] = fight.id
        if newcomers := tuple(who for who in people if fight.id not in characters[who].fights):
            self.take(JoinFight(newcomers, fight.id))

    def state(self, **changes: Any) -> State:
        """Ends a trial that has taken a step."""
        assert self.steps
        packed = self._worlds.shelved(self.world, self._state.world, self._state.packed)
        return self._state.but(packed=packed, world=self.world, **self.changes | changes)


def diceless(system: System, world: World) -> Iterator[Fact]:
    for due in system.due(world) if world.openings else ():
        kind = system.verbs[due.action].fact
        if issubclass(kind, Answer) and not due.pool.count:
            given = {"who": f"#{due.who}", "against": due.against}
            given |= {"roll_name": due.roll_name} if due.roll_name else {}
            yield system.verbs[due.action].build(system.scene(world), given)
