"""A saved web page: which forum software made it, and its posts."""

from collections.abc import Sequence
from urllib.parse import unquote

from attrs import evolve

from journal.errors import Advice, Refusal
from journal.forum import addresses
from journal.forum.posts import Notice, Page, Post
from journal.forum.readers import (
    documents,
    forumotion,
    masthead,
    phpbb,
    rendering,
    rpol,
    rpol_log,
    themes,
    xenforo,
)
from journal.forum.readers.documents import Document, Node, attribute
from journal.forum.readers.source import Source, cut_off, finish
from journal.forum.readers.themes import Theme

# Forumotion comes before phpBB, whose markup one of its themes copies.
_KNOWN = (xenforo.THEME, rpol.THEME, forumotion.THEME, phpbb.THEME)
_UNKNOWN = Theme(
    platform="custom",
    post="",
    date=("time",),
    signature=".signature",
    edit_notice_in_body=True,
    title=(),
)
_ADVERT = "0"


def read(text: str, source: Source) -> Page:
    document, still_open = documents.parse_page(text, source.name)
    theme = _theme(document, source)
    if theme is None:
        return _without_posts(document, source, cut=still_open is not None)
    found = _candidates(document, theme)
    notices = [] if still_open is None else [cut_off(source)]
    if found and still_open and found[-1][1].mem_id in still_open:
        documents.detach(found.pop()[1])
    saved_from = source.archive_of or masthead.saved_from(text)
    if theme.style.posters_write_html:
        notices += _after_scripts(document, source, saved_from) + _nested(found, theme, source)
    posts, unread = _posts(found, theme)
    if not posts:
        raise _no_whole_post(source, cut=still_open is not None)
    if unread:
        notices.append(_unread(unread, source))
    page = _page(document, theme, posts, saved_from)
    page = evolve(page, unbroken=still_open is None and not unread, notices=tuple(notices))
    stated, exact = masthead.zone(document)
    page = finish(page, evolve(source, zone=stated) if exact else source, stated)
    return theme.amend(page, document, saved_from or posts[0].url or "")


def _theme(document: Document, source: Source) -> Theme | None:
    known = next((t for t in _KNOWN if any(map(t.identify, document.css(t.post)))), None)
    own = source.settings.selectors
    # A campaign's selectors are for one forum, and must not spoil the pages of another.
    if not own or any(document.css_first(own[p]) is None for p in ("post", "body") if p in own):
        return known
    if known is None and "post" not in own:
        return None
    return themes.overlaid(known or _UNKNOWN, own)


def _candidates(document: Document, theme: Theme) -> list[tuple[str, Node]]:
    found = []
    for node in {node.mem_id: node for node in document.css(theme.post)}.values():
        identity = themes.post_id(node, theme)
        if not identity and theme.platform == _UNKNOWN.platform:
            identity = addresses.post_in(attribute(documents.first(node, theme.link), "href"))
        if identity:
            found.append((identity, node))
    return found


def _posts(found: Sequence[tuple[str, Node]], theme: Theme) -> tuple[list[Post], list[str]]:
    """Also the ids of those that could not be read."""
    posts = []
    # From the last, each taken out once read: a tag left open puts later posts inside earlier ones.
    for identity, node in reversed(found):
        post = themes.read_post(node, identity, theme) if identity != _ADVERT else None
        if post is not None and post.author:
            posts.append(post)
        if post is not None or identity == _ADVERT:
            documents.detach(node)
    read_ids = {_ADVERT} | {post.id for post in posts}
    return posts[::-1], list(dict.fromkeys(each for each, _ in found if each not in read_ids))


def _page(document: Document, theme: Theme, posts: Sequence[Post], saved_from: str) -> Page:
    own = [*masthead.own_addresses(document), saved_from]
    links = [post.url for post in posts if post.url]
    address = next((each for each in (*own, *links) if addresses.host(each)), "")
    title = masthead.title(document, theme.title)
    forum = addresses.host(address) or addresses.host(masthead.feed(document))

    def linked(post: Post) -> Post:
        anchor = f"#{post.id}" if theme.platform == forumotion.THEME.platform else ""
        link = post.url or anchor
        return evolve(post, url=addresses.absolute(link, address) if link else None)

    return Page(
        platform=theme.platform,
        forum=forum or masthead.site_name(document, title),
        thread=masthead.topic(document, own + links) or title,
        title=title,
        posts=tuple(map(linked, posts)),
    )


def _after_scripts(document: Document, source: Source, saved_from: str) -> list[Notice]:
    files = (attribute(node, "src", "href") for node in document.css("script, link, img"))
    local = (unquote(address) for address in files if not addresses.host(address))
    if not (saved_from or any(map(rendering.SAVED_FOLDER.search, local))):
        return []
    return [
        Notice(
            "{file} was saved as a complete page, in which the forum's scripts may have replaced "
            'the dice. If rolls are missing or look changed, save it again as "HTML only".',
            file=source.name,
        )
    ]


def _nested(found: Sequence[tuple[str, Node]], theme: Theme, source: Source) -> list[Notice]:
    """Where posters may write HTML, a post inside another's text could be that poster's work."""
    bodies = (documents.first(node, theme.body) for _, node in found)
    inside = {body.mem_id for body in bodies if body is not None}
    for identity, node in found:
        if any(each.mem_id in inside for each in documents.ancestors(node)):
            doubt = Notice(
                "In {file}, post {post} stands inside the text of another post. "
                "Check on the forum that it is a post of its own.",
                file=source.name,
                post=identity,
            )
            return [doubt]
    return []


def _unread(ids: Sequence[str], source: Source) -> Notice:
    return Notice(
        "In {file}, some posts show no author or no text, and were left out: {posts}. "
        "If the forum has a theme of its own, describe it with --forum.",
        file=source.name,
        posts=", ".join(ids[:10]) + (", …" if ids[10:] else ""),
    )


def _no_whole_post(source: Source, *, cut: bool) -> Refusal:
    if cut:
        return Refusal(
            "{file} is cut off before the end of its first post. Save it again.", file=source.name
        )
    return Refusal(
        "{file} has posts, but their id, author or text was not found.",
        Advice("Give selectors for id, author and body in a settings file, with --forum."),
        file=source.name,
    )


def _without_posts(document: Document, source: Source, *, cut: bool) -> Page:
    """The dice log of RPoL is the one page with no posts that is worth reading."""
    asks_password = document.css_first('input[type="password"]') is not None
    is_app = document.css_first('meta[content^="Discourse"], .chatlog') is not None
    body = document.body
    lines = [each.text for each in rendering.passages(body, rendering.Style())] if body else []
    # A few such lines on another forum's page are a player's copy, which proves nothing.
    named = "roll" in documents.text_of(document.css_first("title")).lower()
    if named or rpol_log.share(lines) >= 0.5:
        whole = lines[:-1] if cut and lines and not lines[-1].endswith("]") else lines
        if page := rpol_log.read([*whole, ""], source, cut=cut):
            return page
    if is_app:
        raise Refusal(
            "{file} is a page of Discourse or Discord, which are read as JSON. Add .json to the "
            "topic's address and save that, or choose JSON in DiscordChatExporter.",
            file=source.name,
        )
    if asks_password:
        raise Refusal(
            "{file} has a login form and no posts. Log in, open the thread, and save it again.",
            file=source.name,
        )
    if cut:
        raise _no_whole_post(source, cut=True)
    raise Refusal(
        "No posts were found in {file}. Save a page of the thread itself.",
        Advice(
            "If the forum has a theme of its own, describe it in a settings file, with --forum."
        ),
        file=source.name,
    )
