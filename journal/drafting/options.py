"""What one posted roll may be in one reading of the thread, and how likely each is."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import attrs
from msgspec import Struct

from journal.audit.posts import fits
from journal.drafting.beats import RollBeat
from journal.drafting.kinds import Kind
from journal.drafting.script import OWN, Meaning
from journal.drafting.states import REACH, Stage, State
from journal.drafting.words import LABEL, NEAR, STORY, Words
from journal.drafting.worlds import Packed
from journal.forum.posts import PostedRoll
from rules.actions import Verb
from rules.facts import OpeningRoll
from rules.findings import Due
from rules.guesses import Guess, Situation, cue_of
from rules.house.rolls.facts import OwnRoll
from rules.world import World

DUE = 3.0
MISFIT = 4.5
MOST_STRANGERS = 6
_LOUDEST = 5.0
"""About the most that words add to a guess."""

_Other = tuple[int | None, Due | None, float]
"""Against whom a roll would be, what is owed that it would be, and how likely."""


class Option(Struct, frozen=True, eq=False):
    kind: Kind
    guess: Guess
    who: int
    other: int | None
    weight: float
    is_due: bool

    @property
    def meaning(self) -> Meaning:
        return Meaning(self.kind.action, self.who, self.other, self.guess.way)

    @property
    def fact(self) -> Any:
        """One guess serves for every target."""
        fact, target = self.guess.fact, self.other or 0
        if isinstance(fact, OpeningRoll) and fact.target != target:
            return attrs.evolve(fact, target=target)
        return fact


class _Guessed(Struct):
    guess: Guess
    weight: float
    """Less what its label says against it."""
    misfit: float | None = None
    """What its dice say against it. Worked out only for a guess that could still count."""


def count_of(roll: PostedRoll) -> int | None:
    return len(roll.faces) or roll.count or None


class Options:
    def __init__(self, stage: Stage) -> None:
        self._kinds, self._cast, self._pins = stage.kinds, stage.cast, stage.pins
        self._scene: Sequence[int] = stage.cast
        self._aims: dict[int, list[_Other]] = {}
        self._names = {"shot", *(cue for kind in self._kinds for cue in kind.cues)}
        self._known: dict[tuple[RollBeat, Packed, Any, int], list[Option]] = {}
        self._earlier = self._known.copy()
        self._doubts: dict[tuple[RollBeat, Kind, str, bool], float] = {}

    def forget(self) -> None:
        """All that the last beat has not asked for. A held roll comes up again at the next."""
        self._earlier, self._known, self._doubts = self._known, {}, {}

    def of(self, state: State, beat: RollBeat) -> list[Option]:
        return self._of_first(len(self._kinds), state, beat)

    def due(self, state: State, beat: RollBeat) -> list[Option]:
        """Those that are owed. A kind bears only on the kinds after it, so the rest can wait."""
        owed = (n for n, kind in enumerate(self._kinds, 1) if any(map(kind.settles, state.due)))
        count = max(owed, default=0)
        return [each for each in self._of_first(count, state, beat) if each.is_due] if count else []

    def _of_first(self, count: int, state: State, beat: RollBeat) -> list[Option]:
        key = beat, state.packed, state.foes, count
        if key in self._earlier:
            self._known[key] = self._earlier[key]
        elif key not in self._known:
            pin = self._pins.get(beat.key)
            self._scene, self._aims = _scene(state, beat, self._cast), {}
            kinds = _fitting(self._kinds[:count], beat.throw.roll, pin)
            found = self._weighed(state, beat, kinds, pin)
            self._known[key] = [each for each in found if pin is None or pin.allows(each.meaning)]
        return self._known[key]

    def _weighed(
        self, state: State, beat: RollBeat, kinds: Sequence[Kind], pin: Meaning | None
    ) -> Iterator[Option]:
        roll, actors = beat.throw.roll, self._actors(state, beat, pin)
        theirs = (due for due in state.due if actors.get(due.who, -REACH) > -3)
        owed = [due for due in theirs if due.pool.count and fits(roll, due.pool)]
        least = -math.inf if pin else beat.unused - beat.used - REACH
        # Words tell what a lone number would be, and hardly that it is a roll at all.
        share = 0.5 if beat.throw.is_loose and not roll.faces else 1
        unasked = {kind: _out_of_turn(beat.words, kind, owed) for kind in kinds}
        likeliest_first = sorted(actors, key=lambda who: -actors[who])
        for kind, who in itertools.product(kinds, likeliest_first):
            guesses: list[_Guessed] = []
            asked = -math.inf
            for other, due, weight in self._others(state, beat, kind, who, pin):
                weight += actors[who] + (_in_turn(due, owed, who) if due else unasked[kind])
                if weight + _LOUDEST < least:
                    continue
                # Where there was no guess, only a likelier target may have one.
                if due or kind.roll_name or (not guesses and max(weight, 4) > asked):
                    asked = max(weight, 4)
                    now = _situation(state.world, beat, who, other, due)
                    guesses = self._guesses(now, beat, kind, least - asked)
                for each in guesses:
                    if weight + each.weight <= least:
                        continue
                    if each.misfit is None:
                        each.misfit = _misfit(state.world, beat, kind.verb, each.guess)
                    guess, own = each.guess, each.weight - each.misfit
                    if weight + own > least:
                        # The best so far may yet break a rule.
                        least = least if pin else max(least, weight + own - 3 - REACH)
                        yield Option(kind, guess, who, other, (weight + own) * share, bool(due))

    def _guesses(self, now: Situation, beat: RollBeat, kind: Kind, least: float) -> list[_Guessed]:
        """The game's own."""
        sides, found = beat.throw.roll.sides, []
        for guess in kind.guesser(now):
            if isinstance(guess.fact, OwnRoll) and sides not in (None, guess.fact.SIDES):
                continue
            if guess.weight > least and (not beat.is_faint or _is_single(now, kind, guess)):
                key = beat, kind, guess.way, bool(now.against)
                if key not in self._doubts:
                    self._doubts[key] = self._doubt(*key)
                found.append(_Guessed(guess, guess.weight - self._doubts[key]))
        return found

    def _doubt(self, beat: RollBeat, kind: Kind, way: str, is_an_answer: bool) -> float:
        """Where its label names another roll."""
        words, own = beat.words, {*kind.cues, *way.split()[:1], "shot" if way == "ranged" else ""}
        # `Against the arrow` names the roll that it answers.
        is_borne_out = any(words.weight(cue) > 2 for cue in own) or (
            is_an_answer and words.is_against
        )
        if is_borne_out or self._names.isdisjoint(words.labelled):
            return 0
        return 4.5 if words.is_terse else 2

    def _actors(self, state: State, beat: RollBeat, pin: Meaning | None) -> dict[int, float]:
        """Who it may be rolled for, and how likely."""
        if pin and pin.who:
            return {pin.who: 0}
        named = beat.words.roles[0]
        found = {
            who: named.get(who, 0) * (len(beat.own) > 1) for who in beat.own
        } or self._run_by_the_gm(state, beat)
        if len(found) > 1 and any(named.get(who, 0) > 2 for who in found):
            found = {who: weight - 2 * (named.get(who, 0) <= 2) for who, weight in found.items()}
        # Someone may roll for a player who is away, and then says so.
        owing = () if beat.own else (due.who for due in state.due)
        strangers = {who: 2 * min(named.get(who, 0), 1) - 6.5 for who in owing}
        strangers |= {who: -6 if beat.own else -2.5 for who in named if named[who] >= LABEL}
        return {who: weight for who, weight in strangers.items() if who in self._cast} | found

    def _run_by_the_gm(self, state: State, beat: RollBeat) -> dict[int, float]:
        characters, named, fight = state.world.characters, beat.words.roles[0], state.going_on
        fighters = fight.fighters if fight else {}
        run = [who for who in self._scene if characters[who].npc or not characters[who].player]
        near = [who for who in run if who in fighters or who in beat.about]
        found = {}
        # Where nothing tells, a GM rolls in the order of the roster, for those who have yet to act.
        waiting = [who for who in run if who not in fighters] if fight and fight.round == 1 else []
        waiting += [who for who in run if who in state.able or not fight]
        for who in near if near[3:] else run:
            place = min(waiting.index(who), 3) if who in waiting else 0
            has_left = who in fighters and not fighters[who].present
            is_late = fight is not None and fight.round > 1 and who not in fighters
            found[who] = (
                named.get(who, 0) - place / 4 - 2.5 * (who not in near) - 4 * has_left - 2 * is_late
            )
        return found

    def _others(
        self, state: State, beat: RollBeat, kind: Kind, who: int, pin: Meaning | None
    ) -> Sequence[_Other]:
        if not kind.is_an_opening:
            owed = [due for due in state.due if due.who == who and kind.settles(due)]
            if kind.is_an_answer:
                return [*_answered(beat.words, owed)] if owed else ()
            return [(None, owed[0], DUE)] if owed else [(None, None, 0)]
        if pin and pin.other:
            return [(pin.other, None, 0)] if pin.other != who or kind.roll_name else ()
        if kind.stance != "hostile":
            return [(other, None, w) for other, w in self._helped(state, beat, kind, who)]
        if who not in self._aims:
            is_named = beat.own or beat.words.roles[0].get(who, 0) > 2
            may_act = is_named or not state.world.characters[who].out
            is_owing = any(d.who == who and d.against and d.pool.count for d in state.due)
            targets = self._targets(state, beat, who) if may_act else ()
            aims = [(other, None, weight - 0.7 * is_owing) for other, weight in targets]
            self._aims[who] = [each for each in aims if each[2] > -4.2 or pin]
        return self._aims[who]

    def _helped(
        self, state: State, beat: RollBeat, kind: Kind, who: int
    ) -> Iterator[tuple[int, float]]:
        """For a roll that does no harm, whose target may be a friend, or the roller."""
        characters, named = state.world.characters, beat.words.roles[1]
        for other in self._scene:
            target = characters[other]
            weight = named.get(other, 0) - (0.5 if other in beat.about else 3)
            if other == who:
                weight = 3 * min(beat.words.weight("self"), 1) - 1.5
            if kind.stance == "helpful":
                weight += bool(target.wounds) - 2 * (target.npc != characters[who].npc)
            yield other, weight - 4 * target.dead

    def _targets(self, state: State, beat: RollBeat, who: int) -> Iterator[tuple[int, float]]:
        characters, named = state.world.characters, beat.words.roles[1]
        foes, fighters = dict(state.foes), state.going_on.fighters if state.going_on else {}
        is_npc, own_foe, pairs = characters[who].npc, foes.get(who), beat.words.pairs
        has_sides = any(characters[each].npc != is_npc for each in self._scene)
        for other in self._scene:
            if other == who:
                continue
            target, is_aimed_at, aims_back = (
                characters[other],
                own_foe == other,
                foes.get(other) == who,
            )
            is_friend = has_sides and target.npc == is_npc and not (is_aimed_at or aims_back)
            weight = (
                named.get(other, 0)
                + ((who, other) in pairs)
                - (4.5 if who in fighters else 3) * is_friend
            )
            # People keep to one foe, and hit back.
            weight += 1.2 * is_aimed_at + aims_back
            if other in fighters:
                weight -= 4 * (not fighters[other].present)
            else:
                weight -= 0.5 if other in beat.about else 3
            yield other, weight - 4 * target.out


