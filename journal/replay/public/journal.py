"""The journal as the players may read it. What is secret is not in it, so no reading can tell."""

import functools
from collections.abc import Iterable
from typing import cast

import attrs
from attrs import frozen

from journal.errors import Refusal
from journal.replay import codec
from journal.replay.journal import Journal, Kind
from journal.replay.memory import Earlier
from journal.replay.public.posts import OpenVersion, OpenVersions, hides_more
from journal.replay.public.secrets import Known, Secrets, secrets_of
from journal.replay.records import Citation, Meta, Reading, SavedPost, Told, Void
from journal.store.envelope import NO_META, Event
from rules.facts import Fact
from rules.typed import loosely

_TOLD_TEXTS = ("reason", "claim", "body")


class Withheld(Refusal):
    """What was asked for is not the players' to see."""


@frozen
class _Secrecy:
    secrets: Secrets
    stamp: object
    """What was worked out for the players holds until something earlier is hidden or shown."""
    opened: dict[int, OpenVersion]
    """The versions of posts that have been read so far."""


def _secrecy(journal: Journal, earlier: Earlier[_Secrecy] | None) -> _Secrecy:
    secrets = secrets_of(journal)
    if earlier:
        was, gap = earlier.result, earlier.gap
        is_same = Known(gap.head, was.secrets).agrees_with(secrets)
        if is_same and was.secrets.threads <= secrets.threads and not hides_more(journal, gap):
            return _Secrecy(secrets, was.stamp, dict(was.opened))
    return _Secrecy(secrets, object(), {})


def _screen(event: Event) -> Event:
    if event.audience == "all":
        return event
    return attrs.evolve(
        event,
        kind=Void.KIND,
        payload=codec.encode(Void()),
        audience="all",
        recorded_by="",
        meta=NO_META,
    )


class PublicJournal(Journal):
    def __init__(self, whole: Journal, latest: Journal) -> None:
        """What is secret or private in `latest` is so in any earlier state of the journal."""
        from journal.store.screened import ScreenedReader  # SQLAlchemy is slow to import

        self._whole, self._latest = whole, latest
        known = latest.carried(_secrecy)
        self.secrets, self.secrecy, self._opened = known.secrets, known.stamp, known.opened
        reader = ScreenedReader(whole.reader, self.secrets.seqs, _screen)
        super().__init__(reader, whole.memory, trusts_checkpoints=whole.trusts_checkpoints)

    @property
    def whole(self) -> Journal:
        return self._whole

    def at(self, head: int) -> "PublicJournal":
        return PublicJournal(self.whole.at(head), self._latest)

    def event(self, seq: int) -> Event:
        if seq in self.secrets.seqs:
            raise Withheld("This event is the GM's secret.")
        return super().event(seq)

    @functools.cached_property
    def _versions(self) -> OpenVersions:
        return OpenVersions(self._latest, self._opened)

    def fact(self, event: Event, amendment: Event | None = None) -> Fact:
        told: Fact = self.secrets.as_told(event.seq, super().fact(event, amendment))
        return told

    def record(self, kind: type[Kind], event: Event) -> Kind:
        record = super().record(kind, event)
        if isinstance(record, SavedPost):
            return cast(Kind, self._versions[event.seq].saved(record))
        if isinstance(record, Reading):
            return cast(Kind, self._reading(record))
        return cast(Kind, self.secrets.as_told(event.seq, record)) if kind is Told else record

    def meta(self, event: Event) -> Meta:
        meta = super().meta(event)
        return attrs.evolve(
            meta,
            post=meta.post and self._citation(meta.post),
            texts={field: digest for field, digest in meta.texts.items() if field in _TOLD_TEXTS},
            thread=meta.thread if loosely(meta.thread or "") in self.secrets.threads else None,
        )

    def _place(self, source: int, place: int) -> int | None:
        """The GM's readings hold no private roll, so places in them stay."""
        version = self._versions.get(source)
        return version.places.get(place) if version else place

    def _reading(self, reading: Reading) -> Reading:
        aside = tuple((s, new) for s, place in reading.aside if (new := self._place(s, place)))
        rolls = tuple(filter(None, map(self._versions[reading.version].moved, reading.rolls)))
        return attrs.evolve(reading, aside=aside, rolls=rolls, lines=())

    def _citation(self, cited: Citation) -> Citation:
        if cited.version is None:
            return cited
        return attrs.evolve(
            cited,
            roll=self._place(cited.version, cited.roll or 0),
            others=tuple(filter(None, (self._place(cited.version, n) for n in cited.others))),
            found=cited.found and self._versions[cited.version].moved(cited.found),
        )

    def texts(self, seqs: Iterable[int]) -> dict[tuple[int, str], str]:
        shown = (e.seq for e in self.reader.events(seqs) if e.meta != NO_META)
        return {
            (seq, field): self._versions[seq].body(text) if field == "body" else text
            for (seq, field), text in super().texts(shown).items()
            if field in _TOLD_TEXTS
        }
