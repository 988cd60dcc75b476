"""A page as Ctrl+A and Ctrl+C give it: its text, and perhaps its HTML. Its posts come out."""

import contextlib
import re

from attrs import evolve

from journal.errors import Advice, Refusal
from journal.forum import readers
from journal.forum.copied import splitting
from journal.forum.posts import COPIED, Notice, Page, Post
from journal.forum.readers import documents, rendering
from journal.forum.readers.source import Source, finish, undated


def read(text: str, html: str | None, source: Source) -> Page:
    """The posts of a page that is read from its text alone have ids that mean nothing."""
    if re.match(r"\s*<", text):
        html = html or text
    cuts = splitting.split(text).cuts
    page = _by_markup(html, source) if html else None
    if page and (page.guess is None or len(page.posts) >= len(cuts)):
        # A selection may leave posts out, and the forum's scripts have been at it.
        return evolve(page, unbroken=False)
    if html and "<blockquote" in html:
        unquoted = splitting.split(_without_quotes(html, source), has_quotes=False).cuts
        if [cut.author for cut in unquoted] == [cut.author for cut in cuts]:
            cuts = unquoted
    if not cuts:
        raise Refusal(
            "No posts with an author and a date were found in this text. Copy the whole page of "
            "the thread, or save it and import it. For one post, give its number and its author.",
            Advice("Add --post REF --author NAME."),
        )
    posts = tuple(
        Post(
            id=f"c{n}", author=c.author, passages=c.passages, time=undated(c.date), edited=c.edited
        )
        for n, c in enumerate(cuts)
    )
    notices = tuple(_open_quote(cut) for cut in cuts if cut.has_open_quote)
    page = Page(platform=COPIED, forum="", thread="", title="", posts=posts, unbroken=False)
    return finish(evolve(page, notices=notices), source)


def _by_markup(html: str, source: Source) -> Page | None:
    with contextlib.suppress(Refusal):
        return readers.read_pages(
            f"<html><body>{html}</body></html>".encode(errors="replace"),
            source.name,
            settings=source.settings,
            saved_at=source.saved_at,
            zone=source.zone,
            language="en",
            encoding="utf-8",
        )[0]
    return None


def _without_quotes(html: str, source: Source) -> str:
    body = documents.parse(html, source.name).body
    style = rendering.Style(quotes="blockquote, aside.quote", furniture="img")
    return "\n".join(each.text for each in rendering.passages(body, style)) if body else ""


def _open_quote(cut: splitting.Cut) -> Notice:
    return Notice(
        "The post by {name} ({date}) has a quote, and copied text does not show where it ends. "
        "Check that the post's rolls are its own.",
        name=cut.author,
        date=cut.date,
    )
