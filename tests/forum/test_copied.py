"""Copied pages, made up after what a browser copies from each kind of forum."""

import datetime

import pytest

from journal.errors import Refusal
from journal.forum import copied
from journal.forum.posts import ForumSettings
from journal.forum.readers.source import Source

POSTS = [("Mester", "The river is high."), ("Sam", "3d10: 8, 2, 6"), ("Kis Ede", "3d10: 5, 5, 9")]
SHAPES = {
    "phpBB": "User avatar\n{a}\nPosts: 4\nJoined: 05 Aug 2011 01:25\nRe: Ford\nQuote\n"
    "Postby {a} » 04 Jan 2025 18:2{n}\n\n{t}\nTop",
    "phpBB hu": "Re: Gázló\nHozzászólásSzerző: {a} » 2025.01.04. 18:2{n}\n{t}\nVissza a tetejére",
    "phpBB fr": "Re: Gué\npar {a} » Sam 4 Jan 2025 18:2{n}\n{t}\n{a}\n \nMessages: 1\nHaut",
    "Forumactif": "Re: Gué\nMessage par {a} Sam 4 Jan - 18:2{n}\n\n{t}\n{a}\n{a}\nAdmin\n"
    "Messages : 12\nDate d'inscription : 02/01/2020\nRevenir en haut Aller en bas",
    "Forumactif 2": "{a}\n{a}\nAdmin\nMessages : 12\n"
    "MessageSujet: Re: Gué   Sam 4 Jan - 18:2{n}\n{t}\nRevenir en haut Aller en bas",
    "Forumotion hu": "{a}\nKalandor\nHozzászólások száma : 3\n"
    "TémanyitásTárgy: Re: Gázló   Szomb. Jan. 04, 2025 6:2{n} pm\n{t}\nVissza az elejére Go down",
    "XenForo": "{a}\n{a}\nMember\nJoined\tApr 5, 2020\nMessages\t42\n"
    "Jan 4, 2025\n#{n}\n{t}\n \nLike Reply",
    "XenForo 1": "{a} Member\nJoined:\nMar 8, 2010\nMessages:\n73\n{t}\n \n{a}, Jan 4, 2025 #{n}",
    "SMF": "{a}\nNewbie\n*\nPosts: 16\nRe: Ford\n« Reply #{n} on: January 04, 2025, 06:2{n}:03 PM »"
    "\n{t}\n Logged\nAll that is gold does not glitter",
    "MyBB": "{a}\nMember\n***\nPosts: 9\nThreads: 1\nJoined: Jan 2020\n#{n}\n"
    "01-04-2025, 06:2{n} PM\n{t}\nFind Reply",
    "vBulletin": "01-04-2025, 06:2{n} PM #{n}\n{a}\nView Profile\nJoin Date\nAug 2011\nPosts\n819\n"
    "{t}\n Reply With Quote",
    "vBulletin 3": "  #{n}  \nOld 01-04-2025, 06:2{n} PM\n{a}'s Avatar\t\n{a} {a} is offline\n"
    "Join Date: Oct 2005\nPosts: 7,430\n{t}\n__________________\nMy signature\nReply With Quote",
    "RPoL": "{a}\nplayer, 12 posts\nHP 9/10\nSat 4 Jan 2025\nat 18:2{n}\nmsg #{n}\n{t}",
    "Discord": "{a} — Yesterday at 6:2{n} PM\n{t}",
    "Discord hu": "{a}\nAPP\n — 2025. 01. 04. 18:2{n}\n{t}",
    "Discord today": "{a} — 18:2{n}\n{t}",
    "Discourse": "post by {a} on Jan 4\n\n{a}\nJan 4\n{t}\n\nReply",
    "Discourse plain": "{a} 4 January 2025 18:2{n} #{n}\n{t}\n2 Likes",
    "one line": "{a} | 2025-01-04 18:2{n}\n{t}",
    "two lines": "{a}\n4 janvier 2025 à 18:2{n}\n{t}",
}


def read(text, html=None):
    now = datetime.datetime(2025, 1, 5, tzinfo=datetime.UTC)
    return copied.read(
        text, html, Source(name="", settings=ForumSettings(), saved_at=now, zone=None)
    )


def told(page):
    return [(post.author, "\n".join(each.text for each in post.passages)) for post in page.posts]


def copy_of(posts, shape="phpBB"):
    blocks = (SHAPES[shape].format(a=a, t=t, n=n) for n, (a, t) in enumerate(posts, 1))
    return "The ford\nPage 1 of 1\n" + "\n".join(blocks)


@pytest.mark.parametrize("shape", SHAPES)
def test_each_post_has_its_author_its_date_and_nothing_but_its_text(shape):
    page = read(copy_of(POSTS, shape))
    assert told(page) == POSTS
    assert all(post.time.moment for post in page.posts)


@pytest.mark.parametrize(
    "quote",
    [
        "Sam wrote: ↑\nSat Jan 04, 2025 6:21 pm\nI wade in.\n3d10: 8, 2, 6",
        "Sam a écrit:I wade in.\n3d10: 8, 2, 6",
        "Sam írta:\nI wade in.\n3d10: 8, 2, 6",
        "Quote from: Sam on January 04, 2025, 06:21:03 PM\nI wade in.\n3d10: 8, 2, 6",
        "Quote:\nOriginally Posted by Sam\nI wade in.\n3d10: 8, 2, 6",
        "Ede said:\nFrom another page.\n1d10: 3\nClick to expand...",
        " Sam:\n3d10: 8, 2, 6",
    ],
)
def test_a_quote_stays_out(quote):
    page = read(copy_of([("Sam", "I wade in.\n3d10: 8, 2, 6"), ("Ada", f"{quote}\n1d10: 4")]))
    assert told(page)[1] == ("Ada", "1d10: 4")
    assert not page.notices


def test_a_quote_whose_end_cannot_be_told_is_warned_of_unless_the_html_tells_it():
    posts = [POSTS[0], ("Ada", "Sam wrote:\nElsewhere.\n1d10: 9\n1d10: 4")]
    text = copy_of(posts)
    assert "where it ends" in str(read(text).notices[0])
    html = text.replace("Sam wrote", "<blockquote>Sam wrote").replace(": 9", ": 9</blockquote>")
    assert told(read(text, html.replace("\n", "<br>")))[1] == ("Ada", "1d10: 4")


def test_a_chats_next_message_is_by_the_same_author():
    page = read("Sam — Today at 6:20 PM\nI jump.\n[6:21 PM]\n1d10: 4\nAda — Today at 6:22 PM\nOh.")
    assert [author for author, _ in told(page)] == ["Sam", "Sam", "Ada"]


@pytest.mark.parametrize("text", ["I climb.\n2d10: 7, 8", "§", "#1\n#2", "Jan 4, 2025\n#1", "<p>"])
def test_text_without_posts_is_refused(text):
    with pytest.raises(Refusal, match="No posts"):
        read(text)


@pytest.mark.parametrize("end", [" \n", "\xa0\r\n", "\r", "\n\n", "\n\t"])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_space_between_lines_does_not_matter(shape, end):
    text = copy_of(POSTS, shape)
    assert read(text.replace("\n", end)).posts == read(text).posts
