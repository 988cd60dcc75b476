"""Setting the campaign's language."""

from journal.campaign.reading.languages import LANGUAGES, NAMES, checked
from journal.campaign.writing.circumstances import Circumstances
from journal.campaign.writing.ledger import Ledger
from journal.replay.records import Language
from rules.actions import Action
from rules.parameters import Choice


def set_language(ledger: Ledger, how: Circumstances, language: str) -> None:
    ledger.note(Language(checked(language)), how)


ACTIONS = [
    Action(
        "language",
        set_language,
        "Change the language",
        "Set the language of this campaign's reports.",
        "language hu",
        [
            Choice(
                "language",
                "Language",
                "en|hu|fr|system",
                table="language",
                among=(*LANGUAGES, "system"),
                words=NAMES,
            )
        ],
    )
]
