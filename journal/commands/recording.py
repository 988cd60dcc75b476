"""The commands that record what happens, one at a time or from a play file."""

import array
import bisect
import sys
from typing import Any

import click

from journal import files, progress
from journal.campaign import Campaign, NeedsConsent
from journal.campaign.writing.receipt import Receipt
from journal.commands import auditing, correcting, plays, rulebook
from journal.commands.actions import CIRCUMSTANCES, Action, arguments_of, grouped, show_receipt
from journal.commands.app import App, argument, command, option
from journal.commands.facts import all_facts
from journal.commands.roster import import_roster
from journal.errors import Refusal
from journal.reports import overview
from journal.reports.formats.document import Line
from journal.reports.json import data
from journal.reports.wording.words import _

LARGEST_PLAY = 50 * files.MEGABYTE

_CALENDAR = [
    Action(
        "advance",
        "Let days pass. With --thread, that thread moves on, and takes today along if it must.",
        "advance 3\nadvance 2 --thread harbour",
        [argument("days", "[DAYS]")],
    ),
    Action(
        "thread-set",
        "Say which game day a forum thread has reached.",
        "thread set harbour --day 1",
        [
            argument("name", "NAME"),
            option("--day", "N", "The day that it has reached. Default: today.", type=int),
            option("--url", "ADDRESS", "Its address on the forum."),
        ],
    ),
    Action("thread-close", "Close a thread.", "thread close harbour", [argument("name", "NAME")]),
]
_GROUPS = {
    "character": "Add, change or import characters.",
    "fight": "Start, join, leave or end a fight.",
    "thread": "Forum threads, each at its own game day.",
}


@command("list", "thread list")
def list_threads(app: App) -> None:
    """List the threads and their days."""
    state = app.view.status()
    table = overview.threads(list(state.threads), state.today)
    app.show(
        lambda: table or [Line(_("There are no threads yet."))],
        lambda: {"day": state.today, "threads": data.threads(state.threads)},
    )


@command("run", "run week-12.play", params=[click.Argument(["file"]), *CIRCUMSTANCES])
def run(app: App, file: str, **given: Any) -> None:
    """Record a play file, whole or not at all.

    Each line is a command that records, less the word `kronika`. A FILE of - is standard input.
    The options hold for every line that does not give its own.
    """
    campaign = app.campaign  # first, since its language decides between code pages
    text = read_text(app, file, LARGEST_PLAY)
    stated = arguments_of(given)
    show_receipt(app, app.asking(lambda **answer: play(campaign, text, **stated | answer)))


def read_text(app: App, file: str, limit: int) -> str:
    is_piped = file == "-"
    name = _("standard input") if is_piped else file
    raw = (
        files.read_stream(sys.stdin.buffer, limit, name)
        if is_piped
        else files.read_bytes(file, limit)
    )
    text = files.decode(raw, name, app.language)
    if text.guessed:
        doubt = _(
            "{file} fits more than one code page, and was read as {page}. If accents look wrong, "
            "undo, and give --lang hu or --lang fr.",
            file=name,
            page=text.guessed,
        )
        app.warn([Line(doubt, "warn")])
    return text.text


def play(campaign: Campaign, text: str, **circumstances: Any) -> Receipt:
    commands = {
        each.name or "": each
        for each in (*COMMANDS, *correcting.COMMANDS, *rulebook.COMMANDS, *auditing.COMMANDS)
    }
    lines = text.split("\n")
    numbers, seqs = array.array("q"), array.array("q")
    try:
        with campaign.command(**circumstances) as recording:
            for number, line in enumerate(lines, 1):
                try:
                    if parsed := plays.parse(commands, line):
                        seqs.append(recording.record(parsed[0], **parsed[1]))
                        numbers.append(number)
                except Refusal as refusal:
                    raise _at_line(number, refusal) from None
                if not number % 1000:
                    progress.report(number, len(lines))
    except NeedsConsent as asking:
        deaths = [p.fate.seq for p in asking.question.perils if p.fate.dies and not p.recorded]
        if not deaths:
            raise
        raise _at_line(numbers[bisect.bisect_left(seqs, min(deaths))], asking) from None
    return recording.receipt


def _at_line(number: int, cause: Refusal) -> Refusal:
    return Refusal("The play file stops at line {line}: {cause}", line=number, cause=cause)


_commands = grouped([_CALENDAR[0], *all_facts(), *_CALENDAR[1:]], _GROUPS)
_threads = _commands["thread"]
assert isinstance(_threads, click.Group)
_threads.add_command(list_threads)
_characters = _commands["character"]
assert isinstance(_characters, click.Group)
_characters.add_command(import_roster)

COMMANDS = [*_commands.values(), run]
