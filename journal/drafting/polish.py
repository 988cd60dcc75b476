"""What can be said of a reading only once it is whole: a fight's cast, and where a blow landed."""

import itertools
from collections.abc import Sequence
from typing import Any

import attrs
from msgspec.structs import replace

from journal.drafting.beats import Beat, RollBeat
from journal.drafting.states import Step
from journal.drafting.thread import Thread
from journal.replay.watching import watch
from rules.facts import EndFight, EndRound, JoinFight, StartFight
from rules.world import World

_LOOKS_BACK = 30


def polished(thread: Thread, world: World, steps: Sequence[Step]) -> list[Step]:
    """Plays them through in `world`."""
    found = list(steps)
    for start in [step for step in steps if isinstance(step.fact, StartFight)]:
        found = _with_cast(thread, found, start)
    return _with_parts(thread, world, found)


def _announced(thread: Thread, start: Step, since: int) -> Beat:
    """The GM's post that calls the fight, or else the post of its first roll."""
    place = start.beat.place
    for n in range(place, max(since, place - _LOOKS_BACK) - 1, -1):
        post = thread.posts[n]
        for line in (
            thread.lines(n) if thread.is_gm(post.author) and post.fresh_from is not None else ()
        ):
            for cue in line.stated("fight")[:1]:
                return Beat(place=n, said=line.text[cue.start : cue.end])
    return Beat(place=place)


def _with_cast(thread: Thread, steps: list[Step], start: Step) -> list[Step]:
    """The search lets each join with their first roll. Most were there from the start."""
    fact: Any = start.fact
    at = steps.index(start)
    ends = [n for n, step in enumerate(steps) if isinstance(step.fact, EndFight)]
    since = max((n for n in ends if n < at), default=-1)
    own = steps[at : min((n for n in ends if n > at), default=len(steps) - 1) + 1]
    beat = _announced(thread, start, steps[since].beat.place + 1 if since >= 0 else 0)
    first_round = list(itertools.takewhile(lambda step: not isinstance(step.fact, EndRound), own))
    early = range(max(0, beat.place - 5), first_round[-1].beat.place + 1)
    there = {
        who for n in early for line in thread.lines(n) for name in line.names for who in name.people
    }
    posting = [thread.played_by(post.author) for post in thread.posts[beat.place : early.stop]]
    bystanders = [each[0] for each in posting if len(each) == 1]
    members, merged = list(fact.members), []
    for step in own:
        joins = step.fact.members if isinstance(step.fact, JoinFight) else ()
        is_new = joins and not set(joins) & set(members)
        if is_new and (step in first_round or set(joins) <= {*there, *bystanders}):
            merged.append(step)
        members += joins if step in merged else ()
    later = {who for step in own if step not in merged for who in getattr(step.fact, "members", ())}
    characters = thread.world.characters
    members += [
        who
        for who in bystanders
        if who not in later and not characters[who].fights and not characters[who].out
    ]
    opening = Step(start.seq, attrs.evolve(fact, members=tuple(sorted(set(members)))), beat)
    rest = [step for step in steps if step is not start and step not in merged]
    while at - 1 > since and rest[at - 1].beat.place > beat.place:
        at -= 1
    return [*rest[:at], opening, *rest[at:]]


def _with_parts(thread: Thread, world: World, steps: list[Step]) -> list[Step]:
    """A wound that disables needs its body part, which the posts round the blow may name."""
    places = {step.seq: n for n, step in enumerate(steps)}
    severities = world.rules.severities
    for step in list(steps):
        watched = watch(world, step.seq, thread.system.verbs[step.fact.KIND].do, step.fact)
        for change in (each for each in watched.changes if each.is_blow):
            row, place = (
                severities.get(change.values.get("severity") or ""),
                places.get(change.values["wound"]),
            )
            if row and row.disables and place is not None and hasattr(steps[place].fact, "part"):
                blow: Any = steps[place].fact
                part = _part(thread, steps[place].beat, step.beat.place, blow.target)
                steps[place] = replace(steps[place], fact=attrs.evolve(blow, part=part))
    return steps


def _part(thread: Thread, blow: Beat, answered: int, victim: int) -> str | None:
    """As the GM tells it after the answer, or else as the attacker or the victim does."""
    after = range(answered, min(answered + 8, len(thread.posts)))
    told = [n for n in after if thread.is_gm(thread.posts[n].author)][:2]
    lines = [line for n in told for line in thread.lines(n)]
    named = [line.sentence(m.sentence) for line in lines for m in line.names if victim in m.people]
    own = [passage for _, passage in blow.words.layers] if isinstance(blow, RollBeat) else []
    sentences = (line.sentence(m.sentence) for line in lines for m in line.cues("part"))
    for passage in (
        *named,
        *(each for each in sentences if not each.names),
        *own,
        *thread.lines(answered),
    ):
        for cue in passage.cues("part"):
            return cue.lemma
    return None
