"""The one Python API. Commands, the web desk and users' scripts all go through it."""

from journal.campaign.campaign import Campaign
from journal.campaign.refusals import NeedsConsent, Objection

__all__ = ["Campaign", "NeedsConsent", "Objection"]
