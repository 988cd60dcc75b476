"""The commands that take in forum posts, and that erase their text."""

import glob
import sys
from pathlib import Path
from typing import Any

import click

from journal.campaign.posts.importing import LARGEST_PASTE
from journal.commands.actions import Action, Recording, arguments_of, circumstances, show_receipt
from journal.commands.app import App, argument, command, flag, option
from journal.commands.recording import read_text
from journal.reports import posts
from journal.reports.formats.document import Line
from journal.reports.json import forum_data
from journal.reports.wording.words import _

_LAST_ROLLS = 100

_READING = [
    option(
        "--dice-account",
        "NAME",
        "The account that posts the forum's own dice. It is remembered.",
        "dice_accounts",
        multiple=True,
    ),
    option(
        "--timezone", "ZONE", "The forum's time zone, such as Europe/Budapest. It is remembered."
    ),
    option("--forum", "FILE", "Your forum's theme and dice, in a small file. It is remembered."),
    *circumstances("by", "secret", "dry_run"),
]


def _expanded(name: str) -> list[str]:
    """Windows leaves a * for the program to expand."""
    if "*" not in name or Path(name).exists():
        return [name]
    return sorted(glob.glob(name)) or [name]  # noqa: PTH207


@command(
    "import",
    'import thread.html --dice-account "Game Master"',
    params=[
        argument("threads", "[FILE...]"),
        option("--saved-at", "TIME", "When the pages were saved. Default: each file's own date."),
        *_READING,
    ],
)
def import_threads(app: App, threads: tuple[str, ...], **given: Any) -> None:
    """Keep the posts and rolls of saved threads, from files or folders."""
    found = [each for name in threads for each in _expanded(name)]
    show_receipt(
        app,
        app.campaign.record("import", threads=found, language=app.language, **arguments_of(given)),
    )


@command(
    "paste",
    "paste --post 1204 --author gyozo77 < post.txt",
    params=[
        option("--post", "REF", "The post's id or address.", required=True),
        option("--author", "NAME", "Who wrote it.", required=True),
        option("--at", "TIME", "When it was posted."),
        flag("--edited", "The forum marks it as edited."),
        option("--thread", "NAME", "The thread that it belongs to."),
        flag("--force", "Correct the author or the thread of a post that is saved already."),
        *circumstances("reason"),
        *_READING,
    ],
)
def paste(app: App, **given: Any) -> None:
    """Keep one post's text, from any forum. Pasting it again keeps both versions."""
    campaign = app.campaign
    if sys.stdin.isatty():
        keys = "Ctrl+Z, Enter" if sys.platform == "win32" else "Ctrl+D"
        app.warn([Line(_("Paste the post. Then, on a new line, press: {keys}", keys=keys))])
    text = read_text(app, "-", LARGEST_PASTE)
    show_receipt(app, campaign.record("paste", text=text, **arguments_of(given)))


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


_REDACT = Action(
    "redact",
    "Erase for good the text of an event's notes, or of a post. Its dice stay.",
    'redact --post 1204 --reason "at the author\'s request"',
    [argument("seq", "[SEQ]"), option("--reason", "TEXT", "Why, for the record.", required=True)],
)

COMMANDS = [import_threads, paste, inbox, Recording(_REDACT)]
