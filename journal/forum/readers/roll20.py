"""The chat archive of a game on Roll20, as the browser has drawn it."""

import re

from attrs import evolve

from journal.forum import addresses
from journal.forum.posts import Page, Post
from journal.forum.readers import dice_boxes, rendering
from journal.forum.readers.documents import Document, Node, attribute, drop, text_of
from journal.forum.readers.source import undated

MESSAGE = (
    "div.message[data-messageid]"
    ":is(.general, .rollresult, .gmrollresult, .emote, .desc, .private, .whisper)"
)
_STYLE = rendering.Style(dice=dice_boxes.roll20)
_PRIVATE = {"private", "whisper", "gmrollresult"}
_UNSIGNED = {"desc", "emote"}


def read(document: Document, address: str, still_open: set[int]) -> Page:
    posts: list[Post] = []
    author = date = ""
    for node in document.css(MESSAGE):
        # A run of messages by one speaker shows the name and the time only once.
        author = text_of(node.css_first(".by")).removesuffix(":") or author
        date = text_of(node.css_first(".tstamp")) or date
        if node.mem_id not in still_open:
            posts.append(_post(node, author, date))
    game = re.search(r"/chatarchive/(\d+)", address)
    title = text_of(document.css_first("title"))
    return Page(
        platform="roll20",
        forum=addresses.ROLL20,
        thread=game[1] if game else title,
        title=title,
        posts=tuple(posts),
        # Each member's archive lacks the whispers of the others.
        unbroken=False,
    )


def _post(node: Node, author: str, date: str) -> Post:
    kinds = set(attribute(node, "class").split())
    identity = attribute(node, "data-messageid").removeprefix("-")  # or it would look like a flag
    is_unsigned = kinds & _UNSIGNED and not text_of(node.css_first(".by"))
    drop(node, ".by, .tstamp, .avatar, .flyout")
    passages = rendering.passages(node, _STYLE)
    return Post(
        id=identity,
        author=author if author and not is_unsigned else "Roll20",
        passages=tuple(evolve(each, private=bool(kinds & _PRIVATE)) for each in passages),
        time=undated(date),
    )
