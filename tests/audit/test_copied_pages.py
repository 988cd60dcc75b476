"""A copied page in the journal: pasted again, edited, and met again as a saved page."""

import pytest

from tests import threads
from tests.threads import Written
from tests.web.tabs import open_desk, visit

POSTS = [("Mester", "Roll to cross."), ("Bori", "3d10: 8, 2, 6"), ("Ede", "3d10: 5, 5, 9")]
SAVED = [Written(n, *post) for n, post in enumerate(POSTS, 11)]


def copy_of(posts=POSTS, date="Mon Mar 02, 2026 1:37 pm"):
    return "".join(f"Re: The ford\nPost by {a} » {date}\n\n{text}\nTop\n" for a, text in posts)


def counts(answer):
    return answer["new_posts"], answer["new_versions"]


def test_pasting_a_page_again_adds_only_what_is_new(gm):
    first = gm("paste", copy_of(POSTS[:2], "Yesterday, 1:37 pm"))
    again = gm("paste", copy_of())
    assert counts(again) == (1, 0)
    assert [p["id"] for p in again["posts"][:2]] == [p["id"] for p in first["posts"]]
    assert [r["roller"] for p in again["posts"] for r in p["rolls"]] == ["Bori", "Ede"]
    head = gm.head
    assert counts(gm("paste", copy_of())) == (0, 0)
    assert gm.head == head


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    "dates",
    [
        ("Mon Mar 02, 2026 11:37 pm", "Tue Mar 03, 2026 9:37 am"),
        ("Mon Mar 02, 2026 1:37 pm", "Today, 1:37 pm"),
        ("Mar 02, 2026", "Mar 04, 2026"),
    ],
)
def test_a_page_is_known_again_however_its_dates_are_printed(gm, dates, step):
    answers = [gm(f"paste --thread t{n}", copy_of(date=d)) for n, d in enumerate(dates[::step])]
    assert [each["new_posts"] for each in answers] == [3, 0]


def test_a_roll_quoted_from_a_thread_of_long_ago_is_no_edit(gm):
    gm("paste --thread old", copy_of([("Anna", "1d10: 9"), ("Cili", "Ah.")], "02 Mar 2020 15:37"))
    gm.save(SAVED)
    quoting = [POSTS[0], ("Bori", "1d10: 9\n3d10: 8, 2, 6"), POSTS[2]]
    assert counts(gm("paste", copy_of(quoting))) == (0, 0)


def test_a_roll_that_has_gone_is_no_quote_of_another_thread(gm):
    gm.paste("5", "1d10: 1", "--thread", "old", author="Anna")
    gm("paste", copy_of([POSTS[0], ("Bori", "I try.\n1d10: 1"), POSTS[2]]))
    gm.save([SAVED[0], Written(12, "Bori", "I try."), SAVED[2]])
    assert gm.findings() == [("roll-vanished", None)]


@pytest.mark.parametrize("later", ["paste", "import"])
def test_an_edit_is_a_version_and_a_finding(gm, later):
    gm("paste", copy_of())
    edited = [POSTS[0], ("Bori", "3d10: 8, 9, 6"), POSTS[2]]
    pages = [Written(n, *post) for n, post in enumerate(edited, 11)]
    assert counts(gm("paste", copy_of(edited)) if later == "paste" else gm.save(pages)) == (0, 1)
    assert gm.findings() == [("roll-changed", None)]


def test_a_post_of_the_same_minute_on_the_next_page_is_no_edit(gm):
    gm("paste", copy_of())
    assert counts(gm("paste", copy_of([("Ede", "3d10: 1, 1, 2"), POSTS[0][::-1]]))) == (2, 0)


def test_two_posts_that_read_the_same_are_two(gm):
    twice = [*POSTS, POSTS[2]]
    assert counts(gm("paste", copy_of(twice))) == (4, 0)
    assert counts(gm("paste", copy_of([*twice, POSTS[2]]))) == (1, 0)


@pytest.mark.parametrize("order", ["csc", "scs"])
def test_a_saved_page_and_a_copy_in_another_zone_hold_the_same_posts(gm, order):
    signed = copy_of([(a, f"{text}\nMy signature") for a, text in POSTS], "02 Mar 2026 15:37")
    answers = [gm("paste", signed) if way == "c" else gm.save(SAVED) for way in order * 2]
    assert [counts(each) for each in answers] == [(3, 0)] + [(0, 0)] * 5
    assert gm.findings() == []
    assert len(gm("inbox")["rolls"]) == 2


def test_the_rest_of_a_quote_does_not_vanish_from_the_saved_page(gm):
    gm.save([Written(3, "Anna", "Before.<br>1d10: 9")])
    gm("paste", copy_of([POSTS[0], ("Bori", "Anna wrote:\nBefore.\n1d10: 9\n3d10: 8, 2, 6")]))
    gm.save(SAVED)
    assert gm.findings() == []
    assert len(gm("inbox")["rolls"]) == 3


def test_the_saved_page_corrects_an_author_that_the_copy_had_wrong(gm):
    gm("paste", copy_of([POSTS[0], ("Moderator", POSTS[1][1]), ("Ede Premium", POSTS[2][1])]))
    assert counts(gm.save(SAVED)) == (0, 0)
    assert [roll["roller"] for roll in gm("inbox")["rolls"]] == ["Bori", "Ede"]


def test_a_post_that_was_pasted_alone_is_known_in_its_page(gm):
    gm.paste("12", "3d10: 8, 2, 6", author="Bori")
    assert counts(gm("paste", copy_of())) == (2, 0)
    assert counts(gm.save(SAVED)) == (0, 0)


def test_several_posts_are_never_silently_one(gm):
    line = "paste --post 1 --author Mester"
    assert "3 posts, by Mester, Bori, Ede" in gm.refused(line, copy_of())["error"]
    assert gm(f"{line} --force --reason recap", copy_of())["new_posts"] == 1
    diary = "Monday camp\n2026-03-02 08:00\nRain.\nRiver camp\n2026-03-03 08:00\nSun."
    assert "looks like 2" in gm.paste("2", diary)["notices"][0]
    assert "both" in gm.refused("paste --post 3", "1d10: 4")["error"]


def test_the_desk_shows_the_posts_before_it_keeps_them(gm):
    head, text = gm.head, copy_of([("<b>Bori</b>", "1 < 2"), *POSTS])
    page = visit(open_desk(gm), "/record/paste").press("Paste a post", text=text)
    assert "nothing is recorded yet" in page.text and "<b>Bori</b>" in page.text
    assert gm.head == head
    assert "New: 4" in page.press("Yes, record it").text


def test_the_desk_prefers_the_clipboards_html(gm):
    page = visit(open_desk(gm), "/record/paste")
    page.press("Paste a post", text=copy_of(), html=threads.page(SAVED)).press("Yes, record it")
    assert [roll["ref"] for roll in gm("inbox")["rolls"]] == ["12", "13"]


def test_a_ruling_tells_of_an_edit_but_not_of_a_post_that_was_only_read_again(gm):
    gm("character add Bori hp=9 strength=3 --player Bori")
    ref = gm("paste", copy_of())["posts"][1]["id"]
    gm("paste --thread ford", copy_of())
    gm("paste", copy_of([POSTS[0], ("Bori", "Oops.\n3d10: 8, 2, 6"), POSTS[2]]))
    roll = gm(f"check Bori strength --post {ref}")["seq"]
    dispute = gm(f"dispute open {roll} --from Ede --claim edited")["seq"]
    told = gm.text(f"dispute show {dispute} --format plain")
    assert ("Post by Bori was edited" in told, "saved again" in told) == (True, False)
