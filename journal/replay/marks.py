"""The world at the end of any one day, for either audience. It is kept in memory as a mark."""

from journal.replay import checkpoints
from journal.replay.journal import Journal
from journal.replay.memory import Mark
from journal.replay.public.hearsay import Hearsay
from journal.replay.public.secrets import Secrets, stored_secrets
from journal.replay.story import Story
from rules.system import take_steps
from rules.world import World

_MOST = 32

Start = tuple[World | None, World | None]
"""A world, unless the story begins there; and the true one, if the players' differs."""


def after(day: int, whole: Journal, secrets: Secrets | None) -> Start:
    """With `secrets`, as the players know it."""
    if day < whole.first_day:
        return None, None
    marks = whole.memory.marks.get(secrets is not None, [])
    near = next((m for m in marks[::-1] if m.day <= day and _holds(m, whole, secrets)), None)
    if near and near.day == day:
        return _worlds(whole, near.world, near.truth)
    world, truth = _stored(day, whole, secrets, near)
    beats = Story(whole, world.day + 1 if world else whole.first_day).beats(day)
    world = world or whole.first_world()
    if secrets:
        hearsay = Hearsay(secrets, None)
        hearsay.resume(world, truth)
        take_steps(world, hearsay.beats(beats))
        truth = hearsay.parted_from(world)
    else:
        take_steps(world, beats)
    texts = checkpoints.text_of(world), checkpoints.text_of(truth) if truth else None
    mark = Mark(day, whole.reader.state, secrets and secrets.until(whole.reader.head), *texts)
    marks = sorted([*marks, mark], key=lambda each: each.day)
    if len(marks) > _MOST:
        del marks[1 : _MOST // 2 : 2]
    whole.memory.marks[secrets is not None] = marks
    return _worlds(whole, *texts)


def _holds(mark: Mark, whole: Journal, secrets: Secrets | None) -> bool:
    gap = whole.gap_to(mark.state)
    is_same = mark.secrets == (secrets and secrets.until(mark.state[0]))
    return is_same and gap is not None and gap.first_day > mark.day


def _stored(day: int, whole: Journal, secrets: Secrets | None, near: Mark | None) -> Start:
    """The latest checkpoint up to that day, unless the mark is nearer."""
    for each in checkpoints.stored(whole, day + 1, near.day + 1 if near else whole.first_day):
        if secrets is None or secrets.since is None or each.day < secrets.since:
            return checkpoints.load(whole, each.day + 1), None
        if (then := stored_secrets(each)) and then.agrees_with(secrets):
            return _worlds(whole, each.players or each.world, each.players and each.world)
    return _worlds(whole, near.world, near.truth) if near else (None, None)


def _worlds(whole: Journal, world: str, truth: str | None) -> Start:
    true = checkpoints.world_of(whole.system, truth) if truth else None
    return checkpoints.world_of(whole.system, world), true
