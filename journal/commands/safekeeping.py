"""The commands that prove a journal, and that keep it safe."""

import sys

from journal.campaign import Campaign
from journal.commands.app import App, argument, command, flag, option
from journal.reports import proof
from journal.reports.formats.document import Line, Verbatim
from journal.reports.wording.words import _


@command("seal", "seal")
def seal(app: App) -> None:
    """Print a line to post on the forum, which pins the journal as it is now."""
    text = app.campaign.seal()
    app.show(lambda: [Verbatim(text)], lambda: {"seal": text})


@command(
    "verify",
    "verify",
    params=[
        option(
            "--seal",
            "TEXT",
            "Also hold it against a seal. Give it again for more.",
            "seals",
            multiple=True,
        )
    ],
)
def verify(app: App, seals: tuple[str, ...]) -> None:
    """Check that no event was changed, and name the first that was."""
    verdict = app.campaign.verify(*seals)
    app.show(lambda: proof.verdict(verdict), lambda: proof.answer(verdict))
    if verdict.fault is not None:
        sys.exit(1)


@command(
    "export",
    "export salt-road.jsonl",
    params=[argument("file", "FILE"), flag("--yes", "Answer yes where it would ask first.")],
)
def export(app: App, file: str, yes: bool | None) -> None:
    """Write the whole campaign to one text file, secrets included."""

    def attempt(yes: bool = bool(yes), expect: int | None = None) -> str:
        # The answer is about the file, so it holds though the journal has moved on.
        return app.campaign.export(file, yes=yes)

    text = app.asking(attempt)
    done = Line(
        _("Wrote {file}. It holds your secrets and notes too. Its seal:", file=file), "good"
    )
    app.show(lambda: [done, Verbatim(text)], lambda: {"file": file, "seal": text})


@command("restore", "restore salt-road.jsonl", params=[argument("file", "FILE")])
def restore(app: App, file: str) -> None:
    """Check an export, and add its campaign to the journal. It never overwrites one."""
    app.name = Campaign.restore(app.db, file).name
    campaign = app.campaign  # so that the answer is in its language
    state = campaign.status()
    values = {"name": campaign.name, "db": campaign.location, "count": state.seq, "day": state.day}
    done = Line(
        _("Restored {name} into {db}. Events: {count}. Today is day {day}.", **values), "good"
    )
    app.show(lambda: [done], lambda: {"name": campaign.name, "events": state.seq, "day": state.day})


COMMANDS = [seal, verify, export, restore]
