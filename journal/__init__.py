"""Krónika: an append-only journal for play-by-post role-playing games.

The public API is `__all__` and nothing else.
"""

from typing import TYPE_CHECKING, Any

from journal.errors import Refusal

if TYPE_CHECKING:
    from journal.campaign import Campaign, NeedsConsent, Objection

__all__ = ["Campaign", "NeedsConsent", "Objection", "Refusal"]


def __getattr__(name: str) -> Any:
    # Loaded on demand, so that `kronika --help` stays quick.
    if name not in __all__:
        raise AttributeError(name)
    from journal import campaign

    return getattr(campaign, name)
