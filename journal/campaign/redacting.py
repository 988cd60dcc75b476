"""Erasing people's text. The chain holds only its digest, and so still verifies."""

import itertools

import attrs

from journal.campaign.circumstances import Circumstances
from journal.campaign.ledger import Ledger
from journal.errors import Refusal
from journal.replay.journal import Journal
from journal.replay.records import Redaction
from rules.typed import event_number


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
    """A fact's reason is also on the findings accepted with it, and a ruling's on its void."""
    event, own = journal.event(seq), journal.texts([seq])
    bodies = {body for (_, field), body in own.items() if field != "body"}
    copies = [seq]
    for other in map(journal.reader.event, itertools.count(seq + 1)):
        if not other or other.batch != event.batch or other.kind in journal.system.verbs:
            break
        if not set(journal.texts([other.seq]).values()) <= bodies:
            break
        copies.append(other.seq)
    return copies
