"""Folding the story as the players know it.

Their world takes only the open facts, so nothing in it can come from a secret. From the first
secret on, the true world is folded beside it, and lends it only what players are told anyway: the
results of open rolls, which findings are real, and the player characters' HP and deaths.
"""

import functools
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from journal.replay.public.secrets import Secrets
from journal.replay.story import Beat
from rules import wounds
from rules.actions import Step
from rules.copying import copied
from rules.findings import UNEXPLAINED, VERDICTS, Change
from rules.pace import Pace
from rules.system import take_step
from rules.views import bare
from rules.world import Account, Character, World, Wound

_OF_HP = ("closed", "limb-works", "unhurt")
"""Remarks that are true only where the change of HP beside them is."""


class Hearsay:
    def __init__(self, secrets: Secrets, pace: Pace | None) -> None:
        """`pace` is the true one, where the players know another."""
        self._secrets = secrets
        self._pace = pace
        self._hidden = secrets.seqs | secrets.retouched
        self._truths: dict[int, World] = {}
        """By the id of the players' world: one story may be folded into several."""

    def beats(self, whole: Iterable[Beat]) -> Iterator[Beat]:
        for seq, step, fact in whole:
            if seq in self._hidden:
                yield seq, functools.partial(self._secretly, step, fact), None
            else:
                told = self._secrets.as_told(seq, fact)
                yield seq, functools.partial(self._openly, step, fact), told

    def parted_from(self, world: World) -> World | None:
        """The true world, once there is one beside the players'."""
        return self._truths.get(id(world))

    def resume(self, world: World, truth: World | None) -> None:
        if truth is not None:
            truth.pace = self._pace or world.pace
            self._truths[id(world)] = truth

    def _truth(self, world: World) -> World:
        if id(world) not in self._truths:
            true = attrs.evolve(world, account=Account(), pace=self._pace or world.pace)
            self._truths[id(world)] = copied(true)
        return self._truths[id(world)]

    def _secretly(self, step: Step, fact: Any, world: World, _: None) -> None:
        truth = self._truth(world)
        self._follow(world, truth, _taken(truth, world.seq, step, fact), Account(changes=[]))

    def _openly(self, step: Step, fact: Any, world: World, _: Any) -> None:
        truth = self._truth(world) if self._pace else self._truths.get(id(world))
        if truth is None:
            step(world, fact)
            return
        real = _taken(truth, world.seq, step, fact)
        score = next((c.values["score"] for c in real.changes or () if c.rule == "roll"), None)
        heard = _taken(world, world.seq, step, self._secrets.in_the_story(fact), score)
        self._follow(world, truth, real, heard)

    def _follow(self, world: World, truth: World, real: Account, heard: Account) -> None:
        listener, world.account = world.account, Account()
        true_changes, changes = real.changes or [], heard.changes or []
        found = {(finding.code, finding.seq) for finding in real.findings}
        for finding in heard.findings:
            if (finding.code, finding.seq) in found:
                listener.findings.append(finding)
            elif finding.code in ("acts-while-out", "target-dead"):
                _raise_up(world, world.characters[finding.values["who"]])
            elif finding.code == "cannot-pay":
                changes.append(
                    _out_of_debt(world, finding.values["who"], finding.values["counter"])
                )
        if world.seq not in self._hidden:
            thought = {(finding.code, finding.seq) for finding in heard.findings}
            is_misjudged = ("wrong-pool", world.seq) in found ^ thought
            changes = [_roll_as_seen(change, is_misjudged) for change in changes]
            changes = self._with_true_blows(world, true_changes, changes)
        for who in sorted({c.who for c in (*true_changes, *changes) if c.who is not None}):
            if who in world.characters and who not in self._secrets.npcs:
                changes = _with_true_hp(world, truth.characters[who], true_changes, changes)
        for key, opening in list(world.openings.items()):
            if key not in truth.openings or truth.openings[key].kind != opening.kind:
                del world.openings[key]
        world.account = listener
        if listener.changes is not None:
            for change in changes:
                if listener.verbose or not change.is_remark:
                    listener.changes.append(change)

    def _with_true_blows(
        self, world: World, true_changes: list[Change], changes: list[Change]
    ) -> list[Change]:
        """Where secret gear made an open blow another, it is told with no word of why."""
        blows = (c for c in true_changes if c.is_blow and c.who in world.characters)
        true = [blow for blow in blows if blow.values["wound"] not in self._secrets.marked]
        own = [change for change in changes if change.is_blow]
        if list(map(_effect, true)) == list(map(_effect, own)):
            return changes
        for blow in own:
            _take_back(world, blow)
        told = [c for c in changes if not (c.is_blow or c.is_death or c.rule in VERDICTS)]
        world.account.changes = told
        for blow in true:
            wound = Wound(blow.values["wound"], blow.values.get("severity"), -blow.hp)
            wound.part = blow.values.get("part")
            wounds.inflict(world, world.characters[blow.who or 0], wound, "blow")
        world.account.changes = None
        return told


