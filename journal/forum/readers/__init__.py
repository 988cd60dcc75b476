"""Saved threads in, pages of posts out. What a file holds decides who reads it, not its name."""

import re
from datetime import datetime, tzinfo

from attrs import evolve

from journal import files
from journal.errors import Advice, Refusal
from journal.forum.posts import ForumSettings, Notice, Page
from journal.forum.readers import archives, discord_table, rpol_log, spreadsheet
from journal.forum.readers.source import Source

LARGEST_FILE = 50 * files.MEGABYTE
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
    encoding: str | None = None,
    address: str | None = None,
) -> list[Page]:
    """At least one page, each with at least one post. Anything less is refused.

    `address` is where the bytes were fetched from, if they were.
    """
    files.check_size(data, LARGEST_FILE, name)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"bplist")):
        raise Refusal(
            "{file} is a workbook, a document or an archive. Save a thread from the browser as "
            '"HTML only", and a table of posts as CSV.',
            file=name,
        )
    source = Source(name=name, settings=settings, saved_at=saved_at, zone=zone, address=address)
    charset = ""
    if archives.is_archive(data):
        data, charset, origin = archives.unpack(data, name)
        source = evolve(source, archive_of=origin)
    text = files.decode(data, name, language, encoding)
    if text.code_page and text.text.lstrip().startswith("<"):
        from journal.forum.readers import documents

        if declared := documents.as_declared(data, charset):
            text = files.decode(declared, name, encoding="utf-8")
    first, *others = _read(text.text, source)
    if text.code_page:
        taken = Notice(
            "{file} was read as {page}. If letters look wrong, choose another encoding.",
            file=name,
            page=text.code_page,
        )
        first = evolve(first, notices=(taken, *first.notices))
    return [first, *others]


def _read(text: str, source: Source) -> list[Page]:
    if not text.strip():
        raise Refusal("{file} is empty. Save the thread again.", file=source.name)
    # The parsers are loaded only for the files that need them.
    if _JSON.match(text):
        from journal.forum.readers import exports

        return [exports.read(text, source)]
    tagged = re.match(r"\s*<", text)
    if not tagged and (header := spreadsheet.find_header(text)):
        if discord_table.is_export(header):
            return [discord_table.read(text, header, source)]
        return spreadsheet.read(text, header, source)
    if tagged or _HTML.search(text, 0, 2000):
        from journal.forum.readers import webpages

        return [webpages.read(text, source)]
    if page := rpol_log.read(text.split("\n"), source):
        return [page]
    raise Refusal(
        "{file} is no saved page, JSON export or RPoL dice log, and no CSV with the "
        "columns id, author, date and text. Save a thread from the browser as "
        '"HTML only", export Discord as JSON, or paste the text.',
        Advice("For copied text, use kronika paste."),
        file=source.name,
    )