def _answered(words: Words, owed: Sequence[Due]) -> Iterator[_Other]:
    # A line can name only the oldest of those from one opponent.
    for other, due in {due.other: due for due in owed[::-1]}.items():
        said = words.roles[1].get(other or 0, 0)
        is_expected = due.pool.count or words.weight("defend") >= LABEL
        yield other, due, (DUE if is_expected else -1) + (said if said > 2 else said / 4)


def _fitting(kinds: Sequence[Kind], roll: PostedRoll, pin: Meaning | None) -> list[Kind]:
    possible = (kind for kind in kinds if kind.may_have(roll.sides) and not roll.mixed)
    return [kind for kind in possible if pin is None or pin.action == kind.action]


def _scene(state: State, beat: RollBeat, cast: Sequence[int]) -> Sequence[int]:
    """A long thread has met many NPCs. Of those who are not about, only a few are weighed."""
    characters, fight = state.world.characters, state.going_on
    near = {*beat.about, *beat.words.roles[0], *(fight.fighters if fight else ())}
    npcs = [who for who in cast if characters[who].npc]
    if len(npcs) <= MOST_STRANGERS:
        return cast
    # A GM adds a scene's characters together.
    latest = max(near.intersection(npcs), default=max(npcs, default=0))
    others = sorted((who for who in npcs if who not in near), key=lambda who: abs(who - latest))
    far = set(others[MOST_STRANGERS:])
    return [who for who in cast if who not in far]


