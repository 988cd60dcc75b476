"""Pages that real forums served. They are other people's, and so are not kept here."""

import csv

import pytest

from tests.forum.saves import page, texts, when


def test_each_sample_gives_as_many_posts_as_its_list_says(reference):
    listed = (reference / "samples/SOURCES.tsv").read_text("utf-8").splitlines()
    for row in csv.DictReader(listed, delimiter="\t", quoting=csv.QUOTE_NONE):
        if not row["file"].endswith(".jsonl"):
            read = page((reference / "samples" / row["file"]).read_bytes())
            assert (len(read.posts), read.notices) == (int(row["posts"]), ())
            assert all(post.author and post.passages and post.time.moment for post in read.posts)


@pytest.mark.parametrize(
    ("file", "forum", "author", "first", "edited"),
    [
        (
            "phpbb_nationstates_419.html",
            "forum.nationstates.net",
            "Keahou",
            "2009-05-08T02:03-07:00",
            ["6910"],
        ),
        (
            "phpbb_openoffice_63160.html",
            "forum.openoffice.org",
            "Hagar Delest",
            "2013-07-28T11:59+02:00",
            [],
        ),
        ("phpbb_videolan_145604.html", "forum.videolan.org", "Mari", "2018-07-20T20:59+02:00", []),
        (
            "xenforo_macrumors_2183765.html",
            "forums.macrumors.com",
            "ilikewhey",
            "2019-06-03T09:12-07:00",
            [],
        ),
        ("discourse_topic.json", "discourse/57", "samsaffron", "2013-02-04T15:26-05:00", ["83"]),
    ],
)
def test_authors_dates_and_edits(reference, file, forum, author, first, edited):
    read = page((reference / "samples" / file).read_bytes())
    assert (read.forum, read.posts[0].author, when(read.posts[0])) == (forum, author, first)
    assert [post.id for post in read.posts if post.edited] == edited
    lines = [line for post in read.posts for line in texts(post)]
    assert not [line for line in lines if line.endswith(("wrote:", "said:", "in total."))]
