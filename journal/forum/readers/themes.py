"""Where a forum's pages keep each part of a post, and reading a post from there."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from itertools import takewhile

from attrs import evolve, field, frozen

from journal.forum import addresses, stamps
from journal.forum.posts import Page, Passage, Post
from journal.forum.readers import masthead, rendering, rollers
from journal.forum.readers.documents import (
    Document,
    Node,
    attribute,
    detach,
    drop,
    first,
    matches,
    outermost,
    text_of,
)
from journal.forum.readers.rendering import Style
from journal.forum.readers.source import tidy, undated

_EDIT_NOTICE = re.compile(
    r"(?:This message was last edited|Last edited(?: by|:)|Last Edit:"
    r"|Dernière (?:édition|modification) par|Modifié en dernier par|[ÉE]dité par"
    r"|A hozzászólást .{0,100}alkalommal szerkesztett|Utoljára (?:szerkesztette|módosítva)"
    r"|Última edición por).{0,150}\d"
)
_EPOCH_ATTRIBUTES = ("data-timestamp", "data-time")
_ID_ATTRIBUTES = ("data-post-id", "data-content", "data-id", "id", "name")


@frozen(kw_only=True)
class Theme:
    """Of several selectors for one part, the earliest that finds something counts."""

    platform: str
    post: str
    body: tuple[str, ...] = ()
    id: tuple[str, ...] = ()
    """Where the id is, if not on the post itself."""
    author: tuple[str, ...] = ()
    date: tuple[str, ...] = ()
    link: tuple[str, ...] = ()
    signature: str = ""
    edited: str = ""
    """An element that only an edited post has, or fills."""
    edit_notice_in_body: bool = False
    signature_rule: str = ""
    """The line above a signature that has no element of its own."""
    unseen: str = ""
    """Labels and buttons that would pass for a part of the post."""
    deleted: str = ""
    """The class of a post that only moderators still see."""
    topic_in: Callable[[str], str] = addresses.topic_in
    site_name: Callable[[Document, str], str] = masthead.site_name
    title: tuple[str, ...] = ("h1",)
    style: Style = field(factory=Style)
    identify: Callable[[Node], str] = lambda node: id_of(node)
    """Empty for an element that only looks like a post."""
    amend: Callable[[Page, Document, str], Page] = lambda page, document, address: page
    """The platform's last word on a page, given its address."""


def overlaid(theme: Theme, own: Mapping[str, str]) -> Theme:
    """A theme in which the GM's selectors come first."""

    def before(part: str, others: tuple[str, ...]) -> tuple[str, ...]:
        return (own[part], *others) if part in own else others

    def beside(part: str, others: str) -> str:
        return ", ".join(filter(None, (own.get(part), others)))

    def identify(node: Node) -> str:
        return theme.identify(node) or id_of(node)

    style = theme.style
    return evolve(
        theme,
        post=own.get("post", theme.post),
        identify=identify if "post" in own else theme.identify,
        body=before("body", theme.body),
        id=before("id", theme.id),
        author=before("author", theme.author),
        date=before("date", theme.date),
        link=before("link", theme.link),
        signature=beside("signature", theme.signature),
        edited=beside("edited", theme.edited),
        style=evolve(
            style, quotes=beside("quote", style.quotes), private=beside("private", style.private)
        ),
    )


def id_of(node: Node) -> str:
    """Bare, as in a permalink: `345` from `p345`, `post-345` or `#345`."""
    named = attribute(node, *_ID_ATTRIBUTES)
    number = re.fullmatch(r"\D*(\d+)", named)
    return number[1] if number else addresses.post_in(attribute(node, "href")) or named


def post_id(node: Node, theme: Theme) -> str:
    if (holder := first(node, theme.id)) is not None:
        number = re.search(r"\d+", text_of(holder))
        if found := id_of(holder) or (number[0] if number else ""):
            return found
    return theme.identify(node)


