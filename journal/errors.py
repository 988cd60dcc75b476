"""The one error that the journal raises on purpose."""


class Refusal(Exception):
    """Something could not be done, and nothing was recorded.

    The English template is also its key for translation. A value may be another refusal.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values


class NoCampaign(Refusal):
    """The database is not there, or is empty."""
