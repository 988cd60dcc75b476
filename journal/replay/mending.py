"""Payloads that the first release stored with a value of the wrong type, as its API allowed.

Their bytes are hashed and stay. Each value is read as the rules took it when it was recorded.
"""

from typing import Any

import attrs
import msgspec

_FACTORS = frozenset({"wrong_distance", "called", "running", "unaware"})
"""The flags that a modifier was multiplied by, so that a 2 counted twice."""
_FLAGS = _FACTORS | {"npc", "firearm", "ranged", "grab"}
_IDS = frozenset({"who", "target", "fight", "members"})
_LABELS = frozenset({"player", "thread"})


def mended(kind: Any, payload: str) -> Any:
    """Raises as decoding does, where something else is wrong with it."""
    stored = msgspec.json.decode(payload, type=dict[str, Any])
    fields = {name: _meant(name, value) for name, value in stored.items() if value is not None}
    factors = {
        name: value
        for name, value in stored.items()
        if name in _FACTORS and isinstance(value, int | float) and value not in (0, 1)
    }
    return attrs.evolve(msgspec.convert(fields, kind), **factors)


def _meant(name: str, value: Any) -> Any:
    if name in _FLAGS:
        return bool(value)
    if name in _IDS and isinstance(value, list):
        return [_meant(name, each) for each in value]
    if name in _IDS and isinstance(value, bool):
        return int(value)
    return str(value or "") if name in _LABELS else value
