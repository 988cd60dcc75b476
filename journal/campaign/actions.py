"""The journal's own actions. Each is declared beside its work, and a game brings the rest."""

from journal.campaign.posts import disputes, importing, mending, syncing, transcribing
from journal.campaign.roster import importing as roster
from journal.campaign.writing import (
    accepting,
    adopting,
    advancing,
    amending,
    calendars,
    casts,
    corrections,
    languages,
    redacting,
    threads,
)

_MODULES = (
    advancing,
    threads,
    casts,
    calendars,
    corrections,
    amending,
    accepting,
    adopting,
    languages,
    importing,
    syncing,
    mending,
    transcribing,
    redacting,
    disputes,
    roster,
)
OWN = {each.name: each for module in _MODULES for each in module.ACTIONS}
