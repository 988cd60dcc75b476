"""The journal as CSV, for a spreadsheet."""

import csv
import io
import re

from journal.campaign.reading.logbook import Log
from journal.reports import logbook
from journal.reports.formats.terminal import printable
from journal.reports.wording.voice import Voice
from journal.reports.wording.words import _, date_of, listing

# A spreadsheet that expects another separator starts a new cell after any of them.
_FORMULA = re.compile(r"""(^|[,;\t\n])([\s"]*)(?=[=+\-@＝＋－＠])""")


def _text(cell: str | None) -> str:
    return _FORMULA.sub(r"\1\2'", " ".join(printable(cell or "").split()))


def log(voice: Voice, listed: Log, language: str) -> bytes:
    """Excel needs the BOM, and in Hungary and France it splits on semicolons."""
    text, dated = io.StringIO(), date_of.get()
    table = csv.writer(text, delimiter="," if language == "en" else ";")
    table.writerow(
        [
            _("Event"),
            _("Day"),
            _("Kind"),
            _("Characters"),
            _("What happened"),
            _("Voided by"),
            _("Remarks"),
            _("Post"),
            _("Recorded at"),
            *([_("Date")] if dated else []),
        ]
    )
    for entry in listed.entries:
        event, people = entry.event, listing(map(voice.name, dict.fromkeys(entry.people)))
        told = map(_text, (event.kind, people, logbook.what(voice, entry)))
        rest = ("; ".join(logbook.remarks(voice, entry)), logbook.post_of(entry), event.recorded_at)
        date = [_text(dated(event.day))] if dated else []
        table.writerow(
            [
                event.seq,
                event.day,
                *told,
                entry.voided and entry.voided.seq,
                *map(_text, rest),
                *date,
            ]
        )
    return text.getvalue().encode("utf-8-sig")
