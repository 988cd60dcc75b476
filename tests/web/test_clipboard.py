"""Ctrl+A and Ctrl+C on a thread, and Ctrl+V on the desk, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests import threads
from tests.threads import Written

POSTS = [
    Written(11, "Bori", "3d10: 8, 2, 6"),
    Written(12, "Ede", "<blockquote>1d10: 1</blockquote>3d10: 5, 5, 9"),
]


@pytest.mark.parametrize("is_retouched", [False, True])
def test_the_clipboards_html_is_read_unless_the_text_is_changed(newcomer, page, is_retouched):
    newcomer.init()
    thread = page.context.new_page()
    thread.set_content(threads.page(POSTS))
    thread.keyboard.press("ControlOrMeta+A")
    thread.keyboard.press("ControlOrMeta+C")
    page.goto("/record/paste")
    page.get_by_label("Text", exact=True).press("ControlOrMeta+V")
    if is_retouched:
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Paste a post").click()
    page.get_by_role("button", name="Yes, record it").click()
    expect(page.locator("main")).to_contain_text("New: 2")
    refs = [roll["ref"] for roll in newcomer("inbox")["rolls"]]
    assert refs[0].startswith("c") if is_retouched else refs == ["11", "12"]
