"""A thread's draft: the best reading, played through once more and written out as lines."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any

import attrs
from attrs import frozen

from journal.drafting.beats import Beat, ClaimBeat, EndBeat, Excuse, RollBeat, RoundBeat
from journal.drafting.habits import habits_of
from journal.drafting.polish import polished
from journal.drafting.rolls import Rolls
from journal.drafting.script import NOTHING, Meaning, Posting, Script, Throw
from journal.drafting.search import Found, search
from journal.drafting.states import ROOM, Stage, State, Step
from journal.drafting.tellings import Tellings
from journal.drafting.thread import Thread
from journal.drafting.walk import Beats
from journal.drafting.wording import arguments_of, text_of, typable
from journal.drafting.worlds import Worlds
from journal.replay.watching import WatchedStep, watch
from rules.dice import Pool
from rules.facts import Answer, Roll, StartFight
from rules.system import System
from rules.typed import loosely
from rules.world import World

SURE = 2.45
"""A line is sure when every reading that differs on it is at least this far behind."""
_NEAR = 4.5
"""Alternatives are offered up to this far behind."""
_MOST_STRANGERS = 6
_TANGLE = 12
"""Posts."""


@frozen(kw_only=True, eq=False)
class Line:
    action: str
    arguments: dict[str, Any]
    text: str
    step: WatchedStep
    meaning: Meaning
    key: str | None
    """What pins it. None for a line that no post says, and that the others call for."""
    post: Posting
    throws: tuple[Throw, ...]
    pool: Pool | None
    said: str
    is_sure: bool
    is_due: bool
    is_late: bool
    is_labelled: bool
    """The words beside its dice name its action."""
    is_tangled: bool = False
    is_pinned: bool
    alternatives: tuple[Meaning, ...]


@frozen
class LeftOut:
    post: Posting
    throw: Throw
    excuse: Excuse
    is_sure: bool
    alternatives: tuple[Meaning, ...]

    @property
    def is_pinned(self) -> bool:
        return self.excuse in ("chosen", "impossible")


@frozen
class Claim:
    post: Posting
    who: int
    said: int
    true: int


@frozen
class Proposal:
    lines: tuple[Line, ...]
    left_out: tuple[LeftOut, ...]
    claims: tuple[Claim, ...]
    cast: tuple[int, ...]
    next_seq: int


def _cast(thread: Thread, beats: Sequence[Beat], script: Script) -> list[int]:
    """Those who may have a part: who is heard of, and failing that the GM's characters."""
    found = {
        who
        for beat in beats
        if isinstance(beat, RollBeat)
        for who in (*beat.about, *beat.words.roles[0])
    }
    found |= {beat.who for beat in beats if isinstance(beat, ClaimBeat)}
    found |= {who for post in thread.posts for who in thread.played_by(post.author)}
    found |= {who for pin in script.pins.values() for who in (pin.who, pin.other) if who}
    fights = (
        thread.world.fights[key] for who in found for key in thread.world.characters[who].fights
    )
    found |= {who for fight in list(fights) for who in fight.fighters}
    idle = [
        c.id for c in thread.people if c.npc and not c.out and not c.fights and c.id not in found
    ]
    # A GM adds their characters as a scene needs them, so the latest are the likeliest.
    return sorted({*found, *idle[-_MOST_STRANGERS:]})


def _fight_of(thread: Thread) -> int | None:
    """The one that the thread's latest players are in."""
    accounts = (
        name
        for post in thread.posts[::-1]
        for name in (post.author, *(t.roller for t in post.throws))
    )
    people = (
        thread.world.characters[who] for name in accounts for who in thread.played_by(name or "")
    )
    return next((each.fights[-1] for each in people if each.fights), None)


def _title(world: World, script: Script) -> str:
    """For a fight: the thread's name, or where that is a mere number, the first post's heading."""
    taken = {loosely(fight.name) for fight in world.fights.values()}
    opening = script.posts[0].lines if script.posts else ()
    heading = re.sub(r"\[.*?]|[,.:].*|[*]", "", opening[0]) if opening[1:] else ""
    name = (
        typable(script.title)[:50].strip()
        or typable(heading if len(heading) < 40 else "")
        or f"p{script.title[-6:]}"
    )
    names = itertools.chain([name], (f"{name} {n}" for n in itertools.count(2)))
    return next(each for each in names if loosely(each) not in taken)


