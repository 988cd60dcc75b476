"""What readings of one campaign have worked out, so that the next need not start from nothing.

Each thing is tied to a state of the hash chain, and so is never taken for another journal's.
Results are shared between requests: nothing may change one.
"""

from typing import TYPE_CHECKING, Any, Generic, TypeVar

from attrs import define, field, frozen

if TYPE_CHECKING:
    from journal.store.reader import Reader, State

Result = TypeVar("Result", covariant=True)
_MOST_PASTS = 4


@frozen
class Kept:
    state: "State"
    terms: object
    """What else the result depends on."""
    result: Any


@frozen
class Mark:
    """The end of a day, as it would be with no casts."""

    day: int
    state: "State"
    secrets: object
    """Those with which it was folded."""
    world: str
    truth: str | None


@define
class Memory:
    kept: dict[object, Kept] = field(factory=dict)
    """The last result of each reading."""
    marks: dict[bool, list[Mark]] = field(factory=dict)
    """By whether they are the players'."""
    _pasts: dict[int, "Memory"] = field(factory=dict)

    def copy(self) -> "Memory":
        """For what must not push out the present, such as a command that may fail."""
        return Memory(dict(self.kept), self.marks)

    def at(self, head: int) -> "Memory":
        """For a look back. Looks come in a row, so each starts from the one before."""
        pasts = self._pasts
        own = pasts.get(head) or next(reversed(pasts.values()), self).copy()
        own.kept |= {key: each for key, each in self.kept.copy().items() if each.state[0] == head}
        self._pasts = dict([*pasts.items(), (head, own)][-_MOST_PASTS:])
        return own

    def forget(self) -> None:
        self.kept, self.marks, self._pasts = {}, {}, {}


@frozen
class Gap:
    """The events between two states of one journal."""

    head: int
    """Of the other state."""
    kinds: frozenset[str]
    corrected: frozenset[str]
    """The kinds of what they void, restore or amend."""
    first_day: int

    def touches(self, *kinds: str) -> bool:
        return not (self.kinds.isdisjoint(kinds) and self.corrected.isdisjoint(kinds))


@frozen
class Earlier(Generic[Result]):
    result: Result
    gap: Gap


def gap_to(reader: "Reader", state: "State") -> Gap | None:
    """None where the state is not of this journal."""
    if reader.hash_of(state[0]) != state[1]:
        return None
    outline, corrected = reader.outline(state[0]), set[str]()
    aimed = [(kind, target) for kind, target, _ in outline]
    kinds = frozenset(kind for kind, _ in aimed)
    while aimed := list(reader.kinds_of(target for _, target in aimed if target)):
        corrected.update(kind for kind, _ in aimed)
    first_day = min((day for _, _, day in outline), default=2**31 - 1)
    return Gap(state[0], kinds, frozenset(corrected), first_day)
