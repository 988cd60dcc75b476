"""An event as it is stored, and the hash that chains it to the one before. See docs/format.md."""

import datetime
import hashlib
import operator
from collections.abc import Iterable

import attrs
from attrs import frozen

HASH_FORMAT = "kronika-1"
NO_META = "{}"


@frozen
class Event:
    seq: int
    batch: int
    """The first seq of its command."""
    kind: str
    version: int
    day: int
    """Its day in the story. A void or an amendment has its target's."""
    after: int | None
    target: int | None
    audience: str
    recorded_by: str
    recorded_at: str
    meta: str
    payload: str
    hash: str

    @property
    def fields(self) -> tuple[int | str | None, ...]:
        """All that the hash covers, in order."""
        values: tuple[int | str | None, ...] = _hashed(self)
        return values


FIELDS = tuple(attrs.fields_dict(Event))[:-1]
_hashed = operator.attrgetter(*FIELDS)


@frozen
class Text:
    """What a person wrote. It lies beside the chain, so that it can be erased."""

    seq: int
    field: str
    salt: str
    body: str

    @property
    def digest(self) -> str:
        return hashlib.sha256((self.salt + self.body).encode()).hexdigest()


def timestamp(moment: datetime.datetime) -> str:
    """UTC text of one width, so that times sort as text."""
    return moment.astimezone(datetime.UTC).isoformat(timespec="microseconds")


def chain_hash(campaign: str, fields: Iterable[int | str | None], previous: str) -> str:
    parts = []
    for value in (HASH_FORMAT, campaign, *fields, previous):
        if value is None:
            parts.append(b"-")
        else:
            data = str(value).encode()
            parts.append(b"%d:%b" % (len(data), data))
    return hashlib.sha256(b"".join(parts)).hexdigest()


def checkpoint_hash(campaign: str, engine: str, day: int, state: str, last: str) -> str:
    """Ties a checkpoint's columns to each other, and to the hash of the last event it knew."""
    return chain_hash(campaign, (engine, day, state), last)
