"""The desk works ahead between requests."""

import threading

import pytest

from journal.audit import parts
from journal.web import warming
from tests.web.tabs import open_desk, visit


@pytest.fixture
def readers(monkeypatch):
    """The threads in which the forum's posts are read."""
    found, read = [], parts._evidence
    monkeypatch.setattr(
        parts, "_evidence", lambda *given: found.append(threading.current_thread()) or read(*given)
    )
    monkeypatch.setattr(warming, "_SECONDS_FOR_THE_FIRST_PAGE", 0)
    return found


@pytest.fixture
def desk(gm):
    gm.play("character add Ann hp=20 strength=2 --player anna")
    gm.paste("1", "2d10: 3, 4", author="anna")
    gm("check Ann strength --post 1")
    return open_desk(gm)


def test_a_first_audit_finds_the_posts_read_and_sees_what_has_changed_since(gm, desk, readers):
    warmer = warming.Warmer(desk.application)
    visit(desk, "/journal")
    (worker,) = warmer.threads.values()
    worker.join()
    for page in ("/inbox", "/audit", "/luck"):
        visit(desk, page)
    assert set(readers) == {worker}
    gm.paste("1", "2d10: 9, 4", author="anna")
    assert "saved as 3, 4, and later" in visit(desk, "/audit").text


def test_it_waits_while_a_request_is_answered(desk, readers):
    warmer, entered, left = warming.Warmer(desk.application), threading.Event(), threading.Event()
    desk.application.get("/slow")(lambda: entered.set() or (left.wait() and ""))
    slow = threading.Thread(target=desk.application.test_client().get, args=["/slow"])
    slow.start()
    entered.wait()
    visit(desk, "/journal")
    (worker,) = warmer.threads.values()
    worker.join(0.5)
    early = list(readers)
    left.set()
    slow.join()
    worker.join()
    assert (early, set(readers)) == ([], {worker})
