"""Forumotion, Forumactif and hungarianforum: six desktop themes, the mobile one, Blank Theme."""

import re

from journal.forum.readers.documents import Node, attribute
from journal.forum.readers.rendering import Style
from journal.forum.readers.themes import Theme, id_of

_CLASS = re.compile(r"(?:^|\s)post--(\d+)(?:\s|$)")


def _identify(node: Node) -> str:
    if found := _CLASS.search(attribute(node, "class")):
        return found[1]
    is_blank_theme = node.css_first(".post_message") is not None and id_of(node).isdecimal()
    return id_of(node) if is_blank_theme else ""


THEME = Theme(
    platform="forumotion",
    post='[class*="post--"], div.post[id]',
    identify=_identify,
    # One selector, so that the outermost match wins over any that a poster's own HTML holds.
    body=(
        "td > div.postbody > div:not([class]), .postbody .content > div:not([class]), "
        ".entry-content > div:not([class]) > div, .post-entry > div:not([class]), "
        ".post-content, .post_message > div:not([class])",
        ".post_message, .entry-content, .post-entry, .content, td > div.postbody",
    ),
    author=(
        ".post_pseudo, .postprofile-name, .post-author-name, h4.username, span.name strong",
        'p.author a[href*="/u"], .post_header a[href*="/u"], .post-details a[href*="/u"]',
        ".postprofile-details dt, .postprofile dt strong, p.author strong, .post_header strong",
        ".post-details strong",
        ".post-details",
    ),
    date=(
        ".post_date, .topic-date, .post-date, p.author, .posthead h2, .post_header, div.h3",
        "span.postdetails:not(.poster-profile)",
    ),
    link=('h2 a[href*="#"], h3 a[href*="#"], .topic-title a[href*="#"], .post_date a',),
    signature=".signature_div, .sig-content, .post-signature",
    edited=".edited-message, div.postbody + span.gensmall, .post-entry > .entry-content > p",
    edit_notice_in_body=True,
    title=("h1.page-title, h1.cattitle, .topic-header h1, .paged-head h1, .maintitle h1",),
    style=Style(furniture=".attachbox, .vote, .fa_like_div", posters_write_html=True),
)
