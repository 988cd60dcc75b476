"""Checking the hash chain, and seals that hold it to what was once posted. See docs/format.md."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal

import msgspec
from attrs import frozen

from journal.errors import Refusal
from journal.replay import codec
from journal.replay.records import Meta, Redaction
from journal.store.envelope import NO_META, Event, Text, chain_hash

if TYPE_CHECKING:
    from journal.store.reader import Reader

Link = tuple[Event, Sequence[Text]]
Fault = Literal["missing", "altered", "text", "cut", "rewritten", "unreadable", "checkpoint"]


@frozen
class Seal:
    events: int
    hash: str

    def __str__(self) -> str:
        return f"kronika:{self.events}:{self.hash}"

    @classmethod
    def read(cls, text: str) -> "Seal":
        """Forums break long words, so spaces inside it are passed over."""
        joined = re.sub(r"[\s\u200b\xad]", "", text.lower())
        found = re.search(r"kronika:([1-9][0-9]{0,9}):([0-9a-f]{64})", joined)
        if found is None:
            raise Refusal("That is no seal. Copy the whole line, which starts with “kronika:”.")
        return cls(int(found[1]), found[2])


@frozen
class Verdict:
    events: int
    head: str
    fault: Fault | None = None
    seq: int | None = None
    """The first bad event. For `rewritten`, the last that it can be. None for `checkpoint`."""
    seals: int = 0
    """How many seals were held against it."""

    @property
    def seal(self) -> Seal:
        return Seal(self.events, self.head)


def links(reader: "Reader") -> Iterator[Link]:
    for page in reader.scan():
        texts = defaultdict(list)
        for text in reader.texts_between(page[0].seq, page[-1].seq):
            texts[text.seq].append(text)
        yield from ((event, texts.get(event.seq, ())) for event in page)


def verify(campaign: str, chain: Iterable[Link], seals: Sequence[Seal] = ()) -> Verdict:
    count, head = 0, ""
    faults: list[tuple[int, Fault]] = []
    unexplained: set[int] = set()
    sealed = {seal.events for seal in seals}
    for event, texts in chain:
        count += 1
        if not faults:
            if event.seq != count:
                faults.append((count, "missing"))
            elif event.hash != chain_hash(campaign, event.fields, head):
                faults.append((count, "altered"))
            elif (texts or event.meta != NO_META) and not _texts_fit(event, texts, unexplained):
                faults.append((count, "text"))
            elif count in sealed and any(s.events == count and s.hash != event.hash for s in seals):
                faults.append((count, "rewritten"))
        if event.kind == Redaction.KIND:
            unexplained -= _erased_by(event)
        head = event.hash
    faults += [(seq, "text") for seq in unexplained]
    if count < max(sealed, default=1):
        faults.append((count + 1, "cut"))
    seq, fault = min(faults) if faults else (None, None)
    return Verdict(count, head, fault, seq, len(seals))


def _texts_fit(event: Event, texts: Sequence[Text], unexplained: set[int]) -> bool:
    """A text that is gone must be accounted for by a later redaction."""
    try:
        digests = codec.decode(Meta, event.seq, event.meta).texts
    except Refusal:
        return False
    if len(texts) < len(digests):
        unexplained.add(event.seq)
    return all(digests.get(text.field) == text.digest for text in texts)


def _erased_by(event: Event) -> set[int]:
    try:
        return set(codec.decoder(Redaction)(event.payload).seqs)
    except (msgspec.DecodeError, TypeError):
        return set()


def require_sound(verdict: Verdict, place: str) -> Seal:
    if verdict.fault is not None:
        raise Refusal(
            "{file} fails its check at event #{seq}: it is damaged, cut short or altered. "
            "Use a backup or another export.",
            file=place,
            seq=verdict.seq,
        )
    return verdict.seal
