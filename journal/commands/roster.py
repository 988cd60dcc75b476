"""`character import`: a roster from a spreadsheet."""

from typing import Any

import click

from journal import files
from journal.campaign.roster.vocabulary import vocabulary_of
from journal.commands.actions import CIRCUMSTANCES, arguments_of
from journal.commands.app import App, argument, command, option
from journal.reports import roster
from journal.reports.formats.document import Hint, Line, quoted
from journal.reports.wording.words import _


@command(
    "import",
    "character import --template roster.xlsx\n"
    "character import roster.xlsx --dry-run\n"
    "character import roster.xlsx",
    params=[
        argument("file", "[FILE]"),
        option("--template", "FILE", "Write a roster to fill in, as .xlsx or .csv."),
        option("--worksheet", "NAME", "Which one, where a workbook has several rosters."),
        *CIRCUMSTANCES,
    ],
)
def import_roster(app: App, file: str | None, template: str | None, **given: Any) -> None:
    """Add characters from a spreadsheet (.xlsx or CSV): sheets, gear, open wounds and care.

    It is recorded whole or not at all, and one undo takes it back. With --dry-run it shows each
    character as they would stand, and all that it would assume.
    """
    if template is not None and file is None and not given["dry_run"]:
        _write_template(app, template)
        return
    if file is None or template is not None:
        raise click.UsageError(_("Name a FILE to import, or give --template FILE on its own."))
    app.record("character-import", file=file, language=app.language, **arguments_of(given))


def _write_template(app: App, name: str) -> None:
    files.write_new(name, roster.template(app.view.read(vocabulary_of), name))
    preview = f"kronika character import {quoted(name)} --dry-run"
    app.show(
        lambda: [
            Line(_("Wrote the template {file}.", file=name)),
            Hint(_("Fill it in, then see what it would do:"), preview),
        ],
        lambda: {"file": name},
    )
