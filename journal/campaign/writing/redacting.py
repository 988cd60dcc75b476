"""Erasing people's text. The chain holds only its digest, and so still verifies."""

import attrs

from journal.campaign.writing.circumstances import GROUNDS, POST, Circumstances
from journal.campaign.writing.ledger import Ledger
from journal.errors import Advice, Refusal, see
from journal.replay.journal import Journal
from journal.replay.records import Redaction
from journal.store.envelope import Text
from rules.actions import Action
from rules.parameters import Event


def redact(ledger: Ledger, how: Circumstances, seq: int | None = None) -> None:
    if (seq is None) == (how.post is None):
        raise Refusal("Name either an event's number, or a post.", Advice("A post takes --post."))
    if how.post is not None:
        seqs = [event.seq for event, _ in ledger.evidence_on(how.post).need(how.post).versions]
    else:
        seqs = [seq or 0]
    erased = {text for each in seqs for text in _with_copies(ledger.journal, each)}
    if not erased:
        raise Refusal("There is no text there to erase.", see("log"))
    ledger.writer.erase(erased)
    ledger.erased += (text.body for text in sorted(erased, key=lambda text: (text.seq, text.field)))
    written = sorted({text.seq for text in erased})
    ledger.note(Redaction(tuple(written)), attrs.evolve(how, post=None))


def _with_copies(journal: Journal, seq: int) -> list[Text]:
    """A command puts its note or reason on many events. Two posts that read alike are no copies."""
    texts = journal.reader.texts_of_command(journal.event(seq).batch)
    typed = {text.body for text in texts if text.seq == seq and text.field != "body"}
    return [t for t in texts if t.seq == seq or (t.body in typed and t.field != "body")]


ACTIONS = [
    Action(
        "redact",
        redact,
        "Erase the text",
        "Erase for good the text of an event's notes, or of a post. Its dice stay.",
        'redact --post 1204 --reason "at the author\'s request"',
        [Event("seq", "Event", "[SEQ]")],
        shared=[POST, GROUNDS],
        previews=True,
        is_alone=True,
    )
]
