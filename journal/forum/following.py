"""Fetching a whole thread: page after page by its own links, or a Discourse topic by its JSON."""

import contextlib
import re
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import urlencode, urljoin

import msgspec
from attrs import evolve

from journal.errors import Refusal
from journal.forum import addresses, fetching
from journal.forum.posts import Page

MOST_PAGES = 500
Reader = Callable[[bytes, str], list[Page]]
"""Of what was fetched, and its address."""

_CHUNK = 20
_TOPIC = re.compile(r"(https?://[^?#]+?/t/)(?:(?!\d+(?:[/?#.]|$))[^/?#]+/)?(\d+)(?:[/?#.]|$)")


class _Stream(msgspec.Struct):
    posts: list[dict[str, Any]]
    stream: list[int] = []


class _Topic(msgspec.Struct):
    post_stream: _Stream
    id: int | None = None
    title: str | None = None


def pages_at(address: str, read: Reader) -> Iterator[Page]:
    """Where it is refused part of the way, the pages before that have been given."""
    if fetching.site_of(address)[0] in ("discord.com", "discordapp.com"):
        raise Refusal("Discord shows a channel only to its members. Export it, or copy it.")
    if found := _TOPIC.match(address):
        base, topic = found[1] + found[2], None
        # Other forums have such addresses too.
        with contextlib.suppress(fetching.Missing):
            answer = fetching.get(f"{base}.json")
            topic = _topic(answer.data)
        if topic:
            return _whole_topic(base, topic, read)
    return _linked(address, read)


def _linked(first: str, read: Reader) -> Iterator[Page]:
    address, asked, seen = first.partition("#")[0], set(), set[str]()
    for _ in range(MOST_PAGES):
        answer = fetching.get(address)
        asked |= {addresses.page_of(address), addresses.page_of(answer.address)}
        try:
            pages = read(answer.data, addresses.without_session(answer.address))
        except Refusal as refusal:
            raise fetching.bot_check(data=answer.data) or refusal from None
        ids = {post.id for page in pages for post in page.posts}
        if ids <= seen:  # some forums answer any later page with their last one
            return
        seen |= ids
        yield from pages
        onward = pages[-1].next_page and addresses.absolute(pages[-1].next_page, answer.address)
        if not onward or addresses.page_of(onward) in asked or _is_other_thread(address, onward):
            return
        fetching.check_host(first, onward)
        address = onward.partition("#")[0]
    raise _too_long()


def _is_other_thread(address: str, onward: str) -> bool:
    topics = addresses.topic_in(address), addresses.topic_in(onward)
    return all(topics) and topics[0] != topics[1]


def _topic(data: bytes) -> _Topic | None:
    with contextlib.suppress(msgspec.DecodeError, ValueError, RecursionError):
        return msgspec.json.decode(data, type=_Topic)
    return None


def _whole_topic(base: str, topic: _Topic, read: Reader) -> Iterator[Page]:
    """As one page, since a roller's answer may come a chunk after its request."""
    stream, failure = topic.post_stream, None
    held = {str(post.get("id")) for post in stream.posts}
    missing = [each for each in stream.stream if str(each) not in held]
    try:
        for start in range(0, len(missing), _CHUNK):
            if start >= MOST_PAGES * _CHUNK:
                raise _too_long()
            query = urlencode({"post_ids[]": missing[start : start + _CHUNK]}, doseq=True)
            chunk = _topic(fetching.get(f"{base}/posts.json?{query}").data)
            if chunk is None:
                raise Refusal("The forum gave something else in place of the later posts.")
            stream.posts += chunk.post_stream.posts
    except Refusal as refusal:
        failure = refusal
    for page in read(msgspec.json.encode(topic), base):
        posts = tuple(evolve(post, url=urljoin(base, post.url)) for post in page.posts)
        # The failure says what is missing, and the reader's advice is about saved files.
        yield evolve(page, posts=posts, notices=() if failure else page.notices)
    if failure:
        raise failure


def _too_long() -> Refusal:
    return Refusal(
        "It has more than {most} pages. Give it the address of a later page.", most=MOST_PAGES
    )
