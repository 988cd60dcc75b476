"""Worlds that a search can copy quickly, and tell apart."""

import typing
from collections.abc import Collection, Iterable

import attrs
import msgspec

from rules.facts import Fact
from rules.findings import Finding
from rules.system import System, take_step
from rules.world import Character, World

_FIXED = ("rules", "rules_seq", "day", "seq", "account", "pace", "held")

Packed = tuple[bytes, ...]
"""Each of the cast, and last all else."""


class Worlds:
    """Only the cast and their fights are copied. The rest is shared, as no step touches it."""

    def __init__(self, system: System, world: World, cast: Collection[int]) -> None:
        self._system, self._first = system, world
        fights = {
            key for key, fight in world.fights.items() if not fight.fighters.keys().isdisjoint(cast)
        }
        self._cast = sorted({*cast, *(who for key in fights for who in world.fights[key].fighters)})
        self._others = {key: each for key, each in world.fights.items() if key not in fights}
        hints = typing.get_type_hints(type(world))
        self._names = [
            e for e in attrs.fields_dict(type(world)) if e not in (*_FIXED, "characters")
        ]
        kinds: typing.Any = tuple(hints[name] for name in self._names)
        self._decoder = msgspec.msgpack.Decoder(tuple[kinds])
        self._character_decoder = msgspec.msgpack.Decoder(typing.get_args(hints["characters"])[1])
        self._encoder = msgspec.msgpack.Encoder()
        self._spare: dict[int, tuple[bytes, Character]] = {}
        """A copy of each, that no world holds."""

    def packed(self, world: World) -> Packed:
        parts = {name: getattr(world, name) for name in self._names}
        parts["fights"] = {
            key: each for key, each in world.fights.items() if key not in self._others
        }
        parts["wounded"], parts["affected"] = sorted(world.wounded), sorted(world.affected)
        cast = [world.characters[who] for who in self._cast]
        return tuple(map(self._encoder.encode, [*cast, tuple(parts.values())]))

    def shelved(self, world: World, source: World, was: Packed) -> Packed:
        """Packs a copy of `source` that will move no further.

        A step changes few of the cast. It shares the others with `source` from now on,
        and its own copies of them serve the next world.
        """
        packed = [*self.packed(world)]
        for n, who in enumerate(self._cast):
            if packed[n] == was[n]:
                self._spare[who] = was[n], world.characters[who]
                packed[n], world.characters[who] = was[n], source.characters[who]
        return tuple(packed)

    def unpacked(self, packed: Packed) -> World:
        first = self._first
        characters = first.characters.copy()
        for who, own in zip(self._cast, packed, strict=False):
            was, spare = self._spare.pop(who, (None, None))
            characters[who] = spare if spare and was == own else self._character_decoder.decode(own)
        parts = dict(zip(self._names, self._decoder.decode(packed[-1]), strict=True))
        parts["fights"] = self._others | parts["fights"]
        return type(first)(
            rules=first.rules,
            rules_seq=first.rules_seq,
            day=first.day,
            pace=first.pace,
            held=first.held,
            characters=characters,
            **parts,
        )

    def step(self, world: World, facts: Iterable[tuple[int, Fact]]) -> list[Finding]:
        """Move a world on, and give what the rules object to."""
        world.account.findings = []
        for seq, fact in facts:
            take_step(world, seq, self._system.verbs[fact.KIND].do, fact)
        return world.account.findings
