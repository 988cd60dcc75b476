"""A channel, as DiscordChatExporter writes it in CSV: with no ids, embeds or marks for bots."""

import re
from pathlib import PurePath

from journal import tables
from journal.forum.posts import Notice, Page, Post
from journal.forum.readers import spreadsheet, typed, unnumbered
from journal.forum.readers.source import Source, finish, tidy, undated

_COLUMNS = ["authorid", "author", "date", "content"]


def is_export(header: tables.Header) -> bool:
    """Also after a spreadsheet has been at it. Reordered, and with ids, it is any table."""
    titles = spreadsheet.titles(header.cells)
    is_as_exported = titles[: len(_COLUMNS)] == _COLUMNS
    return is_as_exported or (set(titles) >= set(_COLUMNS) and not spreadsheet.has_ids(header))


def read(text: str, header: tables.Header, source: Source) -> Page:
    notices = [
        Notice(
            "{file} is a CSV from Discord, which leaves out the rolls in embeds and does not say "
            "who is a bot. Choose JSON in DiscordChatExporter if you can, and import only one of "
            "the two.",
            file=source.name,
        )
    ]
    posts = [
        Post(
            id=f"{unnumbered.MARK}{line}",
            author=re.sub(r"#\d{4}$", "", tidy(row["author"])),
            passages=tuple(typed.lines(typed.unquoted(row["text"]))),
            time=undated(tidy(row["date"])),
        )
        for line, row in spreadsheet.rows(text, header, source, notices)
    ]
    # Only the file's name tells the channel: `Guild - Category - channel [id].csv`.
    name = PurePath(source.name).stem
    channel = re.search(r" \[(\d+)\]", name)
    title = name[: channel.start()].rpartition(" - ")[2] if channel else name
    page = Page(
        platform="discord",
        forum="discord.com",
        thread=channel[1] if channel else name,
        title=title,
        posts=tuple(posts),
        unbroken=False,
        notices=tuple(notices),
    )
    return unnumbered.named(finish(page, source))