def _taken(world: World, seq: int, step: Step, fact: Any, score: int | None = None) -> Account:
    listener = world.account
    account = Account(changes=[], verbose=True, tells_idle=listener.tells_idle, score=score)
    world.account = account
    take_step(world, seq, step, fact)
    world.account = listener
    return account


def _effect(blow: Change) -> tuple[int | None, int, str | None]:
    return blow.who, blow.hp, blow.values.get("severity")


def _roll_as_seen(change: Change, is_misjudged: bool) -> Change:
    """Where the open facts do not account for a roll, only its dice and its score are told."""
    if change.rule != "roll":
        return change
    values = change.values
    pool, faces, total = values["pool"], values["faces"], values["total"]
    if pool.score(faces, total) == values["score"] and not is_misjudged:
        return change
    bonus = values["score"] - (total or sum(faces)) if pool.counting == "sum" else 0
    shown = bare(attrs.evolve(pool.as_thrown(faces), bonus=bonus, offset=0, is_telling=False))
    return attrs.evolve(change, values={**values, "pool": shown})


def _take_back(world: World, blow: Change) -> None:
    victim = world.characters[blow.who or 0]
    next(w for w in victim.wounds[::-1] if w.id == blow.values["wound"]).open += blow.hp
    victim.wounds = [wound for wound in victim.wounds if wound.open]
    victim.hp -= blow.hp
    _set_dead(world, victim, victim.dead and victim.died_at != world.seq)


def _raise_up(world: World, character: Character) -> None:
    """Someone who was thought to be out is seen not to be."""
    character.dead = False
    wounds.mend(world, character, character.wounds, max(0, 1 - character.hp), UNEXPLAINED)
    _set_dead(world, character, False)


def _out_of_debt(world: World, who: int, key: str) -> Change:
    """Someone who was thought to lack the means is seen to pay."""
    counters = world.characters[who].counters
    values = {"counter": key, "by": -counters[key], "now": 0, "why": UNEXPLAINED}
    counters[key] = 0
    return Change(0, world.day, "counter", who, 0, values)


def _set_dead(world: World, character: Character, dead: bool) -> None:
    character.dead = dead
    if character.wounds and not dead:
        world.wounded.add(character.id)
    else:
        world.wounded.discard(character.id)


def _with_true_hp(
    world: World, true: Character, true_changes: list[Change], changes: list[Change]
) -> list[Change]:
    """What the open facts would do is told as far as it happened. The rest is unexplained."""
    who, seen = true.id, world.characters[true.id]
    real = sum(change.hp for change in true_changes if change.who == who)
    own = sum(change.hp for change in changes if change.who == who)
    raised = true.max_hp - seen.max_hp
    if real == own and (seen.hp, seen.dead) == (true.hp, true.dead) and not raised:
        seen.unexplained &= true.hp < true.max_hp
        return changes
    is_odd = real != own or seen.dead != true.dead
    if real != own and not 0 < own * real <= real * real:
        own = 0
        changes = [c for c in changes if c.who != who or not (c.hp or c.rule in _OF_HP)]
    if not true.dead:
        changes = [c for c in changes if c.who != who or not c.is_death]
    most = true.max_hp
    if raised:  # as if entered, so that no formula takes it back
        seen.sheet["hp"] = seen.max_hp = most
    healed = true.hp - most + sum(wound.open for wound in seen.wounds)
    wounds.mend(world, seen, seen.wounds, max(0, healed), UNEXPLAINED)
    seen.hp, seen.died_on, seen.died_at = true.hp, true.died_on, true.died_at
    _set_dead(world, seen, true.dead)
    seen.unexplained = (seen.unexplained or is_odd) and true.hp < most
    return [*changes, Change(0, world.day, UNEXPLAINED, who, real - own, {"raised": raised})]
