"""Whether an export may take the place of a file: no backup is lost without a yes."""

import stat
from pathlib import Path
from typing import TYPE_CHECKING

from journal import files
from journal.campaign.refusals import Loss, NeedsConsent, Overwrite, Question
from journal.campaign.safekeeping.archive import Archive, File
from journal.errors import Refusal

if TYPE_CHECKING:
    from journal.store.reader import Reader


def check(reader: "Reader", file: File, journal: Path | None, *, yes: bool) -> None:
    try:
        found = Path(file).stat()
        is_journal = journal is not None and journal.samefile(file)
    except FileNotFoundError:
        return
    except OSError as error:
        raise files.cannot_write(file, error) from None
    if is_journal or not stat.S_ISREG(found.st_mode):
        raise Refusal("{file} is there already, and is no export. Choose another name.", file=file)
    if found.st_size and not yes and (loss := _loss(reader, file)):
        raise NeedsConsent(Question(overwrite=Overwrite(str(file), loss)), None, reader.head)


def _loss(reader: "Reader", file: File) -> Loss | None:
    """A text that was redacted since is no loss: the GM wants it gone."""
    try:
        old = Archive(file)
    except Refusal:
        return "unknown"
    if old.header.campaign != reader.campaign.uuid:
        return "campaign"
    same = reader.event(old.end.events)
    if same is None or same.hash != old.end.hash:
        return "events"
    return "unknown" if old.holds_more() else None
