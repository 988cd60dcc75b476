"""A thread as a row of things to decide: its rolls, and what its words tell of."""

from collections.abc import Sequence
from typing import Literal

from attrs import define, field

from journal.drafting.script import Throw
from journal.drafting.words import Words

Excuse = Literal[
    "fits-nothing",
    "no-dice",
    "rerolled",
    "replaced",
    "ahead",
    "aside",
    "passed",
    "retold",
    "misread",
    "chosen",
    "impossible",
]


@define(eq=False, kw_only=True)
class Beat:
    place: int
    """That of its post in the thread."""
    at: tuple[int, int] = (0, 0)
    """Its line, and where in it."""
    key: str = ""
    """What the GM pins it by."""
    number: int = 0
    said: str = ""
    """The words that tell of it."""


@define(eq=False, kw_only=True)
class RollBeat(Beat):
    throw: Throw
    roller: str
    words: Words
    own: Sequence[int]
    """The roller's characters. None for a GM."""
    about: frozenset[int]
    """Those whom the thread has lately named, or heard from."""
    unused: float
    """What it costs to leave it out."""
    excuse: Excuse
    used: float = 0
    is_fight_called: bool
    is_faint: bool = False
    after: "RollBeat | None" = None
    """The same roller's next roll, which may be further dice of the same fact."""


@define(eq=False, kw_only=True)
class DeedBeat(Beat):
    cue: str
    words: Words
    subjects: dict[int, float] = field(factory=dict)
    is_anyone: bool = False
    """The GM tells of it, and may mean one whom they do not name."""


@define(eq=False, kw_only=True)
class RoundBeat(Beat):
    begins: int | None
    """The round that it leads to, where it says."""


@define(eq=False, kw_only=True)
class EndBeat(Beat):
    is_said: bool
    is_care_next: bool = False
    """Wounds are seen to straight after, which no one does in a fight."""


@define(eq=False, kw_only=True)
class ClaimBeat(Beat):
    who: int
    hp: int
    is_plain: bool
    """It names them. An epithet may be misread, which must raise no alarm."""


@define(eq=False, kw_only=True)
class GmBeat(Beat):
    """The GM posts, and settles what takes no dice."""
