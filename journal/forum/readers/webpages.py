"""A saved web page: which forum software made it, and its posts."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

import msgspec
from attrs import evolve, frozen

from journal.errors import Advice, Refusal
from journal.forum import addresses
from journal.forum.posts import Notice, Page, Post
from journal.forum.readers import (
    documents,
    exports,
    forumotion,
    guessing,
    layouts,
    masthead,
    no_posts,
    pager,
    phpbb,
    rendering,
    roll20,
    rpol,
    rpol_log,
    themes,
    unnumbered,
    xenforo,
)
from journal.forum.readers.documents import Document, Node, attribute
from journal.forum.readers.engines import ENGINES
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


@frozen
class _Saved:
    """One parse of a page. Reading its posts takes it apart."""

    document: Document
    still_open: set[int] | None
    saved_from: str
    """The address that a browser noted, as it does when it saves what scripts have drawn."""
    address: str


def read(text: str, source: Source) -> Page:
    saved = _parse(text, source)
    document, cut = saved.document, saved.still_open is not None
    if theme := _theme(document, source):
        if page := _read_as(theme, saved, source):
            return page
        saved = _parse(text, source)
    elif page := _without_theme(saved, source):
        return page
    # Known software that gave no post has been restyled, unless the cut or the GM is the cause.
    is_explained = theme is not None and (cut or theme.platform == _UNKNOWN.platform)
    if not is_explained and (page := _guessed(text, saved, source)):
        return page
    if theme:
        raise _no_whole_post(source, cut=cut)
    raise no_posts.why(_parse(text, source).document, source, cut=cut)


def _parse(text: str, source: Source) -> _Saved:
    saved_from = source.archive_of or masthead.saved_from(text)
    parsed = documents.parse_page(text, source.name)
    return _Saved(*parsed, saved_from, saved_from or source.address or "")


def _read_as(theme: Theme, saved: _Saved, source: Source, *, whole: bool = False) -> Page | None:
    """With `whole`, nothing is read unless every post is."""
    document, still_open = saved.document, saved.still_open
    found = _candidates(document, theme)
    notices = [] if still_open is None else [cut_off(source)]
    if found and still_open and found[-1][1].mem_id in still_open:
        documents.detach(found.pop()[1])
    if theme.platform == forumotion.THEME.platform:
        notices += _after_scripts(document, source, saved.saved_from)
        notices += _nested(found, theme, source)
    posts, unread = _posts(found, theme)
    if not posts or (whole and unread):
        return None
    if unread:
        notices.append(_unread(unread, source))
    page = evolve(
        _page(document, theme, posts, saved.address),
        unbroken=still_open is None and not unread,
        notices=tuple(notices),
        next_page=pager.next_page(document),
    )
    stated, exact = masthead.zone(document)
    page = finish(page, evolve(source, zone=stated) if exact else source, stated)
    return theme.amend(unnumbered.named(page), document, saved.address or posts[0].url or "")


def _theme(document: Document, source: Source) -> Theme | None:
    def among(known: Sequence[Theme]) -> Theme | None:
        return next((t for t in known if any(map(t.identify, document.css(t.post)))), None)

    own = source.settings.selectors
    # A campaign's selectors are for one forum, and must not spoil the pages of another.
    if not own or any(document.css_first(own[p]) is None for p in ("post", "body") if p in own):
        return among((*_KNOWN, *ENGINES))
    # Selectors that describe a whole page are all that reads it, so that its text stays the same.
    known = among(_KNOWN) or (_UNKNOWN if "post" in own else among(ENGINES))
    return themes.overlaid(known, own) if known else None


def _guessed(text: str, saved: _Saved, source: Source) -> Page | None:
    forum = _page(saved.document, layouts.GUESSED, (), saved.address).forum
    if remembered := source.settings.layouts.get(forum):
        if page := _read_as(layouts.theme(remembered), saved, source):
            return evolve(page, forum=forum)
        saved = _parse(text, source)
    if not (guess := guessing.guess(saved.document)):
        return None
    page = _read_as(layouts.theme(guess.layout), saved, source, whole=True)
    if page is None or not guess.is_borne_out(page.posts):
        return None
    return evolve(page, forum=forum, guess=guess.layout)


def _candidates(document: Document, theme: Theme) -> list[tuple[str, Node]]:
    if theme.platform == layouts.GUESSED.platform:
        return layouts.candidates(document, theme)
    found = []
    for node in {node.mem_id: node for node in document.css(theme.post)}.values():
        identity = themes.post_id(node, theme)
        if not identity and theme.platform == _UNKNOWN.platform:
            identity = addresses.post_in(attribute(documents.first(node, theme.link), "href"))
        if identity and theme.deleted not in attribute(node, "class").split():
            found.append((identity, node))
    return found


def _posts(found: Sequence[tuple[str, Node]], theme: Theme) -> tuple[list[Post], list[str]]:
    """Also the ids of those that could not be read."""
    posts = []
    adverts = set()
    # From the last, each taken out once read: a tag left open puts later posts inside earlier ones.
    for identity, node in reversed(found):
        post = themes.read_post(node, identity, theme)
        if _is_advert(identity, post, theme):
            adverts.add(identity)
        elif post is not None and post.author and _can_be_named(post):
            posts.append(post)
        if post is not None or identity in adverts:
            documents.detach(node)
    read_ids = adverts | {post.id for post in posts}
    return posts[::-1], list(dict.fromkeys(each for each, _ in found if each not in read_ids))


def _is_advert(identity: str, post: Post | None, theme: Theme) -> bool:
    """The known platforms count from 1, and give their adverts 0. Any other may count from 0."""
    if identity != "0":
        return False
    if post is None or not post.author:
        return True
    if theme.platform == layouts.GUESSED.platform:
        return post.time is None
    return theme.platform != _UNKNOWN.platform


def _can_be_named(post: Post) -> bool:
    if not post.id.startswith(unnumbered.MARK):
        return True
    return post.time is not None and unnumbered.is_datable(post.time.raw)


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
        forum=forum or theme.site_name(document, title),
        thread=masthead.topic(document, own + links, theme.topic_in) or title,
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
    if all(each.startswith(unnumbered.MARK) for each in ids):
        return Notice(
            "In {file}, some posts have no number, and lack an author or a full time to know them "
            "by. They were left out. Save the page again once it shows their time, or paste them.",
            file=source.name,
        )
    return Notice(
        "In {file}, some posts show no author or no text, and were left out: {posts}. "
        "If the forum has a theme of its own, describe it in a file of forum settings.",
        file=source.name,
        posts=", ".join(ids[:10]) + (", …" if ids[10:] else ""),
    )


def _no_whole_post(source: Source, *, cut: bool) -> Refusal:
    if cut:
        return no_posts.cut_short(source)
    return Refusal(
        "{file} has posts, but their id, author or text was not found.",
        Advice("Give selectors for id, author and body in a settings file, with --forum."),
        file=source.name,
    )


def _without_theme(saved: _Saved, source: Source) -> Page | None:
    """The pages that hold something other than a forum's posts, and are worth reading."""
    document, cut = saved.document, saved.still_open is not None
    if document.css_first(roll20.MESSAGE) is not None:
        page = roll20.read(document, saved.address, saved.still_open or set())
        return finish(evolve(page, notices=(cut_off(source),) if cut else ()), source)
    if export := _discourse_topic(document) or _shown_json(document):
        return exports.read(export, source)
    if document.css_first('meta[content^="Discourse"], .chatlog') is not None:
        raise Refusal(
            "{file} is a page of Discourse or Discord, which are read as JSON. Add .json to the "
            "topic's address and save that, or choose JSON in DiscordChatExporter.",
            file=source.name,
        )
    body = document.body.clone() if document.body else None
    lines = [each.text for each in rendering.passages(body, rendering.Style())] if body else []
    # A few such lines on another forum's page are a player's copy, which proves nothing.
    named = "roll" in documents.text_of(document.css_first("title")).lower()
    if not named and rpol_log.share(lines) < 0.5:
        return None
    whole = lines[:-1] if cut and lines and not lines[-1].endswith("]") else lines
    return rpol_log.read([*whole, ""], source, cut=cut)


def _shown_json(document: Document) -> str | None:
    """A browser shows JSON in a page of its own making, and may save that."""
    shown = document.css_first("body > pre")
    return shown.text() if shown is not None and re.match(r'\s*\{\s*"', shown.text()) else None


def _discourse_topic(document: Document) -> str | None:
    """Discourse puts the JSON of the posts that it shows first into the page."""
    try:
        held = attribute(document.css_first("#data-preloaded"), "data-preloaded")
        preloaded = msgspec.json.decode(held, type=dict[str, str])
    except msgspec.DecodeError:
        return None
    return next((text for key, text in preloaded.items() if re.fullmatch(r"topic_\d+", key)), None)
