"""Ids for posts that come with none, made from what an edit leaves alone: who wrote, and when."""

import hashlib
from collections import Counter
from datetime import UTC

from attrs import evolve

from journal.forum import stamps
from journal.forum.posts import Page, Post, PostTime

MARK = "?"
"""Starts the stand-in id that such a post has until its time is read."""


def is_datable(raw: str) -> bool:
    """A time such as "an hour ago" gives another minute at each save."""
    stamp = stamps.parse(raw)
    return stamp is not None and stamp.clock is not None


def _minute(time: PostTime) -> str:
    """With no year and no zone that was only inferred, as another save may infer another."""
    stamp = stamps.parse(time.raw)
    if stamp is None or time.moment is None:
        return time.raw
    moment = time.moment.astimezone(UTC) if stamp.zone else time.moment
    # Whether 03/04 is in March depends on the other dates of its page.
    day = sorted((moment.month, moment.day))
    return f"{day} {moment:%H:%M}"


def named(page: Page) -> Page:
    seen: Counter[str] = Counter()

    def with_id(post: Post) -> Post:
        if not post.id.startswith(MARK):
            return post
        key = f"{page.thread}\n{post.author}\n{_minute(post.time) if post.time else ''}"
        seen[key] += 1
        return evolve(post, id=hashlib.sha256(f"{key}\n{seen[key]}".encode()).hexdigest()[:10])

    posts = tuple(map(with_id, page.posts))
    # A save in another time zone renames them all, which must not look like a deletion.
    return evolve(page, posts=posts, unbroken=page.unbroken and seen.total() < 2)
