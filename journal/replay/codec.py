"""The one path between payloads and objects."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import attrs
import msgspec

from journal.errors import Refusal

VERSION = 1
"""Of every kind so far. A kind that changes shape gets the next, and an upcaster in `decode`."""

Decoded = TypeVar("Decoded")


def _decoder(kind: type) -> Callable[[str], Any]:
    return msgspec.json.Decoder(kind).decode


decoder: Callable[[type], Callable[[str], Any]] = functools.cache(_decoder)


def decode(kind: type[Decoded], seq: int, payload: str, version: int = VERSION) -> Decoded:
    if version != VERSION:
        raise too_new(seq)
    try:
        decoded: Decoded = decoder(kind)(payload)
    except (msgspec.DecodeError, TypeError):
        raise damaged(seq) from None
    return decoded


def too_new(seq: int) -> Refusal:
    return Refusal(
        "Event #{seq} is of a kind that this release of Krónika does not know. "
        "Upgrade Krónika to open this journal.",
        seq=seq,
    )


def damaged(seq: int) -> Refusal:
    return Refusal(
        "Event #{seq} is damaged. Run: kronika verify, then restore a backup or an export.", seq=seq
    )


@functools.cache
def _defaults(kind: Any) -> list[tuple[str, Any]]:
    return [
        (each.name, each.default.factory() if hasattr(each.default, "factory") else each.default)
        for each in attrs.fields(kind)
    ]


def stated(value: Any) -> dict[str, Any]:
    """The fields that are not at their default."""
    fields = {}
    kind: Any = type(value)
    for name, default in _defaults(kind):
        held = getattr(value, name)
        if held != default:
            fields[name] = _plain(held)
    return fields


def _plain(value: Any) -> Any:
    if type(value) is tuple and value and hasattr(value[0], "__attrs_attrs__"):
        return list(map(stated, value))
    return stated(value) if hasattr(value, "__attrs_attrs__") else value


def encode(value: object) -> str:
    return msgspec.json.encode(stated(value)).decode()
