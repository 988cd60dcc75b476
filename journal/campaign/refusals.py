"""The refusals that carry more than a sentence."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from journal.campaign.names import Names
from journal.errors import Advice, Refusal
from journal.replay.compare import Fate
from rules.findings import Finding


class Objection(Refusal):
    """The fact breaks a rule. Recording it with `force` and a `reason` lets it stand."""

    def __init__(self, findings: Sequence[Finding], names: Names) -> None:
        codes = ", ".join(dict.fromkeys(finding.code for finding in findings))
        super().__init__("The rules object ({codes}), so nothing was recorded.", codes=codes)
        self.findings = tuple(findings)
        self.names = names


class Stale(Refusal):
    """Someone has recorded something since the caller last looked."""

    def __init__(self) -> None:
        super().__init__(
            "The journal has moved on meanwhile, and nothing was recorded. "
            "Look at what is new, then try again."
        )


@frozen
class Peril:
    fate: Fate
    kind: str
    """The kind of the event at which they die."""
    recorded: bool
    """Whether that event is in the journal already."""
    wounded_now: bool
    """Whether this command also wounds them, so that care recorded before it comes too soon."""
    care: str | None
    """A kind of care that the rules know."""
    is_leaving: bool
    """Whether this command takes them out of a thread."""
    home: str | None = None
    """The thread of their own in which care would come in time."""
    behind: str | None = None
    """A thread that wounded them and has not played the deadly dawn. They are not in its cast."""


Loss = Literal["campaign", "events", "unknown"]
"""What a file holds that a new export lacks."""


@frozen
class Overwrite:
    file: str
    loss: Loss


@frozen
class Question:
    perils: tuple[Peril, ...] = ()
    keys: tuple[str, ...] = ()
    """Ruleset keys that would change although the file does not name them."""
    other_gm: str | None = None
    """Who recorded the command that would be undone."""
    overwrite: Overwrite | None = None


class NeedsConsent(Refusal):
    """The command must be asked about first. Recording it again with `yes` answers."""

    def __init__(self, question: Question, names: Names | None, head: int) -> None:
        """A question about a file has no names."""
        if question.overwrite:
            super().__init__(
                "{file} is left as it is, since this export does not continue it.",
                Advice("Choose another name, or replace it with --yes."),
                file=question.overwrite.file,
            )
        else:
            super().__init__(
                "Nothing was recorded.", Advice("To go ahead, repeat the command with --yes.")
            )
        self.question = question
        self.names = names
        self.head = head
