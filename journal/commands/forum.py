"""The commands that take in forum posts, and that erase their text."""

import click

from journal.commands.actions import own
from journal.commands.app import App, command, option
from journal.reports import posts
from journal.reports.json import forum_data

_LAST_ROLLS = 100


@command(
    "inbox",
    "inbox",
    params=[
        option(
            "--limit",
            "N",
            f"Only the last N. On screen: {_LAST_ROLLS}.",
            type=click.IntRange(1, 2**31),
        )
    ],
)
def inbox(app: App, limit: int | None) -> None:
    """List the posted rolls that no event uses yet."""
    waiting = app.view.inbox(limit or (None if app.as_json else _LAST_ROLLS))
    app.show(lambda: posts.inbox(waiting), lambda: forum_data.inbox(waiting))


COMMANDS = [own("import"), own("paste"), inbox, own("redact")]
