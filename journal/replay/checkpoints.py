"""Checkpoints: the world at the end of a day, as JSON. A cache; no answer depends on them.

Each is of the story as it would be with no casts, so it is made and used only up to their horizon.
"""

import functools
import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import attrs
import msgspec
from attrs import frozen

from journal.replay.journal import Journal
from rules.pace import Pace
from rules.system import System
from rules.world import Account, World

if TYPE_CHECKING:
    from journal.store.writer import Writer

EVERY = 400
"""The fewest events between two checkpoints. Folding them costs about as much as loading one."""
WIDEST = 4000
"""About the most, so that work on an old event does not grow with the journal."""


@functools.cache
def engine_version(system: System) -> str:
    """A digest of the code that folds, so that no release can forget to raise a number."""
    digest = hashlib.sha256()
    game, replay = system.folder, Path(__file__).parent
    for source in (
        *sorted(game.glob("*.py")),
        *sorted(game.parent.glob("*.py")),
        *sorted(game.with_name("house").rglob("*.py")),
        *sorted(replay.rglob("*.py")),
    ):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@frozen
class Checkpoint:
    """Still as text. It is stored as one line, and two more where the journal has secrets."""

    day: int
    world: str
    secrets: str = ""
    """As they were when it was made."""
    players: str = ""
    """Their world, where it has parted from the true one."""


def stored(
    journal: Journal, before_day: int | None, from_day: int = -(2**31)
) -> Iterator[Checkpoint]:
    """Latest first."""
    if journal.trusts_checkpoints:
        engine = engine_version(journal.system)
        for day, state in journal.reader.checkpoints(engine, before_day, from_day):
            yield Checkpoint(day, *state.split("\n", 2))


def usable(journal: Journal, before_day: int | None) -> Iterator[World]:
    for each in stored(journal, before_day):
        try:
            world = world_of(journal.system, each.world)
        except msgspec.DecodeError:
            continue
        if world.day == each.day:
            yield world


def load(journal: Journal, before_day: int | None) -> World | None:
    return next(usable(journal, before_day), None)


def _storable(world: World) -> World:
    return attrs.evolve(world, rules=cast(Any, world.rules.plain()), account=Account(), pace=Pace())


def text_of(world: World) -> str:
    return msgspec.json.encode(_storable(world)).decode()


def world_of(system: System, text: str) -> World:
    return msgspec.json.decode(text, type=system.world)


def digest(world: World) -> bytes:
    """Equal for two worlds that differ only in where their folds have stopped."""
    ordered: Any = {"wounded": sorted(world.wounded), "affected": sorted(world.affected)}
    same = attrs.evolve(_storable(world), seq=0, **ordered)
    return hashlib.sha256(msgspec.json.encode(same)).digest()


def digests(journal: Journal) -> dict[int, bytes]:
    """By day. There may be too many to hold the worlds themselves."""
    return {world.day: digest(world) for world in usable(journal, None)}


def save(writer: "Writer", system: System, world: World) -> None:
    writer.save_checkpoint(engine_version(system), world.day, text_of(world), WIDEST)


def replace(writer: "Writer", system: System, fuller: Checkpoint) -> None:
    state = "\n".join((fuller.world, fuller.secrets, fuller.players))
    writer.put_checkpoint(engine_version(system), fuller.day, state)
