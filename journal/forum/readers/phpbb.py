"""phpBB 3, in prosilver and the styles that are built on it."""

import re

from journal.forum.readers.documents import Node, attribute
from journal.forum.readers.rendering import Style
from journal.forum.readers.themes import Theme


def _identify(node: Node) -> str:
    found = re.fullmatch(r"p(\d+)", attribute(node, "id"))
    return found[1] if found else ""


THEME = Theme(
    platform="phpbb",
    post='div.post[id^="p"]',
    identify=_identify,
    body=(".postbody div.content", "div.content"),
    author=(
        "p.author strong",
        ".username, .username-coloured",
        '.postprofile dt a[href*="viewprofile"]',
    ),
    date=("p.author",),
    link=('p.author a[href*="#p"]',),
    signature="div.signature",
    deleted="deleted",
    title=("h2.topic-title", 'h2 > a[href*="viewtopic"]', "#page-body h2"),
    style=Style(
        furniture=".inline-attachment dd, div.codebox > p, dl.codebox > dt, dl.dice-box > dt"
    ),
)