def read_post(node: Node, identity: str, theme: Theme) -> Post | None:
    """This takes the post apart. Its `url` is the link as written, which may be relative."""
    drop(node, theme.signature)
    drop(node, theme.unseen)
    body = first(node, theme.body)
    if body is None:
        return None
    # What a poster wrote is set aside, so that none of it can pass for a name or a date.
    if body.mem_id != node.mem_id:
        detach(body)
    marks = [mark for part in (node, body) for mark in outermost(part, theme.edited)]
    edited = any(text_of(mark) or mark.css_first("img, i, svg") is not None for mark in marks)
    author = _author(node, theme)
    link = attribute(first(node, theme.link), "href")
    for mark in marks:
        detach(mark)
    date = _date(node, theme, author)
    edited = edited or bool(_EDIT_NOTICE.search(tidy(node.text(separator=" "))))
    passages = rendering.passages(body, theme.style)
    if theme.signature_rule:
        passages = list(takewhile(lambda each: each.text != theme.signature_rule, passages))
    if theme.edit_notice_in_body:
        edited |= _take_edit_notice(passages)
    if body.mem_id != node.mem_id:
        rendering.drop_quotes(node, theme.style)
        for roll in outermost(node, rollers.BESIDE_THE_BODY):
            passages += rendering.passages(roll, theme.style)
    return Post(
        id=identity,
        author=author,
        passages=tuple(passages),
        url=link or None,
        time=undated(date),
        edited=edited,
    )


def _author(node: Node, theme: Theme) -> str:
    name = next(filter(None, map(text_of, matches(node, theme.author))), "")
    name = name or tidy(attribute(node, "data-author", "data-username"))
    if name:
        return name
    # A guest has no link to a profile, and so no element: "by Guest, then the date".
    line = text_of(first(node, theme.date))
    by = re.match(r"(?:by|par|Szerző:|por) (.+)", line.removesuffix(stamps.ending(line)))
    return by[1].strip(" »-,").removesuffix(" le").removesuffix(" on") if by else ""


def _date(node: Node, theme: Theme, author: str) -> str:
    unread = ""
    for holder in matches(node, theme.date):
        drop(holder, ".vote, script")
        if exact := _stated_date(holder):
            return exact
        pieces = [tidy(piece) for piece in holder.text(separator="\0").split("\0")]
        line = tidy(" ".join(pieces))
        if stamps.parse(line):
            return line
        if author:
            line = line.partition(f"{author} ")[2] or line
        # Its own piece of text comes first, as a subject may end in what looks like a weekday.
        last = next((piece for piece in reversed(pieces) if piece), "")
        found = stamps.ending(min(last, line, key=len)) or stamps.ending(line)
        if found := found or stamps.within(line):
            return found
        unread = unread or min(last, line, key=len).lstrip("» ")[:200]
    return unread


def printed_date(holder: Node) -> str:
    return _stated_date(holder) or stamps.within(tidy(holder.text(separator=" ")))


def _stated_date(holder: Node) -> str:
    """A page that shows "2 days ago" mostly keeps the whole time in an attribute."""
    exact = attribute(holder.css_first("time[datetime]"), "datetime")
    if stamps.parse(exact):
        return exact
    counted = attribute(holder.css_first("[data-timestamp], [data-time]"), *_EPOCH_ATTRIBUTES)
    if re.fullmatch(r"[12][0-9]{9}(?:[0-9]{3})?", counted):
        return datetime.fromtimestamp(int(counted[:10]), UTC).isoformat()
    for node in holder.css("[title]:not(img)"):
        stamp = stamps.parse(title := tidy(attribute(node, "title")))
        if stamp and stamp.day and stamp.clock is not None:
            return title
    return ""


def _take_edit_notice(passages: list[Passage]) -> bool:
    last = passages[-1].text if passages else ""
    notice = _EDIT_NOTICE.search(last, max(len(last) - 250, 0))
    if not notice or not re.search(r"\d[:h]\d\d", last[notice.start() :]):
        return False
    rest = evolve(passages.pop(), text=last[: notice.start()].rstrip(" [(«"))
    if rest.text:
        passages.append(rest)
    return True
