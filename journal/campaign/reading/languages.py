"""The campaign's language."""

from journal.replay.journal import Journal
from journal.replay.records import Language
from rules.typed import choose, spellings

LANGUAGES = ("en", "hu", "fr")
NAMES = spellings(
    en="english angol anglais", hu="magyar hungarian hongrois", fr="français french francia"
)


def checked(language: str | None) -> str | None:
    chosen = choose(language or "system", (*LANGUAGES, "system"), NAMES)
    return chosen if chosen in LANGUAGES else None


def language_of(journal: Journal) -> str | None:
    changes = journal.live(Language)
    return changes[-1][1].language if changes else journal.init.language
