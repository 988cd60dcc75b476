"""Reading a page by selectors that were guessed, now or at an earlier save."""

import re
from collections.abc import Mapping

from attrs import evolve

from journal.forum import addresses
from journal.forum.readers import masthead, rendering, themes, unnumbered
from journal.forum.readers.documents import Document, Node, attribute, detach, first
from journal.forum.readers.nesting import BLOCKS
from journal.forum.readers.themes import Theme

MOST_ROWS = 3
"""How many elements after its heading a post may go on in."""

GUESSED = Theme(
    platform="guessed",
    post="",
    signature='[class*="signature" i], [class*="alairas" i], .sig, [id^="sig"]',
    edited='[class*="edited" i]:not([class*="unedited" i]), [class*="lastedit" i]',
    edit_notice_in_body=True,
    signature_rule="_________________",
    topic_in=addresses.any_topic_in,
    site_name=masthead.likely_name,
    title=(),  # a heading may as well be the name of the site
    style=rendering.Style(
        quotes='blockquote, q, [class*="quote" i], [class*="citation" i], [class*="idezet" i]',
        titled_quotes=True,
        posters_write_html=True,
    ),
)


def theme(layout: Mapping[str, str]) -> Theme:
    return evolve(themes.overlaid(GUESSED, layout), identify=lambda node: "")


def candidates(document: Document, theme: Theme) -> list[tuple[str, Node]]:
    nodes = {node.mem_id: node for node in document.css(theme.post)}
    found: list[tuple[str, Node]] = []
    for node in nodes.values():
        if not _has(node, theme.body):
            _take_in_rows(node, nodes)
        # The selector may also find a heading or an advert in the dress of a post.
        if _has(node, theme.body) + _has(node, theme.author) + _has(node, theme.date) > 1:
            number = number_of(first(node, theme.id))
            found.append((number or f"{unnumbered.MARK}{len(found) + 1}", node))
    return found


def number_of(node: Node | None) -> str:
    if node is None:
        return ""
    found = addresses.any_post_in(attribute(node, "href")) or themes.id_of(node)
    return found if re.fullmatch(r"[0-9]{1,20}", found) else ""


def _has(node: Node, selectors: tuple[str, ...]) -> bool:
    return any(node.css_first(each) is not None for each in selectors)


def _take_in_rows(heading: Node, posts: Mapping[int, Node]) -> None:
    """Old themes print a post as a row for its author, and the next rows for its text."""
    rows: list[Node] = []
    row = heading.next
    while row is not None and row.mem_id not in posts and len(rows) < MOST_ROWS:
        if row.tag in BLOCKS:
            rows.append(row)
        row = row.next
    for row in rows:
        if not any(inner.mem_id in posts for inner in row.traverse()):
            heading.insert_child(row)
            detach(row)
