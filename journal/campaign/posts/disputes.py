"""Opening a dispute, and ruling on it."""

from collections.abc import Sequence
from typing import Literal

import attrs

from journal.campaign.reading.cases import case_of, docket_of
from journal.campaign.writing import amending, corrections
from journal.campaign.writing.circumstances import Circumstances, prose
from journal.campaign.writing.ledger import Ledger
from journal.campaign.writing.notices import Uncorrected
from journal.errors import Refusal
from journal.replay.journal import Journal
from journal.replay.records import Dispute, Ruling
from rules.typed import choose, event_number, label, spellings

_VERDICTS = spellings(upheld="helytadva jogos fondée acceptée", rejected="elutasítva rejetée")


def open_dispute(
    ledger: Ledger, how: Circumstances, seq: int | str, claimant: str, claim: str
) -> None:
    event = ledger.journal.subject(event_number(seq))
    text = prose(claim)
    if text is None:
        raise Refusal('Say what is claimed: --claim "..."')
    own = attrs.evolve(how, secret=how.secret or event.audience == "gm")
    ledger.note(Dispute(event.seq, label(claimant)), own, texts={"claim": text})


def resolve(
    ledger: Ledger,
    how: Circumstances,
    id: int | str,
    verdict: str,
    void: bool = False,
    dice: str | Sequence[int] | None = None,
) -> None:
    how.need_reason()
    docket = docket_of(ledger.journal, id)
    number, seq = docket.entry.event.seq, docket.dispute.seq
    if docket.ruling is not None:
        raise Refusal(
            "Dispute #{seq} is settled already. To open it again: kronika void {ruling}",
            seq=number,
            ruling=docket.ruling.event.seq,
        )
    if void and dice is not None:
        raise Refusal(
            "An event cannot be both voided and amended. Give only one of --void and --dice."
        )
    is_upheld = choose(verdict, ("upheld", "rejected"), _VERDICTS) == "upheld"
    if not is_upheld and (void or dice is not None):
        raise Refusal(
            "A rejected dispute leaves its event as it is. "
            "Leave out --void and --dice, or uphold the dispute."
        )
    word: Literal["upheld", "rejected"] = "upheld" if is_upheld else "rejected"
    own = attrs.evolve(how, secret=how.secret or docket.entry.event.audience == "gm")
    ledger.note(Ruling(number, word), own)
    if void:
        corrections.void(ledger, attrs.evolve(how, post=None), seq)
    elif dice is not None:
        amending.amend(ledger, attrs.evolve(how, post=None), seq, dice=dice)
    elif is_upheld and not _is_corrected(ledger.journal, seq, since=number):
        ledger.notices.append(Uncorrected(seq))
    ledger.result = case_of(ledger.journal, number)


def _is_corrected(journal: Journal, seq: int, since: int) -> bool:
    made = journal.corrections([seq])
    return seq in made.struck or (seq in made.amended and made.amended[seq].seq > since)
