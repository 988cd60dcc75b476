"""The passages of a post that comes as text: Markdown from a chat, or BBCode in a table."""

import re

from journal.forum.posts import Passage
from journal.forum.readers.source import tidy

_QUOTE_TAG = re.compile(r"\[(/?)quote(?:[= ][^\[\]]{0,300})?\]", re.IGNORECASE)


def lines(text: str) -> list[Passage]:
    return [Passage(line) for line in map(tidy, text.splitlines()) if line]


def unquoted(text: str) -> str:
    """Without Markdown's quotes: `> ` for a line, and `>>> ` for all the rest."""
    kept = []
    fenced = False
    for line in text.splitlines():
        start = "" if fenced else line.lstrip()
        if start.startswith(">>> "):
            break
        if not start.startswith("> ") and start != ">":
            kept.append(line)
            fenced ^= line.count("```") % 2 == 1
    return "\n".join(kept)


def without_bbcode_quotes(text: str) -> str:
    """A quote that is never closed is plain text, as it is on the forum."""
    pieces: list[str] = []
    opened = []
    at = 0
    for tag in _QUOTE_TAG.finditer(text):
        pieces.append(text[at : tag.start()])
        at = tag.end()
        if not tag[1]:
            opened.append(len(pieces))
        if tag[1] and opened:
            pieces[opened.pop() :] = ["\n"]
        else:
            pieces.append(tag[0])
    return "".join(pieces) + text[at:]
