"""The one path between payloads and objects."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import attrs
import msgspec

from journal.errors import Refusal, see
from journal.replay.mending import mended

VERSION = 1
"""Of every kind so far. A kind that changes shape gets the next, and an upcaster in `decode`."""

Decoded = TypeVar("Decoded")


def _decoder(kind: type) -> Callable[[str], Any]:
    """A payload leaves out its defaults, and msgspec raises and catches an exception for each.

    So they are put back in front of it, where any field that it does state overrides them.
    """
    plain: Callable[[Any], Any] = msgspec.json.Decoder(kind).decode
    known = _defaults(kind) if attrs.has(kind) else []
    usual = {name: each for name, each in known if isinstance(each, int | str | None)}
    if not usual:
        return plain
    opening = msgspec.json.encode(usual).decode()[:-1] + ","

    def filled_in(payload: str | bytes) -> Any:
        try:
            text = payload.decode() if isinstance(payload, bytes) else payload
            return plain(text.replace("{", opening, 1))
        except ValueError:  # empty, or else the fault is to be named in its own words
            return plain(payload)

    return filled_in


decoder: Callable[[type], Callable[[str], Any]] = functools.cache(_decoder)


def decode(kind: type[Decoded], seq: int, payload: str, version: int = VERSION) -> Decoded:
    if version != VERSION:
        raise too_new(seq)
    try:
        try:
            decoded: Decoded = decoder(kind)(payload)
        except msgspec.ValidationError:
            decoded = mended(kind, payload)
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
        "Event #{seq} is damaged. Restore a backup or an export.", see("verify"), seq=seq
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


def storable(value: Any) -> str:
    """`encode`, for what is about to be appended: it is refused unless it reads back equal."""
    kind: Any = type(value)
    payload = _faithful(value, kind)
    if payload is None:
        held = ((each, getattr(value, each.name)) for each in attrs.fields(kind))
        field, odd = next((f, v) for f, v in held if v != f.default and not _faithful(v, f.type))
        raise Refusal(
            "{what} cannot be recorded as {value}. Give a flag as True or False, "
            "a number as a whole number, and a text as plain text.",
            what=field.name,
            value=ascii(odd)[:100],
        )
    return payload


def _faithful(value: Any, kind: Any) -> str | None:
    try:
        text = msgspec.json.encode(_plain(value)).decode()
        return text if decoder(kind)(text) == value else None
    except (ValueError, TypeError, OverflowError, RecursionError):
        return None
