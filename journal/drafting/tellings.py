"""What the words of a post may mean where there are no dice: rounds, ends, potions and the like."""

from collections.abc import Iterator

from journal.drafting.beats import Beat, ClaimBeat, DeedBeat, EndBeat, GmBeat, RoundBeat
from journal.drafting.script import NOTHING, Meaning
from journal.drafting.states import Move, Stage, State, Trial, cost_of, diceless
from rules.facts import EndFight, EndRound, Fact, LeaveFight
from rules.guesses import DEEDS, Situation
from rules.world import Fight, World

_AGREES = 1.2
"""For each stated HP that a reading bears out. The table's sums are right more often than not."""
_LAPSES = 4
_WAITS = 0.25


def _is_decided(world: World, fight: Fight) -> bool:
    standing = [c for who in world.order_of(fight) if not (c := world.characters[who]).out]
    if len({world.characters[who].npc for who in fight.fighters}) > 1:
        return len({each.npc for each in standing}) < 2
    return len(standing) < 2 <= len(fight.fighters)


class Tellings:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._system, self._cast, self._pins = (
            stage,
            stage.system,
            stage.cast,
            stage.pins,
        )

    def moves(self, state: State, beat: Beat) -> list[Move]:
        if isinstance(beat, ClaimBeat):
            return [Move(state, _AGREES * (state.world.characters[beat.who].hp == beat.hp))]
        if isinstance(beat, GmBeat):
            settled = self.settled(state, beat)
            # They may yet throw dice where none are due.
            return [settled, Move(state, -_WAITS)] if settled.steps else [settled]
        found = [*self._said(state, beat), Move(state, 0, decides=((beat, NOTHING),))]
        pin = self._pins.get(beat.key)
        return [move for move in found if pin and pin.allows(move.decides[0][1])] or found

    def settled(self, state: State, beat: Beat) -> Move:
        if not next(diceless(self._system, state.world), None):
            return Move(state, 0)
        trial = Trial(self._stage, state, beat)
        trial.settle()
        return Move(trial.state(), 0, tuple(trial.steps))

    def _said(self, state: State, beat: Beat) -> Iterator[Move]:
        fight = state.going_on
        if isinstance(beat, DeedBeat):
            yield from self._deeds(state, beat)
        elif fight and isinstance(beat, RoundBeat):
            weight: float
            is_next = beat.begins == fight.round + 1
            # The journal's count of rounds may lag behind the table's.
            if is_next or (state.has_acted and (beat.begins or fight.round + 1) > fight.round):
                weight = 4 if is_next else 3 if beat.begins is None else 1
                yield self._move(
                    state, beat, EndRound(fight.id), weight, has_acted=False, is_round_over=False
                )
                if state.world.openings:
                    yield Move(
                        state.but(is_round_over=True), weight - 2, decides=((beat, NOTHING),)
                    )
        elif fight and isinstance(beat, EndBeat):
            is_decided = _is_decided(state.world, fight)
            if beat.is_said or is_decided or beat.is_care_next:
                weight = 4 if beat.is_said else 0.5 if is_decided else -0.5
                yield self._move(
                    state,
                    beat,
                    EndFight(fight.id),
                    weight,
                    ended=True,
                    has_acted=False,
                    is_round_over=False,
                )

    def _deeds(self, state: State, beat: DeedBeat) -> Iterator[Move]:
        pin, fight = self._pins.get(beat.key), state.going_on
        subjects = (dict.fromkeys(self._cast, -0.4) if beat.is_anyone else {}) | beat.subjects
        for who, weight in (subjects | ({pin.who: 0} if pin and pin.who else {})).items():
            if who not in self._cast:
                continue
            world, enters = state.world, None
            # A fighter's first deed may come before their first roll.
            if fight and who not in fight.fighters and beat.cue not in DEEDS and weight >= 2:
                trial = Trial(self._stage, state, beat)
                trial.enter([who])
                world, enters = trial.world, who
            character = world.characters[who]
            for guess in self._system.deeds[beat.cue](Situation(world, character, beat.words)):
                # The GM seldom takes a player's character out of a fight, and then names them.
                is_forced = (
                    beat.is_anyone and isinstance(guess.fact, LeaveFight) and not character.npc
                )
                total = weight + guess.weight - 3 * (is_forced and weight <= 2)
                if total > -2 or pin:
                    yield self._move(state, beat, guess.fact, total, guess.way, enters)

    def _move(
        self,
        state: State,
        beat: Beat,
        fact: Fact,
        weight: float,
        way: str = "",
        enters: int | None = None,
        **changes: object,
    ) -> Move:
        trial = Trial(self._stage, state, beat)
        trial.settle()
        if enters:
            trial.enter([enters])
        meaning = Meaning(fact.KIND, getattr(fact, "who", None), None, way)
        trial.take(fact, meaning=meaning)
        gain = weight - cost_of(trial.findings)
        # The GM's rolls need no fight, so nothing is won by letting one lapse.
        lapsed = (each for each in state.due if each.roll_name and each.pool.count)
        gain -= _LAPSES * any(each.against not in trial.world.openings for each in lapsed)
        return Move(trial.state(**changes), gain, tuple(trial.steps), ((beat, meaning),))
