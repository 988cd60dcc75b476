"""XenForo 2."""

from attrs import evolve

from journal.forum.posts import Page
from journal.forum.readers.documents import Document, attribute
from journal.forum.readers.rendering import Style
from journal.forum.readers.themes import Theme


def _amend(page: Page, document: Document, address: str) -> Page:
    key = attribute(document.css_first('html[data-content-key^="thread-"]'), "data-content-key")
    return evolve(page, thread=key.removeprefix("thread-") or page.thread)


THEME = Theme(
    platform="xenforo",
    post='article.message[data-content^="post-"]',
    body=(".message-body .bbWrapper", ".bbWrapper", ".message-body"),
    author=(".message-name .username",),
    date=(".message-attribution-main time", ".message-attribution time", "time"),
    link=('.message-attribution a[href*="post-"]',),
    signature=".message-signature",
    edited=".message-lastEdit",
    title=("h1.p-title-value",),
    style=Style(
        quotes="blockquote, .bbCodeBlock--quote",
        furniture=".bbCodeBlock--unfurl, .bbCodeBlock-title, .bbCodeSpoiler-button",
    ),
    amend=_amend,
)
