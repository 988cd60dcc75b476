"""Fetching threads, from a forum of the test's own on the loopback."""

import contextlib
import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
from urllib3.util import connection, retry

from journal.audit.evidence import Evidence
from journal.campaign.reading.threads import thread_of_post
from journal.forum import fetching
from tests import threads
from tests.threads import Written
from tests.web.tabs import open_desk, upload, visit

FIRST, SECOND = "/viewtopic.php?t=7", "/viewtopic.php?t=7&start=2"
POSTS = [Written(n, "anna", f"2d10: {n}, 9") for n in range(1, 5)]


@pytest.fixture
def forum(monkeypatch):
    """Its clock moves only by waiting. A page is a text, (status, headers, body) or a function.

    It fails the test if a connection to it is left open.
    """
    forum = SimpleNamespace(pages={}, asked=[], times=[], now=0)

    def wait(seconds):
        forum.now += seconds

    monkeypatch.setattr(fetching, "sleep", wait)
    monkeypatch.setattr(fetching, "monotonic", lambda: forum.now)
    monkeypatch.setattr(fetching, "_PACE", fetching._Pace())
    monkeypatch.setattr(retry, "time", SimpleNamespace(sleep=wait))

    sockets, connect = [], connection.create_connection

    def watched(*args, **options):
        sockets.append(connect(*args, **options))
        return sockets[-1]

    monkeypatch.setattr(connection, "create_connection", watched)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            forum.asked.append(self.path)
            forum.times.append(forum.now)
            page = forum.pages.get(self.path) or forum.pages.get(urlsplit(self.path).path)
            page = page(self.path) if callable(page) else page or (404, {}, b"")
            status, headers, body = (200, {}, page.encode()) if isinstance(page, str) else page
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def handle(self):
            with contextlib.suppress(ConnectionError):  # the client has given up
                super().handle()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        forum.port = server.server_port
        forum.url = f"http://127.0.0.1:{forum.port}"
        yield forum
        server.shutdown()
    assert [each for each in sockets if each.fileno() != -1] == [], "left open"


def page(posts, onward=None):
    link = f'<a rel="next" href="{onward}">Next</a>' if onward else ""
    return threads.page(posts, "127.0.0.1").replace(
        "</body>", f'<div class="pagination">{link}</div></body>'
    )


@pytest.fixture
def ford(gm, forum):
    forum.pages = {FIRST: page(POSTS[:2], SECOND), SECOND: page(POSTS[2:])}
    gm(["thread", "set", "ford", "--url", forum.url + FIRST])
    return gm


def homes(gm):
    def read(journal, _):
        posts = Evidence(journal).posts.values()
        return {getattr(thread_of_post(journal, 1, p.latest), "name", None) for p in posts}

    return gm.campaign.view("gm").read(read)


def test_it_follows_the_pages_a_second_apart_and_sees_edits(ford, forum):
    assert ford("sync")["new_posts"] == 4
    assert (forum.asked, forum.times) == ([FIRST, SECOND], [0, 1])
    head = ford.head
    assert ford.campaign.record("sync", threads=["ford"]).result.failures == ()
    assert ford.head == head
    forum.pages[FIRST] = page([POSTS[0], Written(2, "anna", "2d10: 9, 9")], SECOND)
    assert ford("sync ford")["new_versions"] == 1
    assert ford.findings() == [("roll-changed", None)]


def test_fetched_posts_belong_to_their_thread_however_they_first_came(ford):
    ford.save(POSTS[:2], host="127.0.0.1")
    ford("paste", "Post by anna » Mon Mar 02, 2026 1:37 pm\n2d10: 3, 9\nTop")
    answer = ford("sync")
    assert (answer["new_posts"], answer["new_versions"], homes(ford)) == (1, 0, {"ford"})


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        ((403, {}, b""), "log in"),
        ('<html><body><form><input type="password"></form></body></html>', "login"),
        ((403, {"cf-mitigated": "challenge"}, b""), "bots"),
        ("<html><title>Just a moment...</title><body></body></html>", "bots"),
        ((302, {"Location": "http://localhost:PORT/away"}, b""), "another host"),
        ((302, {"Location": "/other"}, b""), "without end"),
        ((200, {"Content-Length": 900}, b"<html>"), "broke off"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 2**24)), "10 MB"),
        ((500, {}, b""), "HTTP 500"),
        ((404, {}, b""), "no such page"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 20 else "",
)
def test_a_thread_that_fails_says_why_and_the_others_go_on(ford, forum, answer, why):
    if isinstance(answer, tuple):
        headers = {k: str(v).replace("PORT", str(forum.port)) for k, v in answer[1].items()}
        answer = answer[0], headers, answer[2]
    forum.pages["/other"] = answer
    ford(["thread", "set", "camp", "--url", f"{forum.url}/other"])
    result = ford.run("sync camp ford --json")
    told = json.loads(result.stdout)
    assert (result.exit_code, told["new_posts"]) == (1, 4)
    assert why in told["failed"][0]["error"] and "paste" in result.stderr
    assert "/away" not in forum.asked
    assert all(b - a >= 1 for a, b in zip(forum.times, forum.times[1:], strict=False))


