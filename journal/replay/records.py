"""The events that are the journal's own, and no game's facts.

Kinds, field names and defaults are the stored format: a field at its default is not written.
"""

from typing import Any, ClassVar, Literal

from attrs import field, frozen


@frozen
class Record:
    KIND: ClassVar[str]
    PERMANENT: ClassVar[bool] = False
    """Evidence and the like: it cannot be voided, and `undo` passes over it."""


@frozen
class Init(Record):
    KIND = "init"
    PERMANENT = True
    name: str
    rules: dict[str, Any]


@frozen
class Adoption(Record):
    KIND = "rules"
    rules: dict[str, Any]
    """The whole ruleset, not the file that changed it."""
    start: Literal["now", "dawn", "beginning"]


@frozen
class Void(Record):
    KIND = "void"


AMEND = "amend"
"""An amendment's payload and version are those of a fact of its target's kind."""


@frozen
class Told(Record):
    """A wound as the players were told it. The fold never applies it."""

    KIND = "told"
    cause: int
    who: int
    wound: int
    damage: int
    severity: str | None = None


@frozen
class Acceptance(Record):
    KIND = "accept"
    code: str
    values: dict[str, Any]
    seq: int | None = None
    post: str | None = None


@frozen
class Thread(Record):
    KIND = "thread"
    name: str
    day: int
    url: str | None = None
    closed: bool = False


@frozen
class Citation:
    ref: str
    """The post as the GM named it, without the roll's number."""
    post: str | None = None
    """Its key, where it had been imported by then."""
    version: int | None = None
    """The event that holds the saved version."""
    roll: int | None = None
    """The roll's place in that version, from 1."""


@frozen
class Meta:
    post: Citation | None = None
    texts: dict[str, str] = field(factory=dict)
    """The salted digest of each text, by its field."""
    thread: str | None = None
    undoes: int | None = None
    """The batch that an `undo` took back."""


RECORDS: tuple[type[Record], ...] = (Init, Adoption, Void, Told, Acceptance, Thread)
