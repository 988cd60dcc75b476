"""What one posted roll may be, in one reading of the thread."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs
from attrs import frozen

from journal.audit.posts import fits, sum_of
from journal.drafting.beats import RollBeat
from journal.drafting.hearing import LABEL
from journal.drafting.script import NOTHING, Meaning
from journal.drafting.states import REACH, Move, Prospect, State, Trial, certain, cost_of
from journal.drafting.worlds import Worlds
from journal.forum.posts import PostedRoll
from rules.actions import Verb
from rules.dice import MOST_DICE
from rules.facts import Answer, OpeningRoll, Roll
from rules.findings import Due
from rules.guesses import Guess, Situation, plain
from rules.system import System
from rules.world import World

_DUE = 3.0
_LOUDEST = 5.0
"""About the most that words add to a guess."""
_MISFIT = 4.5
_MOST_HELD = 4
_HELD_FOR = 14
"""Posts. A roll that was made ahead waits twice as long."""
_NEW_ROUND = frozenset({"second-action", "not-due", "reloading"})


@frozen(eq=False)
class Option:
    verb: Verb
    guess: Guess
    meaning: Meaning
    weight: float
    is_due: bool

    @property
    def fact(self) -> Any:
        """One guess serves for every target."""
        fact, target = self.guess.fact, self.meaning.other or 0
        return attrs.evolve(fact, target=target) if isinstance(fact, OpeningRoll) else fact


def _count(roll: PostedRoll) -> int | None:
    return len(roll.faces) or roll.count or None


def _thrown(fact: Any, roll: PostedRoll) -> Roll | None:
    """The fact with these dice. None where they cannot be its own."""
    total, count = sum_of(roll), _count(roll)
    faces = roll.faces or ((total,) if count in (None, 1) and (count or not fact.SUMMED) else ())
    thrown: Roll | None = None
    if faces and len(faces) <= MOST_DICE and min(faces) >= 1 and max(faces) <= fact.SIDES:
        thrown = attrs.evolve(fact, faces=faces)
    elif not faces and fact.SUMMED and 0 < total <= MOST_DICE * fact.SIDES:
        thrown = attrs.evolve(fact, total=total, count=count)
    return thrown


class Rolls:
    def __init__(
        self,
        system: System,
        worlds: Worlds,
        cast: Sequence[int],
        pins: Mapping[str, Meaning],
        title: str,
        first: int,
    ) -> None:
        self._system, self._worlds, self._cast = system, worlds, cast
        self._pins, self._title, self._first = pins, title, first
        self._verbs = [verb for verb in system.verbs.values() if issubclass(verb.fact, Roll)]
        self._verbs.sort(key=lambda verb: not issubclass(verb.fact, Answer))
        self._options: dict[tuple[RollBeat, bytes, Any], list[Option]] = {}

    def forget(self) -> None:
        self._options.clear()

    def prospects(self, state: State, beat: RollBeat) -> Iterator[Prospect]:
        if beat in state.spent:
            yield certain(
                Move(state.but(spent=tuple(each for each in state.spent if each is not beat)), 0)
            )
            return
        pin = self._pins.get(beat.key)
        if pin == NOTHING:
            yield certain(Move(state, 0, decides=((beat, NOTHING),)))
            return
        for option in self.options(state, beat):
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
            for option in self.options(state, beat):
                # Only what is owed can have been rolled ahead. The rest waits for a new round.
                if option.is_due or (
                    beat.excuse == "fits-nothing" and (beat.place == place or not state.has_acted)
                ):
                    weight = option.weight + beat.used - self._unused(beat) - lateness
                    yield Prospect(
                        weight, functools.partial(self._take, rest, beat, option, weight, True)
                    )

    def options(self, state: State, beat: RollBeat) -> list[Option]:
        key = beat, state.packed, state.foes
        if key not in self._options:
            pin = self._pins.get(beat.key)
            found = self._weighed(state, beat, pin)
            self._options[key] = [each for each in found if pin is None or pin.allows(each.meaning)]
        return self._options[key]

    def _weighed(self, state: State, beat: RollBeat, pin: Meaning | None) -> Iterator[Option]:
        roll, words, actors = beat.throw.roll, beat.words, self._actors(state, beat, pin)
        owed = [
            due
            for due in state.due
            if actors.get(due.who, -9) > -3 and due.pool.count and fits(roll, due.pool)
        ]
        best = beat.unused - beat.used
        is_ahead = words.weight("ahead") >= LABEL
        is_labelled = any(words.weight(verb.name) >= LABEL for verb in self._verbs)
        for verb in self._verbs:
            fact: Any = verb.fact
            if (
                roll.mixed
                or roll.sides not in (None, fact.SIDES)
                or (pin and pin.action != verb.name)
            ):
                continue
            guesser = self._system.guesses.get(verb.name) or functools.partial(plain, verb)
            for who, prior in actors.items():
                guesses: list[tuple[Guess, float]] | None = None
                for other, due, weight in self._others(state, beat, verb, who, pin):
                    weight += prior + _turn(due, owed, who) - 3 * (is_ahead and not due)
                    if weight + _LOUDEST < best - REACH and not pin:
                        continue
                    if guesses is None or due:
                        now = Situation(
                            state.world,
                            state.world.characters[who],
                            words,
                            None if due else other,
                            due and due.against,
                            _count(roll),
                        )
                        guesses = [
                            (
                                g,
                                g.weight
                                - self._misfit(state, beat, verb, g)
                                - 2 * (is_labelled and g.weight < 1.6 and not g.first),
                            )
                            for g in guesser(now)
                            if g.weight + max(weight, 4) > best - REACH or pin
                        ]
                    for guess, own in guesses:
                        if weight + own > best - REACH or pin:
                            # The best so far may yet break a rule.
                            best = max(best, weight + own - 3)
                            yield Option(
                                verb,
                                guess,
                                Meaning(verb.name, who, other, guess.way),
                                weight + own,
                                due is not None,
                            )

    def _misfit(self, state: State, beat: RollBeat, verb: Verb, guess: Guess) -> float:
        fact: Any = guess.fact
        roll, dice = beat.throw.roll, verb.dice_due(state.world, fact)
        pool, count = dice.get("faces"), _count(roll)
        # The gear that a guess brings along is what makes the dice fit.
        if guess.first or pool is None or fits(roll, pool) or (count is None and pool.count == 1):
            return 0
        if count == 1 and len(dice) > 1:
            return 0  # it may be the die that comes first
        return _MISFIT + abs((count or pool.count) - pool.count) / 2 + 2 * beat.throw.is_loose

    def _actors(self, state: State, beat: RollBeat, pin: Meaning | None) -> dict[int, float]:
        """Who it may be rolled for, and how likely."""
        if pin and pin.who:
            return {pin.who: 0}
        characters, named = state.world.characters, beat.words.roles[0]
        fighters = state.going_on.fighters if state.going_on else {}
        if beat.own:
            found = {who: named.get(who, 0) * (len(beat.own) > 1) for who in beat.own}
        else:
            run = [who for who in self._cast if characters[who].npc or not characters[who].player]
            near = [who for who in run if who in fighters or who in beat.about]
            found = {
                who: named.get(who, 0) - n / 20 - 2.5 * (who not in near)
                for n, who in enumerate(run)
                if who in near or not near[3:]
            }
            for who in found.keys() & fighters.keys():
                found[who] -= 4 * (not fighters[who].present)
            if fighters and state.going_on and state.going_on.round > 1:
                found = {who: weight - 2 * (who not in fighters) for who, weight in found.items()}
        if any(named.get(who, 0) > 2 for who in found) and len(found) > 1:
            found = {who: weight - 2 * (named.get(who, 0) <= 2) for who, weight in found.items()}
        # Someone may roll for a player who is away, and then says so.
        strangers = {
            who: -6.0 if beat.own else -2.5
            for who, weight in named.items()
            if weight >= LABEL and who in self._cast
        }
        if not beat.own:
            strangers = {
                due.who: -6.5 + named.get(due.who, 0) for due in state.due if due.who in self._cast
            } | strangers
        return strangers | found

    def _others(
        self, state: State, beat: RollBeat, verb: Verb, who: int, pin: Meaning | None
    ) -> Iterator[tuple[int | None, Due | None, float]]:
        """Against whom, what is owed that it would be, and how likely."""
        named, characters = beat.words.roles[1], state.world.characters
        owed = [due for due in state.due if (due.who, due.action) == (who, verb.name)]
        if issubclass(verb.fact, Answer):
            for other, due in {due.other: due for due in owed[::-1]}.items():
                said = named.get(other or 0, 0)
                yield (
                    other,
                    due,
                    (_DUE if due.pool.count else -1) + (said if said > 2 else said / 4),
                )
        elif not issubclass(verb.fact, OpeningRoll):
            yield None, next(iter(owed), None), _DUE * bool(owed)
        elif pin and pin.other:
            yield from [(pin.other, None, 0)] if pin.other != who else []
        elif not characters[who].out or beat.own or beat.words.roles[0].get(who, 0) > 2:
            foes, fighters = dict(state.foes), state.going_on.fighters if state.going_on else {}
            has_sides = len({characters[each].npc for each in self._cast}) > 1
            for other in (each for each in self._cast if each != who):
                target, is_in = characters[other], other in fighters and fighters[other].present
                is_friend = has_sides and target.npc == characters[who].npc
                weight = named.get(other, 0) + ((who, other) in beat.words.pairs) - 6 * is_friend
                weight += 1.2 * (foes.get(who) == other) + 1.0 * (foes.get(other) == who)
                weight -= 4 * target.out + (
                    0 if is_in else 4 if other in fighters else 0.5 if other in beat.about else 3
                )
                if weight > -3.2 or pin:
                    yield other, None, weight

    def _take(
        self, state: State, beat: RollBeat, option: Option, weight: float, is_late: bool = False
    ) -> Iterator[Move]:
        tried = self._tried(state, beat, option, is_late, ends_round=False)
        if tried and state.has_acted and tried[1] & _NEW_ROUND and state.going_on:
            is_over = state.is_round_over or not self._system.attacks(state.world, state.going_on)
            if later := self._tried(state, beat, option, is_late, ends_round=True):
                yield from _allowed(later, weight - (0.3 if is_over else 2), is_late)
        if tried:
            yield from _allowed(tried, weight, is_late)

    def _tried(
        self,
        state: State,
        beat: RollBeat,
        option: Option,
        is_late: bool,
        *,
        ends_round: bool,
        enters: bool = False,
    ) -> tuple[Move, set[str]] | None:
        trial = Trial(self._worlds, state, beat, self._first)
        if ends_round:
            trial.end_round()
        if enters:
            trial.enter(option.fact.people(), self._title)
        for each in option.guess.first:
            trial.take(each)
        filled = _filled(trial.world, beat, option)
        if filled is None or (is_late and filled[1][1:]):
            return None
        fact, rolls = filled
        trial.take(
            fact, meaning=option.meaning, rolls=tuple(rolls), is_due=option.is_due, is_late=is_late
        )
        if not enters and any(
            f.code == "no-fight" or f.values.get("why") == "in-no-fight" for f in trial.findings
        ):
            return self._tried(state, beat, option, is_late, ends_round=ends_round, enters=True)
        gain = -cost_of(trial.findings)
        if enters and not state.going_on and not beat.is_fight_called:
            gain -= 6 if state.ended else 2.5
        if (rolls[0] is not beat or option.guess.first) and any(
            f.code == "wrong-pool" for f in trial.findings
        ):
            gain -= _MISFIT
        changes: dict[str, Any] = {
            "spent": state.spent + tuple(each for each in rolls if each is not beat)
        }
        gain += _DUE * (len(rolls) - 1)
        if isinstance(fact, OpeningRoll):
            changes["foes"] = tuple(sorted((dict(state.foes) | {fact.who: fact.target}).items()))
        if fact.OF_THE_FIGHT and not isinstance(fact, Answer):
            changes["has_acted"] = True
        decides = tuple((each, option.meaning) for each in rolls)
        return Move(trial.state(**changes), gain, tuple(trial.steps), decides), {
            f.code for f in trial.findings
        }


def _filled(world: World, beat: RollBeat, option: Option) -> tuple[Roll, list[RollBeat]] | None:
    """With its dice. Where the rules want single dice too, they are its neighbours, in order."""
    fact = option.fact
    rolls: list[RollBeat] = []
    following: RollBeat | None = beat
    done = set()
    while following and (
        due := [d for d in option.verb.dice_due(world, fact).items() if d[0] not in done]
    ):
        (field, pool), roll = due[0], following.throw.roll
        done.add(field)
        if field == "faces":
            if (fact := _thrown(fact, roll)) is None:
                return None
            rolls.insert(0, following)
        elif fits(roll, pool):
            fact = attrs.evolve(fact, **{field: sum_of(roll)})
            rolls.append(following)
        else:
            continue
        following = following.after
    is_waiting = "faces" not in done and "faces" in option.verb.dice_due(world, fact)
    return None if is_waiting or not rolls else (fact, rolls)


def _allowed(tried: tuple[Move, set[str]], weight: float, is_late: bool) -> Iterator[Move]:
    if not (is_late and tried[1]):
        yield attrs.evolve(tried[0], gain=tried[0].gain + weight)


def _may_wait(beat: RollBeat, place: int) -> bool:
    is_worth_it = beat.excuse in ("ahead", "passed") or beat.unused < -2
    return is_worth_it and place - beat.place <= _HELD_FOR * (2 if beat.excuse == "ahead" else 1)


def _turn(due: Due | None, owed: Sequence[Due], who: int) -> float:
    """People roll what they owe first, and in the order that it fell due."""
    if not owed or due is owed[0]:
        return 0
    if due is None or due not in owed:
        return -2.5
    return -3.2 if owed[0].who == who else -1.5 if due.against else -0.7
