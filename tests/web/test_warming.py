"""The desk works ahead between requests."""

import contextlib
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


@contextlib.contextmanager
def being_answered(app, gate):
    """A request that lasts as long as the block."""
    entered, left = gate
    slow = threading.Thread(target=app.test_client().get, args=["/slow"])
    slow.start()
    entered.wait()
    try:
        yield
    finally:
        left.set()
        slow.join()


@pytest.fixture
def gate(desk):
    entered, left = threading.Event(), threading.Event()
    desk.application.get("/slow")(lambda: entered.set() or (left.wait() and ""))
    return entered, left


def test_it_waits_while_a_request_is_answered(desk, readers, gate):
    warmer = warming.Warmer(desk.application)
    with being_answered(desk.application, gate):
        visit(desk, "/journal")
        (worker,) = warmer.threads.values()
        worker.join(0.5)
        assert readers == []
    worker.join()
    assert set(readers) == {worker}


def test_a_reading_does_not_wait_for_ever(desk, readers, gate, monkeypatch):
    reading, asked = threading.Event(), threading.Event()
    monkeypatch.setattr(warming, "_draft_a_post", lambda *_: reading.set() or asked.wait())
    monkeypatch.setattr(warming, "_LONGEST_PAUSE", 0.001)
    warmer = warming.Warmer(desk.application)
    visit(desk, "/journal")
    (worker,) = warmer.threads.values()
    assert reading.wait(120)
    with being_answered(desk.application, gate):
        asked.set()
        worker.join(120)
        assert not worker.is_alive()
