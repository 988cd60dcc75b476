"""`character import`: a roster from a spreadsheet."""

from typing import Any

import click

from journal import files
from journal.campaign.actions import OWN
from journal.campaign.roster.vocabulary import vocabulary_of
from journal.commands.actions import Recording
from journal.commands.app import App, option
from journal.reports import roster
from journal.reports.formats.document import Hint, Line, quoted
from journal.reports.wording.words import _


class RosterImport(Recording):
    def __init__(self) -> None:
        super().__init__(OWN["character-import"])
        self.params.insert(
            1, option("--template", "FILE", "Write a roster to fill in, as .xlsx or .csv.")
        )

    def record(self, app: App, /, template: str | None = None, **given: Any) -> None:
        if (template is None) == (given["file"] is None) or (template and given["dry_run"]):
            raise click.UsageError(_("Name a FILE to import, or give --template FILE on its own."))
        if template is None:
            super().record(app, **given)
        else:
            _write_template(app, template)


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