def _is_single(now: Situation, kind: Kind, guess: Guess) -> bool:
    """Whether the rules call for one die here, or the words do."""
    first = next(iter(kind.verb.dice_due(now.world, guess.fact).items()), None)
    is_called = (
        now.against
        or max(map(now.heard.weight, kind.cues)) >= (NEAR if now.other else STORY)
        or (first and now.heard.weight(first[0].removesuffix("_die")))
    )
    return bool(first and first[1].count == 1 and is_called and not guess.first)


def _misfit(world: World, beat: RollBeat, verb: Verb, guess: Guess) -> float:
    # The gear that a guess brings along is what makes the dice fit.
    if guess.first:
        return 0
    roll, dice = beat.throw.roll, verb.dice_due(world, guess.fact)
    pool, count = dice.get("faces"), count_of(roll)
    if pool is None or fits(roll, pool) or (count is None and pool.count == 1):
        return 0
    if count == 1 and len(dice) > 1:
        return 0  # it may be the die that comes first
    return (
        MISFIT
        + abs((count or pool.count) - pool.count - pool.added_by(roll.faces)) / 2
        + 2 * beat.throw.is_loose
    )


def _situation(
    world: World, beat: RollBeat, who: int, other: int | None, due: Due | None
) -> Situation:
    roll = beat.throw.roll
    other, against = (None, due.against) if due else (other, None)
    character = world.characters[who]
    return Situation(world, character, beat.words, other, against, count_of(roll), roll.faces)


def _cue(due: Due) -> str:
    return cue_of(OWN, due.roll_name) if due.roll_name else due.action


def _out_of_turn(words: Words, kind: Kind, owed: Sequence[Due]) -> float:
    """People roll what they owe first, unless they say so."""
    is_named = not words.labelled.isdisjoint((*kind.cues, "shot"))
    is_passed = bool(owed) and not (is_named and _cue(owed[0]) not in words.labelled)
    # Only what will be owed can be rolled ahead.
    return -0.75 * bool(owed) - 1.75 * is_passed - 3 * ("ahead" in words.labelled)


def _in_turn(due: Due, owed: Sequence[Due], who: int) -> float:
    """They roll it in the order that it fell due."""
    if not owed or due is owed[0]:
        return 0
    if due not in owed:
        return -2.5
    return -3.2 if owed[0].who == who else -1.5 if due.against else -0.7