def propose(
    system: System, world: World, script: Script, first_seq: int, lands_in: str | None
) -> Proposal:
    """Moves `world` on by what it proposes. Its events are numbered from `first_seq`, with gaps."""
    thread = Thread(system, world, script.posts, script.aliases)
    thread.learn_epithets()
    past = (Thread(system, world, posts, script.aliases) for posts in script.past)
    beats = Beats(thread, habits_of([*past, thread])).all()
    cast, title = _cast(thread, beats, script), _title(world, script)
    worlds = Worlds(system, world, cast)
    foes = tuple(sorted(script.foes.items()))
    first = State(system, worlds.packed(world), world, _fight_of(thread), foes)
    if fight := first.going_on:
        standing = (who for who in world.order_of(fight) if not world.characters[who].out)
        first.has_acted = any(who not in first.able for who in standing)
    stage = Stage(system, worlds, cast, script.pins, title, first_seq)
    found = search(first, beats, Rolls(stage, beats), Tellings(stage))
    steps = polished(thread, worlds.unpacked(first.packed), found.steps)
    claims = tuple(_claims(thread, worlds, worlds.unpacked(first.packed), found))
    lines = tuple(_line(thread, script, found, step, lands_in) for step in steps)
    used = {roll for step in steps for roll in step.rolls}
    unused = (beat for beat in beats if isinstance(beat, RollBeat) and beat not in used)
    left = (_left_out(script, found, beat) for beat in unused)
    # Numbers that are surely no dice are not worth a word.
    listed = tuple(
        each
        for each in left
        if not each.throw.is_loose
        or each.is_pinned
        or (each.throw.roll.faces and not each.is_sure)
        or each.excuse in ("ahead", "rerolled", "fits-nothing", "replaced")
    )
    lines = tuple(_doubted(script, lines, listed, claims))
    return Proposal(lines, listed, tuple(claims), tuple(cast), first_seq + (len(beats) + 1) * ROOM)


def _doubted(
    script: Script, lines: Sequence[Line], left_out: Sequence[LeftOut], claims: Sequence[Claim]
) -> Iterator[Line]:
    """Where much goes wrong at once, it is likelier that the reading has than the table."""
    places = {post: n for n, post in enumerate(script.posts)}
    posts = [line.post for line in lines if line.step.findings and not line.is_labelled]
    posts += [each.post for each in left_out if each.excuse == "fits-nothing"]
    troubles = sorted({places[post] for post in (*posts, *(each.post for each in claims))})
    spans = [
        (first - _TANGLE, last)
        for first, last in zip(troubles, troubles[2:], strict=False)
        if last - first <= _TANGLE
    ]
    for line in lines:
        # A rule may seem broken only because the roll is taken for the wrong thing.
        is_odd = line.step.findings and not (line.is_labelled)
        is_tangled = is_odd or any(first <= places[line.post] <= last for first, last in spans)
        yield (
            attrs.evolve(line, is_sure=False, is_tangled=True)
            if is_tangled and not line.is_pinned
            else line
        )


def _rivals(found: Found, beat: Beat, meaning: Meaning) -> tuple[bool, tuple[Meaning, ...]]:
    """Whether it is sure, and what else the beat may mean."""
    others = sorted(
        ((regret, each) for each, regret in found.regrets[beat].items() if each != meaning),
        key=lambda pair: pair[0],
    )
    return all(regret >= SURE for regret, _ in others), tuple(
        each for regret, each in others[:4] if regret < _NEAR
    )


def _left_out(script: Script, found: Found, beat: RollBeat) -> LeftOut:
    is_sure, alternatives = _rivals(found, beat, NOTHING)
    pin = script.pins.get(beat.key)
    excuse = beat.excuse if pin is None else "chosen" if pin == NOTHING else "impossible"
    return LeftOut(
        script.posts[beat.place],
        beat.throw,
        excuse,
        is_sure and excuse != "impossible",
        alternatives,
    )


