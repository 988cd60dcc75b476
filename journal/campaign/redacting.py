"""Erasing people's text. The chain holds only its digest, and so still verifies."""

import attrs

from journal.campaign.circumstances import Circumstances, event_number
from journal.campaign.ledger import Ledger
from journal.errors import Refusal
from journal.replay.journal import Journal
from journal.replay.records import Redaction


def redact(ledger: Ledger, how: Circumstances, seq: int | str | None = None) -> None:
    how.need_reason()
    if (seq is None) == (how.post is None):
        raise Refusal("Name either an event's number, or a post with --post.")
    if how.post is not None:
        seqs = [event.seq for event, _ in ledger.evidence.need(how.post).versions]
    else:
        seqs = _with_copies(ledger.journal, event_number(seq))
    written = sorted({number for number, _ in ledger.journal.texts(seqs)})
    if not written:
        raise Refusal("There is no text there to erase. See: kronika log")
    ledger.writer.erase(written)
    ledger.note(Redaction(tuple(written)), attrs.evolve(how, post=None))


def _with_copies(journal: Journal, seq: int) -> list[int]:
    """A command puts its note and its reason on each event that it records."""
    first = journal.event(seq).batch
    bodies = set(journal.texts([seq]).values())
    last = journal.reader.batch_end(first)
    return [text.seq for text in journal.reader.texts_between(first, last) if text.body in bodies]
