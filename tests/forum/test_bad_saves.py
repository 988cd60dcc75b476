import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal.errors import Refusal
from journal.forum import readers
from tests.forum import saves
from tests.forum.saves import board, forumotion, html, page, pages, phpbb, texts


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("", "is empty"),
        (html('<form><input type="password"></form>'), "login form"),
        (html("<p>No such topic.</p>"), "No posts were found"),
        (html('<div class="chatlog"></div>'), "read as JSON"),
        (html("<p>a<p>b<p>c<p>" + saves.RPOL_LOG.splitlines()[0]), "No posts were found"),
        (board(phpbb(1, "x"))[:400], "cut off"),
        (board(phpbb(1, "<div>" * 50_000)), "nested"),
        (html("".join(f"<div><font size={n}>x</div>" for n in range(3000))), "unclosed"),
        ("I rolled a 14.", "kronika paste"),
        ("author,date,text\nIda,,a", "no column id"),
        (bytes(range(256)) * 4, "not a text file"),
        ("{\\rtf1\\ansi\n" + saves.RPOL_LOG + "}", "plain text"),
        (b"bplist00" + saves.XENFORO.encode(), "HTML only"),
        ("Guild: Ford\nChannel: ic\n\n[1/4/2024 6:20 PM] bori\nHi", "export Discord as JSON"),
        (b"PK\x03\x04", "workbook"),
        ("MIME-Version: 1.0\nContent-Type: multipart/related\n\n", "no page in it"),
        ('{"messages": [{"id": "1"', "cut off"),
        ('{"messages": 3}', "shape of an export"),
        ('{"a":' + "[" * 50_000, "damaged"),
        ('{"errors": ["You need to log in"]}', "Log in"),
        ('[{"id": 1}]', "neither"),
        (saves.discord(), "no posts"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_with_nothing_to_read_is_refused_with_its_cause(saved, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        pages(saved)
    assert refusal.value.values["file"] == "f"


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(readers, "LARGEST_FILE", 10)
    with pytest.raises(Refusal, match="larger than"):
        pages(saves.TABLE)


@pytest.mark.parametrize("theme", ["phpbb2", "phpbb3", "awesomebb"])
def test_wherever_a_page_is_cut_no_half_post_comes_out(theme):
    first = forumotion(1, "Été", theme=theme)
    second = forumotion(2, "<!-- a > b -->Dés : 3, 9<script>1 > 0</script> é", theme=theme)
    whole = html(first + second).encode()
    posts = page(whole).posts
    for end in range(whole.index(second.encode()), whole.index(b"</body>"), 3):
        read = page(whole[:end])
        assert read.posts in (posts[:1], posts)
        assert (read.unbroken, "cut off" in str(read.notices[0])) == (False, True)


def test_a_post_with_no_text_to_show_breaks_the_run():
    read = page(board(phpbb(1, "x"), '<div class="post" id="p2">Ignored</div>', phpbb(3, "y")))
    assert (read.unbroken, "left out: 2" in str(read.notices[0])) == (False, True)


def test_deep_nesting_below_the_limit_is_read():
    assert texts(page(board(phpbb(1, "<span>" * 980 + "x" + "</span>" * 980))).posts[0]) == ["x"]


def test_tags_that_a_long_page_never_closes_are_not_nesting():
    posts = [phpbb(n, "<b><ul><li>a<li>b</ul><font>c") for n in range(1, 400)]
    assert len(page(board(*posts)).posts) == 399


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("iso-8859-2", "iso-8859-2", "Tűzőrség"),
        ("windows-1251", "cp1251", "Иван"),
        ("utf-8", "cp1250", "Az őrség előtt egyszerű tűz ég, és ő győzött."),
        ("iso-8859-1", "utf-8", "Tűzőrség"),
        ("nonsense", "cp1252", "Où est la sœur ?"),
        ("iso-8859-1", "cp1252", "Sûr, à l’été"),
        ("iso-8859-1", "cp1252", "La acción de mañana"),
        ("koi8-r", "koi8-r", "Бросок"),
        ("utf-8", "utf-16", "Tűzőrség"),
    ],
)
def test_a_page_is_read_as_it_declares_unless_it_is_unicode(declared, encoding, text):
    saved = html(
        forumotion(1, text, name="Ida", theme="blank"), head=f'<meta charset="{declared}">'
    )
    assert texts(page(saved.encode(encoding)).posts[0]) == [text]


def test_only_a_code_page_that_is_not_declared_is_named():
    post = forumotion(1, "Tűzőrség", name="Ida", theme="blank")
    declared = html(post, head='<meta charset="windows-1250">').encode("cp1250")
    assert not page(declared).notices
    assert "was read as" in str(page(declared.replace(b"charset", b"x")).notices[0])


def test_an_archive_may_declare_the_charset_of_its_page():
    saved = html(forumotion(1, "Бросок", name="Ida", theme="blank"))
    header = "MIME-Version: 1.0\nContent-Type: text/html; charset=koi8-r\n\n"
    read = page((header + saved).encode("koi8-r", "xmlcharrefreplace"))
    assert texts(read.posts[0]) == ["Бросок"]


WHOLE = [
    each.encode()
    for each in (
        *(html(forumotion(1, "a<hr>b", theme=theme)) for theme in saves.THEMES),
        board(phpbb(1, "a"), footer="All times are UTC + 1 hour"),
        saves.XENFORO,
        saves.RPOL,
        saves.RPOL_LOG,
        saves.TABLE,
        saves.discord(saves.message(1, saves.user("Avrae", bot=True), "<@1> 4")),
        saves.discourse(saves.reply(1, "discobot", "<p>a</p>")),
    )
]
PIECES = st.binary(max_size=6) | st.sampled_from(
    [b"<", b'"', b"</div>", b"<table>", b"<frameset>", b"<plaintext>", b"9" * 5000, b"[", b"\n"]
)


@settings(max_examples=200)
@given(st.sampled_from(WHOLE), st.floats(0, 1), st.integers(0, 2000), PIECES)
def test_no_damage_crashes_a_reader(whole, place, lost, piece):
    at = int(place * len(whole))
    with contextlib.suppress(Refusal):
        assert all(each.posts for each in pages(whole[:at] + piece + whole[at + lost :]))


@given(st.binary())
def test_no_bytes_crash_a_reader(data):
    with contextlib.suppress(Refusal):
        pages(data)
