"""Setting the campaign's language."""

from journal.campaign.reading.languages import checked
from journal.campaign.writing.circumstances import Circumstances
from journal.campaign.writing.ledger import Ledger
from journal.replay.records import Language


def set_language(ledger: Ledger, how: Circumstances, language: str) -> None:
    ledger.note(Language(checked(language)), how)
