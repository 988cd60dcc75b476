"""The command that proposes a thread's play."""

import hashlib
import os
import sys
from pathlib import Path
from typing import Any

from journal import files
from journal.campaign.posts.transcribing import FIRST, LAST, PINS
from journal.campaign.writing.circumstances import BY, FORCE, REASON, YES
from journal.commands.actions import clicked, own, stated
from journal.commands.app import App, command, flag, option
from journal.errors import Advice, Refusal
from journal.reports.formats import terminal
from journal.reports.formats.document import Hint, Line, quoted
from journal.reports.wording.voice import Voice
from journal.reports.wording.words import _

_LARGEST_DRAFT = 20 * files.MEGABYTE


def _stamp(text: bytes) -> bytes:
    return b"# kronika draft " + hashlib.sha256(text).hexdigest()[:12].encode() + b"\n"


def _save(path: Path, text: str) -> None:
    """An earlier draft is replaced only while nobody has edited it."""
    data = text.encode()
    if path.is_file() and os.access(path, os.R_OK) and path.stat().st_size < _LARGEST_DRAFT:
        old = path.read_bytes()
        cut = len(_stamp(b""))
        if not old or old[-cut:] == _stamp(old[:-cut]):
            with files.writing(path) as file:
                file.write(data + _stamp(data))
            return
    files.write_new(path, data + _stamp(data))


@command(
    "draft",
    "draft --thread harbour --out harbour.play\ndraft --thread harbour --record",
    report=True,
    params=[
        option("--thread", "NAME", "Only this thread."),
        *clicked([FIRST, LAST, PINS]),
        option("--out", "FILE", "Write the play file there."),
        flag("--unhurt", "Start everyone whole, to check a thread that was played earlier."),
        flag("--record", "Record the draft as it stands, as one command."),
        *clicked([BY, FORCE, REASON, YES]),
    ],
)
def draft(app: App, out: str | None, unhurt: bool, record: bool, **given: Any) -> None:
    """Propose the play file for the saved posts that are not in the journal yet.

    It records nothing. With --format it tells the players what the posts get wrong.
    """
    from journal.reports import drafts  # slow to import

    if record and (out or unhurt):
        raise Refusal(
            "--record goes on from the journal, and writes no file.",
            Advice("Leave out --out and --unhurt."),
        )
    if record:
        app.record("draft", **stated(given))
        return
    chosen = {name: given[name] for name in ("thread", "first", "last", "pins")}
    found = app.campaign.draft(**chosen, unhurt=bool(unhurt))
    voice = Voice(found.names)
    text = terminal.printable(drafts.play_file(voice, found))
    document = drafts.check(voice, found, for_players=app.audience == "players")
    if out:
        _save(Path(out), text)
    if out and not app.form:
        advice = Hint(_("Read it, and then record it:"), f"kronika run {quoted(out)}")
        tally = Line(drafts.tally(found.lines, found.left_out))
        document = [tally, *document, *([] if unhurt else [advice])]
    if out or app.form or app.as_json:
        app.show(lambda: document, lambda: drafts.as_json(voice, found))
    else:
        sys.stdout.write(terminal.encodable(text, sys.stdout))


COMMANDS = [draft, own("alias")]
