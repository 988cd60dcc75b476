"""A Discourse topic, or a further chunk of its posts, as the forum gives it in JSON."""

import math
import re

from attrs import evolve
from msgspec import Struct

from journal.forum.posts import Notice, Page, Post
from journal.forum.readers import documents, rendering
from journal.forum.readers.source import Source, tidy, undated

_BOT = "discobot"
_SMALL_ACTION, _WHISPER = 3, 4
_PRINTED_PAGE = 1000
_DICE = re.compile(r"\dd\d", re.IGNORECASE)
_STYLE = rendering.Style(
    quotes="blockquote, aside.quote", furniture="aside.onebox, .poll-info, .lightbox-wrapper .meta"
)
_BOT_STYLE = evolve(_STYLE, quotes="aside.quote")


class _Post(Struct):
    id: int | str
    cooked: str | None
    username: str | None = None
    created_at: str | None = None
    version: int | None = None
    post_number: int | None = None
    post_type: int | None = None
    reply_to_post_number: int | None = None
    topic_id: int | None = None
    topic_slug: str | None = None
    cooked_hidden: bool | None = None


class _Stream(Struct):
    posts: list[_Post]
    stream: list[int | str] | None = None


class Topic(Struct):
    post_stream: _Stream
    id: int | None = None
    title: str | None = None


def read(topic: Topic, source: Source) -> Page:
    given = sorted(topic.post_stream.posts, key=lambda each: each.post_number or 0)
    # A post hidden by flags comes as a stand-in sentence, which would look like an edit.
    shown = [each for each in given if not each.cooked_hidden]
    thread = str(topic.id or next((each.topic_id for each in given if each.topic_id), ""))
    posts: list[Post] = []
    numbered: dict[int | None, Post] = {}
    for each in shown:
        if each.post_type != _SMALL_ACTION:
            post = _post(each, thread, source)
            if post.bot:
                post = _answering(post, _asked(each, numbered))
            posts.append(post)
            numbered[each.post_number] = post
    stream = topic.post_stream.stream
    missing = {str(post_id) for post_id in stream or ()} - {str(each.id) for each in shown}
    return Page(
        platform="discourse",
        # The JSON does not name its site. Within one topic number, ids are safe from another's.
        forum=f"discourse/{thread}",
        thread=thread,
        title=tidy(topic.title or next((each.topic_slug or "" for each in given), "")),
        posts=tuple(posts),
        unbroken=bool(stream) and not missing,
        notices=_partial(stream or [], given, source),
    )


def _partial(stream: list[int | str], given: list[_Post], source: Source) -> tuple[Notice, ...]:
    ids = {str(each.id) for each in given}
    held = sum(str(post_id) in ids for post_id in stream)
    if held == len(stream):
        return ()
    if len(stream) <= _PRINTED_PAGE:
        notice = Notice(
            "{file} holds {held} of the topic's {all} posts. For the rest, save the topic's "
            "address with .json?print=true at its end.",
            file=source.name,
            held=held,
            all=len(stream),
        )
    else:
        notice = Notice(
            "{file} holds {held} of the topic's {all} posts, which fill {pages} pages. Save each: "
            "end the topic's address with .json?print=true for the first, with "
            ".json?print=true&page=2 for the second, and so on.",
            file=source.name,
            held=held,
            all=len(stream),
            pages=math.ceil(len(stream) / _PRINTED_PAGE),
        )
    return (notice,)


def _post(given: _Post, thread: str, source: Source) -> Post:
    bot = given.username == _BOT
    body = documents.parse(given.cooked or "", source.name).body
    passages = rendering.passages(body, _BOT_STYLE if bot else _STYLE) if body else []
    if bot:  # as the bot wrote it, in Markdown
        passages = [
            evolve(each, text=f"> {each.text}") if each.text.startswith(":game_die:") else each
            for each in passages
        ]
    if given.post_type == _WHISPER:
        passages = [evolve(passage, private=True) for passage in passages]
    return Post(
        id=str(given.id),
        author=tidy(given.username or ""),
        passages=tuple(passages),
        url=f"/t/{given.topic_slug or '-'}/{thread}/{given.post_number or 1}",
        time=undated(given.created_at or ""),
        edited=(given.version or 1) > 1,
        bot=bot,
    )


def _asked(answer: _Post, numbered: dict[int | None, Post]) -> Post | None:
    if answer.reply_to_post_number:
        return numbered.get(answer.reply_to_post_number)
    # An answer to the first post of a topic is not marked as a reply.
    near = (numbered.get((answer.post_number or 0) - 1), numbered.get(1))
    return next((post for post in near if post and not post.bot and _request(post)), None)


def _request(post: Post) -> str | None:
    lines = [passage.text for passage in post.passages if _DICE.search(passage.text)]
    return next((line[at:] for line in lines if (at := line.lower().find(f"@{_BOT}")) >= 0), None)


def _answering(post: Post, asked: Post | None) -> Post:
    return evolve(post, asker=asked.author, request=_request(asked)) if asked else post
