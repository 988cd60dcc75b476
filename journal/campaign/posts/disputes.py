"""Opening a dispute, and ruling on it."""

from collections.abc import Sequence
from typing import Literal

import attrs

from journal.campaign.reading.cases import case_of, docket_of
from journal.campaign.writing import amending, corrections
from journal.campaign.writing.circumstances import SEQ, Circumstances
from journal.campaign.writing.ledger import Ledger
from journal.campaign.writing.notices import Uncorrected
from journal.errors import Advice, Refusal
from journal.replay.journal import Journal
from journal.replay.records import Dispute, Ruling
from rules.actions import Action
from rules.parameters import Choice, Event, Flag, Label, Parameter, Prose
from rules.typed import spellings

_VERDICTS = spellings(
    upheld="helytadva helyt-adva jogos retenue fondée acceptée", rejected="elutasítva rejetée"
)


def open_dispute(
    ledger: Ledger, how: Circumstances, seq: int, claimant: str, claim: str | None
) -> None:
    event = ledger.journal.subject(seq)
    if claim is None:
        raise Refusal('Say what is claimed: --claim "..."')
    own = attrs.evolve(how, secret=how.secret or event.audience == "gm")
    ledger.note(Dispute(event.seq, claimant), own, texts={"claim": claim})


def resolve(
    ledger: Ledger,
    how: Circumstances,
    id: int,
    verdict: Literal["upheld", "rejected"],
    void: bool = False,
    dice: str | Sequence[int] | None = None,
) -> None:
    docket = docket_of(ledger.journal, id)
    number, seq = docket.entry.event.seq, docket.dispute.seq
    if docket.ruling is not None:
        raise Refusal(
            "Dispute #{seq} is settled already.",
            Advice("To open it again:", "void", seq=docket.ruling.event.seq),
            seq=number,
        )
    if void and dice is not None:
        raise Refusal(
            "An event cannot be both voided and amended.",
            Advice("Give only one of --void and --dice."),
        )
    is_upheld = verdict == "upheld"
    if not is_upheld and (void or dice is not None):
        raise Refusal(
            "A rejected dispute leaves its event as it is.",
            Advice("Leave out --void and --dice, or uphold the dispute."),
        )
    own = attrs.evolve(how, secret=how.secret or docket.entry.event.audience == "gm")
    ledger.note(Ruling(number, verdict), own)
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


ACTIONS = [
    Action(
        "dispute-open",
        open_dispute,
        "Open a dispute",
        "Record that someone disputes an event. The dispute's own number is its ID.",
        'dispute open 12 --from reka --claim "I rolled a 9, not a 6"',
        [
            SEQ,
            Label("claimant", "From", "--from NAME", "Who disputes it.", needed=True),
            Prose("claim", "Claim", "--claim TEXT", "What they say.", needed=True),
        ],
    ),
    Action(
        "dispute-resolve",
        resolve,
        "Give the ruling",
        "Rule on a dispute, and correct the event in the same step.",
        'dispute resolve 31 upheld --dice 9,3,7 --reason "the post shows a 9"',
        [
            Event("id", "Dispute", "ID"),
            Choice(
                "verdict",
                "The claim is",
                "upheld|rejected",
                table="verdict",
                among=("upheld", "rejected"),
                words=_VERDICTS,
            ),
            Parameter("dice", "Correct the dice to", "--dice FACES", "Amend its dice."),
            Flag("void", "Void the event", "--void", "Void the event."),
        ],
        shared=[
            Prose(
                "reason",
                "Reason",
                "--reason TEXT",
                "The grounds, which the ruling prints.",
                needed=True,
                hint="Players may see it.",
            )
        ],
        is_report=True,
    ),
]