def test_a_next_link_to_another_host_is_not_followed(ford, forum):
    forum.pages[FIRST] = page(POSTS[:2], f"http://localhost:{forum.port}{SECOND}")
    ford.run("sync")
    assert forum.asked == [FIRST]


def test_a_partial_fetch_keeps_its_pages_and_makes_nothing_vanish(ford, forum):
    whole, forum.pages[SECOND] = forum.pages[SECOND], (500, {}, b"")
    answer = ford("sync", code=1)
    assert (answer["new_posts"], answer["failed"][0]["partial"]) == (2, True)
    for forum.pages[SECOND] in (whole, (500, {}, b""), whole[:-120]):
        ford.run("sync")
    assert ford.findings() == []


def test_it_waits_as_long_as_the_forum_asks_or_leaves_it_alone(ford, forum):
    answers = [(429, {"Retry-After": 7}, b""), page(POSTS), (503, {"Retry-After": 900}, b"")]
    forum.pages[FIRST] = lambda _: answers.pop(0)
    ford("sync")
    assert forum.times == [0, 7]
    ford(["thread", "set", "camp", "--url", forum.url + SECOND])
    assert ["900 seconds" in each["error"] for each in ford("sync", code=1)["failed"]] == [True] * 2
    assert len(forum.asked) == 3


def test_a_silent_forum_is_given_up(ford, forum, monkeypatch):
    monkeypatch.setattr(fetching, "PATIENCE", 0.05)
    over = threading.Event()
    forum.pages[FIRST] = lambda _: over.wait() and ""
    try:
        assert "did not answer" in ford("sync", code=1)["failed"][0]["error"]
    finally:
        over.set()


def test_others_can_record_while_it_fetches(ford, forum):
    forum.pages[SECOND] = lambda _: ford.campaign.record("advance") and page(POSTS[2:])
    assert "New: 4" in visit(open_desk(ford), "/").press("Check for new posts").text


def test_a_discourse_topic_comes_in_chunks(gm, forum):
    def post(n):
        return {"id": n, "post_number": n, "username": "anna", "cooked": f"<p>1d100: {n}</p>"}

    def chunk(path):
        ids = parse_qs(urlsplit(path).query)["post_ids[]"]
        return json.dumps({"post_stream": {"posts": [post(int(n)) for n in ids]}})

    stream = {"posts": [*map(post, range(1, 21))], "stream": [*range(1, 46)]}
    forum.pages = {"/t/9.json": json.dumps({"id": 9, "post_stream": stream})}
    gm(["thread", "set", "ford", "--url", f"{forum.url}/t/the-ford/9/31"])
    assert gm("sync", code=1)["new_posts"] == 20
    forum.pages["/t/9/posts.json"] = chunk
    assert (gm("sync")["new_posts"], len(forum.asked), homes(gm)) == (25, 5, {"ford"})


def test_what_cannot_be_fetched_is_not_tried(gm):
    assert "No open thread has an address" in gm.refused("sync")["error"]
    gm("thread set ford --url file:///thread.html")
    assert "no web address" in gm("sync", code=1)["failed"][0]["error"]
    assert "Did you mean ford" in gm.refused("sync frod")["error"]
    assert "of its own" in gm.refused("run -", "sync")["error"]


UNKNOWN = "<html><head><title>The ford</title></head><body>{}</body></html>".format(
    "".join(
        f'<div class="letter" id="letter-{n}"><a class="author" href="/member/{name}">{name}</a>'
        f'<span class="date">2026-03-02 13:3{n}</span><div class="text">{name} wades into the '
        f"river, and feels for the stones of the old ford.<br>2d10: {n}, 9</div></div>"
        for n, name in enumerate(["Anna", "Bori", "Ede", "Anna"], 1)
    )
)


def test_a_guess_is_shown_once_and_outlives_a_settings_file(gm):
    file = gm.file("page.html", UNKNOWN)
    text = gm.text(["import", file, "--dry-run"])
    assert "is a guess" in text and "Bori wades" in text
    assert gm(["import", file])["guessed"][0]["posts"][1]["author"] == "Bori"
    gm(["import", "--forum", gm.file("forum.toml", 'k = "keep"')])
    answer = gm(["import", file])
    assert (answer["guessed"], answer["new_posts"]) == ([], 0)


@pytest.mark.parametrize("way", ["sync", "import"])
def test_the_desk_asks_before_it_keeps_a_guess(ford, forum, way):
    forum.pages[FIRST], head, desk = UNKNOWN, ford.head, open_desk(ford)
    if way == "sync":
        tab = visit(desk, "/?thread=ford").press("Check for new posts")
    else:
        tab = visit(desk, "/record/import").press("Import saved pages", threads=upload(UNKNOWN))
    assert "is a guess" in tab.text and ford.head == head
    assert "New: 4" in tab.press("Yes, record it").text
