"""Working through the inbox, and mending posts, on the desk."""

import pytest

from tests import threads
from tests.web.tabs import Tab, open_desk, visit


@pytest.fixture
def desk(gm):
    gm.paste("1", "4d10: 1, 2, 3, 4\n1d10: 5")
    gm.paste("2", "1d10: 6\nI roll 3d10 and get nine, three and five", author="bob")
    return open_desk(gm)


def waiting(gm):
    return [roll["faces"] for roll in gm("inbox")["rolls"]]


def post_page(desk):
    return Tab(desk, desk.get(visit(desk, "/inbox").html.css_first(".rolls a").attributes["href"]))


def test_one_click_dismisses_the_oldest(desk, gm):
    visit(desk, "/inbox").press("Dismiss")
    assert waiting(gm) == [[5], [6]]


def test_only_what_the_filter_shows_is_dismissed(desk, gm):
    page = visit(desk, "/inbox").press("Filter", player="bob")
    assert "1, 2, 3, 4" not in page.text
    form = next(n for n in page.html.css("details") if "Dismiss all of these" in n.text())
    page.html = form
    page.press("Dismiss", reason="old")
    assert (waiting(gm), gm("inbox")["unread"]) == ([[1, 2, 3, 4], [5]], [])


def test_an_unread_line_is_given_its_dice(desk, gm):
    visit(desk, "/inbox").press("Give the dice", dice="9 3 5")
    assert (waiting(gm)[-1], gm("inbox")["unread"]) == ([9, 3, 5], [])


def test_a_post_is_mended_on_its_page(desk, gm):
    post_page(desk).press("Join the rolls")
    assert waiting(gm) == [[1, 2, 3, 4, 5], [6]]
    post_page(desk).press("Split the roll", sizes="2")
    assert waiting(gm) == [[1, 2], [3, 4, 5], [6]]
    post_page(desk).press("Correct the author", author="Cili")
    post_page(desk).press("Match a nickname", account="cili77")
    assert gm("inbox")["rolls"][0]["roller"] == "cili77"
    post_page(desk).press("Dismiss", posts="1:4 1:5", reason="prices")
    assert waiting(gm) == [[6]]


def test_a_wrong_filter_or_form_is_refused(desk):
    assert "No player is called" in visit(desk, "/inbox?player=nobody").text
    assert "Not recorded" in post_page(desk).press("Split the roll", sizes=" ").text


def test_an_old_receipt_does_not_quote_an_erased_text(desk, gm):
    typed = {"post": "1", "author": "anna", "text": "4d10: 1, 2, 3, 4\n1d10: 5\nMy address"}
    done = visit(desk, "/record/paste").press("Paste a post", **typed)
    assert "My address" in done.text
    gm("redact --post 1 --reason asked --yes")
    assert "My address" not in visit(desk, done.answer.request.full_path).text


def test_an_erasure_shows_its_text_before_and_never_after(desk, gm):
    gm.paste("1", "4d10: 1, 2, 3, 4\n1d10: 5\nMy address")
    preview = post_page(desk).press("Erase the text…", reason="asked")
    assert "My address" in preview.text
    assert preview.answer.headers["Cache-Control"] == "no-store"
    for _ in range(2):
        page = preview.press("Yes, record it")
        assert "Text is erased" in page.text and "My address" not in page.text


def test_only_the_dry_run_of_an_erasure_quotes_the_note(gm):
    gm('character add Ada hp=15 --note "her address"')
    assert "her address" in gm.text("redact 2 --reason asked --dry-run")
    assert "her address" not in repr(gm.campaign.record("redact", seq=2, reason="asked"))


def test_a_post_pasted_on_the_page_of_a_saved_thread_joins_it(gm):
    gm.save([threads.Written(1, "anna", "2d10: 1, 2")])
    typed = {"post": "2", "author": "anna", "text": "2d10: 3, 4"}
    visit(open_desk(gm), "/draft").press("Paste a post", **typed)
    (thread,) = gm.campaign.draft().threads
    assert (thread.name, [post.id for post in thread.posts]) == ("The inn", ["1", "2"])


def test_a_post_pasted_again_as_secret_is_hidden(desk, gm):
    assert len(gm.campaign.view("players").inbox(slice(None)).rolls) == 3
    gm.paste("1", "4d10: 1, 2, 3, 4\n1d10: 5", "--secret")
    assert len(gm.campaign.view("players").inbox(slice(None)).rolls) == 1
    assert waiting(gm) == [[1, 2, 3, 4], [5], [6]]


def test_dice_that_stand_in_a_posts_prose_are_not_called_typed(gm):
    gm("character add Ann hp=9 strength=2")
    gm.paste("1", "Ann heaves at the door (7, 3) and it gives.")
    seq = gm("check Ann strength --dice 7,3 --post 1")["seq"]
    assert "2d10, taken from the post" in gm.text(f"audit {seq}")
