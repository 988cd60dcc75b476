"""Saved threads in, pages of posts out. What a file holds decides who reads it, not its name."""

import re
from datetime import datetime, tzinfo

from attrs import evolve

from journal.errors import Refusal
from journal.files import MEGABYTE, check_size
from journal.forum.posts import ForumSettings, Page
from journal.forum.readers import archives, encodings, rpol_log, spreadsheet
from journal.forum.readers.source import Source

LARGEST_FILE = 50 * MEGABYTE
SUFFIXES = (".html", ".htm", ".xhtml", ".php", ".mht", ".mhtml", ".json", ".csv", ".tsv", ".txt")

_JSON = re.compile(r'\s*(?:\[\s*)?(?:\{\s*(?:["}]|$)|\]\s*$)')
_HTML = re.compile(r"<(?:!doctype|html|head|body|div|table|article|pre)\b", re.IGNORECASE)


def read_pages(
    data: bytes,
    name: str,
    *,
    settings: ForumSettings,
    saved_at: datetime,
    zone: tzinfo | None,
    language: str,
) -> list[Page]:
    """At least one page, each with at least one post. Anything less is refused."""
    check_size(data, LARGEST_FILE, name)
    source = Source(name=name, settings=settings, saved_at=saved_at, zone=zone)
    charset = ""
    if archives.is_archive(data):
        data, charset, address = archives.unpack(data, name)
        source = evolve(source, archive_of=address)
    text, notices = encodings.decode(data, name, language, charset)
    first, *others = _read(text, source)
    return [evolve(first, notices=notices + first.notices), *others]


def _read(text: str, source: Source) -> list[Page]:
    if not text.strip():
        raise Refusal("{file} is empty. Save the thread again.", file=source.name)
    # The parsers are loaded only for the files that need them.
    if _JSON.match(text):
        from journal.forum.readers import exports

        return [exports.read(text, source)]
    tagged = re.match(r"\s*<", text)
    if not tagged and (layout := spreadsheet.find_layout(text)):
        return spreadsheet.read(text, layout, source)
    if tagged or _HTML.search(text, 0, 2000):
        from journal.forum.readers import webpages

        return [webpages.read(text, source)]
    if page := rpol_log.read(text.split("\n"), source):
        return [page]
    raise Refusal(
        "{file} is no saved page, JSON export or RPoL dice log, and no CSV with the columns "
        "id, author, date and text. For the text of one post, use kronika paste.",
        file=source.name,
    )
