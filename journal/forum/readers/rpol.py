"""A thread on RPoL."""

from attrs import evolve

from journal.forum import addresses
from journal.forum.posts import Page
from journal.forum.readers.documents import Document, Node, attribute
from journal.forum.readers.rendering import Style
from journal.forum.readers.themes import Theme, id_of


def _identify(node: Node) -> str:
    body = node.css_first('.messagebody[id^="msg"]')
    return id_of(body) if body is not None else ""


def _amend(page: Page, document: Document, address: str) -> Page:
    """Messages are numbered from 1 in each thread, and threads in each game."""
    links = [address, *(attribute(link, "href") for link in document.css('a[href*="gi="]'))]
    game = next(filter(None, map(addresses.game_in, links)), "")
    thread = next(filter(None, map(addresses.topic_in, links)), "")
    shown = f"https://{addresses.RPOL}/display.cgi?gi={game}&ti={thread}&msgpage=&show=all"
    posts = (
        evolve(
            post,
            id=f"{thread or page.thread}.{post.id}",
            url=f"{shown}#{post.id}" if game and thread else None,
        )
        for post in page.posts
    )
    forum = f"{addresses.RPOL}/{game}".rstrip("/")
    return evolve(page, forum=forum, thread=thread or page.thread, posts=tuple(posts))


THEME = Theme(
    platform="rpol",
    post="div.message",
    identify=_identify,
    body=(".messagebody",),
    author=(".messageauthor",),
    date=(".authoringdetails",),
    link=('.messageheader a[href*="ti="]',),
    edit_notice_in_body=True,
    title=(".threadheader h1",),
    style=Style(quotes="blockquote, .quote", private=".private"),
    amend=_amend,
)
