"""What a command settled by itself or left as it was, and must not pass over in silence."""

from typing import Any

from attrs import frozen

from journal.campaign.reading.dossiers import FiledRoll
from journal.replay.records import Thread


@frozen
class Choice:
    """More than one roll of a post fitted."""

    seq: int
    taken: FiledRoll
    others: tuple[FiledRoll, ...]


@frozen
class Placement:
    """A roll came from a post of an open thread."""

    seq: int
    thread: Thread
    day: int
    """Later than the thread's where the roll follows something that happened later."""


@frozen
class KeptKey:
    """A change of a voided adoption, which a later one carries on."""

    seq: int
    key: str
    value: Any
    by: int


@frozen
class Uncorrected:
    """A dispute about this event was upheld, and the event was left as it is."""

    seq: int


@frozen
class Hurried:
    """A fact has taken one of a cast past their thread's day."""

    seq: int
    name: str
    thread: str
    earlier: int
    day: int


@frozen
class Ahead(Hurried):
    """A fact lies past their own day, and leaves that as it is."""


@frozen
class PassedOver:
    """An undo has gone back past a command that cannot be undone."""

    seq: int


Notice = Choice | Placement | KeptKey | Uncorrected | Hurried | PassedOver
