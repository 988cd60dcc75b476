"""Copying a world, or a part of one, several times quicker than `copy.deepcopy`."""

from typing import Any, TypeVar

from rules.pace import Pace
from rules.tables import Rules

Part = TypeVar("Part")

_ATOMS = frozenset({int, str, bool, type(None)})


def copied(part: Part) -> Part:
    """The rules and the pace are shared, since no step changes them."""
    twin: Part = _copied(part)
    return twin


def _copied(part: Any) -> Any:
    kind = type(part)
    if kind is dict:
        return {k: each if type(each) in _ATOMS else _copied(each) for k, each in part.items()}
    if kind is list or kind is set or kind is tuple:
        return kind(map(_copied, part))
    if not hasattr(kind, "__attrs_attrs__") or isinstance(part, (Rules, Pace)):
        return part
    twin = object.__new__(kind)
    for field in kind.__attrs_attrs__:
        held = getattr(part, field.name)
        object.__setattr__(twin, field.name, held if type(held) in _ATOMS else _copied(held))
    return twin
