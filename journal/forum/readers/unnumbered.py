"""Ids for posts that come with none, made from what an edit leaves alone: who wrote, and when."""

import hashlib
from collections import Counter

from attrs import evolve

from journal.forum import stamps
from journal.forum.posts import Page, Post

MARK = "?"
"""Starts the stand-in id that such a post has until its time is read."""


def is_datable(raw: str) -> bool:
    """ "An hour ago" gives another minute at each save."""
    stamp = stamps.parse(raw)
    return stamp is not None and stamp.clock is not None


def named(page: Page) -> Page:
    seen: Counter[str] = Counter()

    def with_id(post: Post) -> Post:
        if not post.id.startswith(MARK) or post.time is None:
            return post
        # The year may have been inferred, and so may differ between saves.
        when = post.time.moment.strftime("%m-%d %H:%M") if post.time.moment else post.time.raw
        key = f"{page.thread}\n{post.author}\n{when}"
        seen[key] += 1
        return evolve(post, id=hashlib.sha256(f"{key}\n{seen[key]}".encode()).hexdigest()[:10])

    posts = tuple(map(with_id, page.posts))
    # A save in another time zone renames them all, which must not look like a deletion.
    return evolve(page, posts=posts, unbroken=page.unbroken and seen.total() < 2)