def _line(thread: Thread, script: Script, found: Found, step: Step, lands_in: str | None) -> Line:
    world, fact, beat, post = (
        thread.world,
        step.fact,
        step.beat,
        thread.posts[(step.rolls or [step.beat])[0].place],
    )
    verb = thread.system.verbs[fact.KIND]
    who, against = getattr(fact, "who", None), getattr(fact, "against", None)
    owed = (
        [d for d in thread.system.due(world) if (d.who, d.action) == (who, fact.KIND)]
        if against
        else []
    )
    other = next((due.other for due in owed if due.against == against), None)
    is_oldest = not owed or owed[0].against == against
    arguments = arguments_of(world, verb, fact, other, is_oldest) | _source(thread, step)
    arguments |= {"thread": lands_in} if lands_in else {}
    pool = verb.faces_due(world, fact) if isinstance(fact, Roll) else None
    is_sure, alternatives = _rivals(found, beat, step.meaning) if step.meaning else (False, ())
    if step.meaning is None:
        is_sure = isinstance(fact, Answer) or (isinstance(fact, StartFight) and bool(beat.said))
    elif isinstance(beat, RoundBeat | EndBeat):
        # Its only rival is the same line, a little later.
        is_sure = bool(beat.said) and not any(each.fight for each in world.openings.values())
    is_pinned = step.meaning is not None and beat.key in script.pins
    return Line(
        action=fact.KIND,
        arguments=arguments,
        text=text_of(verb, arguments),
        step=watch(world, step.seq, verb.do, fact),
        meaning=step.meaning or Meaning(fact.KIND, who, other),
        key=beat.key if step.meaning else None,
        post=post,
        throws=tuple(each.throw for each in step.rolls),
        pool=pool,
        said=_said(step),
        is_sure=is_sure,
        is_due=step.is_due,
        is_late=step.is_late,
        is_labelled=any(fact.KIND in each.words.labelled for each in step.rolls),
        is_pinned=is_pinned,
        alternatives=alternatives,
    )


def _said(step: Step) -> str:
    if step.meaning and isinstance(step.beat, RollBeat):
        return step.beat.words.quote(step.meaning)
    return step.beat.said if step.meaning or isinstance(step.fact, StartFight) else ""


def _source(thread: Thread, step: Step) -> dict[str, Any]:
    """The post, and the dice where no grammar has read them from it."""
    fact: Any = step.fact
    post = thread.posts[(step.rolls or [step.beat])[0].place]
    if not step.rolls or not fact.thrown:
        return {"post": post.ref}
    main = step.rolls[0]
    found: dict[str, Any] = {"post": main.throw.key if len(post.throws) > 1 else post.ref}
    if main.throw.is_loose or fact.faces != main.throw.roll.faces:
        dice = {"dice": ",".join(map(str, fact.faces))} if fact.faces else {"total": fact.total}
        found = dice | ({"post": post.ref} if main.throw.is_loose else found)
    # A GM may roll for a player, and the campaign knows its GMs by `--by`.
    if main.roller == thread.gm and thread.world.characters[fact.who].player:
        found["by"] = main.roller
    return found


def _claims(thread: Thread, worlds: Worlds, world: World, found: Found) -> Iterator[Claim]:
    """A figure is wrong only if it holds at no point of its post."""
    pending = list(found.marks.items())
    states: list[dict[int, int]] = [
        {beat.who: world.characters[beat.who].hp for beat, _ in pending}
    ]
    for step in found.steps if pending else ():
        worlds.step(world, [(step.seq, step.fact)])
        states.append({who: world.characters[who].hp for who in states[0]})
    for beat, mark in pending:
        end = mark
        while end < len(found.steps) and found.steps[end].beat.place <= beat.place:
            end += 1
        # A late answer stands in its round, but whoever summed up could not know of it yet.
        if any(
            s.beat.place > beat.place and s.meaning and beat.who in (s.meaning.who, s.meaning.other)
            for s in found.steps[max(0, mark - 20) : mark]
        ):
            continue
        true = states[mark][beat.who]
        is_right = any(states[n][beat.who] == beat.hp for n in range(mark, end + 1))
        # Many tables stop counting at 0, and a minus before a figure may be a blow.
        if (
            beat.is_plain
            and not is_right
            and not (beat.hp == 0 > true)
            and not (beat.hp < 0 < true)
        ):
            yield Claim(thread.posts[beat.place], beat.who, beat.hp, true)
