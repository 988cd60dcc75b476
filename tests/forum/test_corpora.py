"""Other people's saved pages, which are not kept here. Run with -s to see the figures.

KRONIKA_HARVEST names `corpus/goldDocuments` of github.com/fhgr/harvest, and KRONIKA_NETTALLY
names `NetTally.Tests/Resources` of github.com/Kinematics/NetTally.
"""

import hashlib
import json
import os
import re
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import unquote

import pytest

from journal.errors import Refusal
from journal.forum import addresses
from journal.forum.posts import ForumSettings
from journal.forum.readers import documents, read_pages

HALVES = ("tuning", "held-out")


def folder(setting):
    if not os.environ.get(setting):
        pytest.skip(f"{setting} does not name the corpus")
    return Path(os.environ[setting])


def read(data):
    now = datetime(2021, 1, 1, tzinfo=UTC)
    return read_pages(data, "f", settings=ForumSettings(), saved_at=now, zone=UTC, language="en")[0]


def half(gold):
    return HALVES[hashlib.sha256(addresses.host(gold["url"]).encode()).digest()[0] % 2]


def letters(text):
    return re.sub(r"[\W_]", "", unquote(text)).casefold()


def names(gold):
    """For each post, the spellings of its author. The corpus gives a name or a profile's link."""
    links = documents.parse_page(gold["html"], "f")[0].css("a[href]")
    shown = [(letters(link.attributes["href"] or ""), letters(link.text())) for link in links]
    for post in gold["gold_standard_annotation"]:
        user = (post.get("user") or {}).get("surface_form", "")
        ending = re.sub(r"\.\d+$", "", user.rstrip("/").rpartition("/")[2])
        whole = letters(user)
        yield {
            whole,
            letters(ending),
            *(name for to, name in shown if whole and to.endswith(whole)),
        }


def verdict(gold):
    try:
        page = read(gold["html"].encode())
    except Refusal:
        return "refused"
    wanted = list(names(gold))
    if len(page.posts) != len(wanted):
        return "wrong"
    authors = [letters(post.author) for post in page.posts]
    # A page that shows the newest post first is turned round.
    orders = (authors, authors[::-1])
    return "right" if any(all(map(set.__contains__, wanted, o)) for o in orders) else "wrong"


@pytest.mark.parametrize("which", HALVES)
def test_harvest(which):
    pages = (json.loads(path.read_bytes()) for path in sorted(folder("KRONIKA_HARVEST").iterdir()))
    figures = Counter(verdict(gold) for gold in pages if half(gold) == which)
    print(f"\nharvest, {which}: {dict(figures)} of {figures.total()}")
    assert figures["right"] > figures["refused"] + figures["wrong"]


@pytest.mark.parametrize(
    ("engine", "posts"),
    {
        "NodeBB": 13,
        "Xenforo1": 25,
        "Xenforo2": 8,
        "phpBB": 25,
        "vBulletin3": 20,
        "vBulletin4": 10,
        "vBulletin5": 15,
    }.items(),
)
def test_nettally(engine, posts):
    page = read((folder("KRONIKA_NETTALLY") / f"{engine}.html").read_bytes())
    print(f"\nNetTally, {engine}: {len(page.posts)} of {posts} posts")
    assert (len(page.posts), page.guess) == (posts, None)
    assert all(post.author and post.time.moment for post in page.posts)
