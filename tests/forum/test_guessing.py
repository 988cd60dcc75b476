"""Forums that no reader knows. The pages are invented."""

import pytest

from journal.errors import Refusal
from journal.forum.posts import ForumSettings
from journal.forum.readers import read_pages
from tests.forum.saves import BUDAPEST, SAVED, html, page, texts, when

SAID = [
    (501, "Mesélő", "2024. jan. 4. 18:00", "A folyó megáradt, a révész hazament. Dobjatok!"),
    (517, "Győző", "2024. jan. 4. 18:20", "Nyakamba kötöm a csizmám. 3d10: 8, 2, 6"),
    (530, "Éva", "2024. jan. 5. 9:45", "Utána megyek, és fogom a kötelet."),
]
CARD = """<div class="hsz" id="h{0}"><div class="adatok"><a href="/adatlap/{1}">{1}</a>
    <span>Csatlakozott: 2019.02.03. 10:00</span></div><div class="mikor">{2}</div>
    <div class="szoveg">{3}</div><div class="alairas">Szerencse: 1d6 = 6</div>
    <a href="/valasz">Válasz</a></div>"""
LAYOUTS = {
    "cards": CARD,
    "rows": """<tr id="m{0}"><td class="pseudo">{1}</td><td class="quand">{2}</td></tr>
        <tr><td class="texte" colspan="2">{3}</td></tr>""",
    "list": """<li><p class="meta"><b class="auteur">{1}</b> <a href="#post{0}"><span>{2}</span></a>
        </p><div class="corps"><p>{3}</p></div></li>""",
    "footer": """<article data-post-id="{0}"><div class="text">{3}</div>
        <footer><a href="/u/{1}">{1}</a> <span class="date">{2}</span></footer></article>""",
}
LOGIN = '<form><input type="password"></form>'


def thread(layout=CARD, said=SAID, before="", after=""):
    posts = "".join(layout.format(*each) for each in said)
    holder = {"<tr": "table", "<li": "ul"}.get(layout[:3], "div")
    return html(f'{LOGIN}<h1>A gázló</h1>{before}<{holder} class="all">{posts}</{holder}>{after}')


def saying(text, layout=CARD):
    return thread(layout, [SAID[0], (*SAID[1][:3], text), SAID[2]])


def read(saved, layouts=None, address=None):
    settings = ForumSettings(layouts=layouts or {})
    options = {"saved_at": SAVED, "zone": BUDAPEST, "language": "en", "address": address}
    return read_pages(saved.encode(), "f", settings=settings, **options)[0]


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_posts_are_found_by_what_repeats(layout):
    found = page(thread(layout))
    assert [(p.id, p.author, p.time.raw, *texts(p)) for p in found.posts] == [
        (str(number), *rest) for number, *rest in SAID
    ]
    assert (found.forum, found.thread, found.unbroken) == ("gue.example", "12", True)
    assert when(found.posts[2]) == "2024-01-05T09:45+01:00"


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_remembered_layout_reads_a_single_post_the_same(layout):
    first = read(thread(layout))
    later = read(thread(layout, SAID[2:]), {first.forum: first.guess})
    assert (later.posts, later.guess) == (first.posts[2:], None)
    with pytest.raises(Refusal):
        read(thread(layout, SAID[2:]))


@pytest.mark.parametrize("ids", [("0", "517", "530"), ("007", "017", "030")])
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_an_id_may_be_0_or_start_with_it(layout, ids):
    said = [(number, *rest) for number, (_, *rest) in zip(ids, SAID, strict=True)]
    saved = thread(layout, said, after='<div id="hirek">Hírek</div>')
    first = read(saved)
    assert tuple(post.id for post in first.posts) == ids
    assert read(saved, {first.forum: first.guess}).posts == first.posts


def test_the_gms_own_selectors_read_a_post_0():
    saved = thread(said=[(0, *SAID[0][1:]), *SAID[1:]])
    found = page(saved, post=".hsz", author=".adatok a", body=".szoveg")
    assert [post.id for post in found.posts] == ["0", "517", "530"]


def test_a_post_0_with_no_date_is_an_advert():
    first = read(thread())
    saved = thread(said=[SAID[0], (0, "Hirdetés", "", "Vegyen kardot!"), *SAID[1:]])
    later = read(saved, {first.forum: first.guess})
    assert (later.posts, later.notices) == (first.posts, ())


def test_a_layout_that_no_longer_fits_is_guessed_again():
    old = read(thread())
    assert read(thread(LAYOUTS["list"]), {old.forum: old.guess}).guess not in (None, old.guess)


@pytest.mark.parametrize(
    "quote",
    [
        "<blockquote>3d10: 9, 9, 9</blockquote>",
        '<div class="bbQuote">3d10: 9, 9, 9</div>',
        '<div class="idezet">3d10: 9, 9, 9</div>',
        "<div><b>Éva írta:</b><br>3d10: 9, 9, 9</div>",
        "<fieldset><legend>Éva a écrit :</legend>3d10: 9, 9, 9</fieldset>",
        "<table><tr><td><b>Citation:</b></td></tr><tr><td>3d10: 9, 9, 9</td></tr></table>",
        '<div class="a">Éva wrote:</div><div class="b">3d10: 9, 9, 9</div>',
    ],
)
def test_a_quote_is_not_the_posters(quote):
    assert texts(page(saying(f"{quote}Ezt nehéz felülmúlni.")).posts[1]) == [
        "Ezt nehéz felülmúlni."
    ]


def test_a_letter_in_the_story_is_no_quote():
    said = "<p>A levélben ezt írta:</p><p>3d10: 1, 2, 3</p>"
    assert len(texts(page(saying(said)).posts[1])) == 2


def test_an_edit_notice_marks_the_post_and_is_not_its_text():
    notice = "Dernière édition par Éva le 5 Jan 2024 - 10:00, édité 1 fois"
    posts = page(saying(f"Je traverse.<br>{notice}")).posts
    assert ([post.edited for post in posts], texts(posts[1])) == (
        [False, True, False],
        ["Je traverse."],
    )


def test_a_guest_does_not_take_the_name_of_a_member_who_is_linked():
    guest = CARD.replace('<a href="/adatlap/{1}">{1}</a>', "{1}").format(
        540, "Vendég", "2024. jan. 6. 9:00", '<a href="/adatlap/3">Éva</a> dobjon helyettem.'
    )
    with pytest.raises(Refusal, match="layout of f is unknown"):
        page(thread(after=guest))


def test_an_opening_post_with_markup_of_its_own_is_read():
    opening = """<div class="nyito"><a href="/adatlap/9">Ida</a> <i class="date">2024. jan. 3. 8:00
        </i><div class="lead-text">Itt kezdődik a kaland, a sós út végén, a gázlónál.</div></div>"""
    assert [post.author for post in page(thread(before=opening)).posts][:2] == ["Ida", "Mesélő"]


def test_posts_that_are_only_counted_keep_their_ids_when_one_is_deleted():
    def counted(said):
        return thread(said=[(number, *rest) for number, (_, *rest) in enumerate(said, 1)])

    whole, rest = page(counted(SAID)), page(counted(SAID[1:]))
    assert [post.id for post in rest.posts] == [post.id for post in whole.posts[1:]]
    assert not whole.unbroken


def test_today_and_its_date_name_the_same_post():
    def last(date):
        said = [(1, *SAID[0][1:]), (2, "Éva", date, "Átkelek a megáradt folyón.")]
        return page(thread(said=said)).posts[1].id

    assert last("Ma 9:45-kor") == last("2024. márc. 10. 9:45")


def test_a_list_of_threads_is_not_read_as_posts():
    row = """<div class="sor" id="t{0}"><h3><a href="/t{0}-x">Téma, {1}</a></h3><div class="text">
        {3}</div><a href="/u/{1}">{1}</a> <span class="date">{2}</span></div>"""
    with pytest.raises(Refusal, match="layout of f is unknown"):
        page(thread(row))


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (html("<p>Wait</p>", head="<title>Just a moment...</title>"), "check for robots"),
        (html('<div id="app"></div><script src="a.js"></script>'), "with scripts"),
        (html(f"<p>It is now 4 Jan 2024 18:00</p>{LOGIN}"), "login form"),
    ],
)
def test_a_refusal_names_its_cause(saved, cause):
    with pytest.raises(Refusal, match=cause):
        page(saved)


def test_an_address_names_the_page_as_a_browsers_note_does():
    address = "https://www.rev.example/topic/77-gazlo"
    bare = thread().replace('rel="canonical"', "")
    noted = f"<!-- saved from url=(0038){address} -->{bare}"
    assert read(bare, address=address) == read(noted)
    assert (read(noted).forum, read(noted).thread) == ("rev.example", "77")


@pytest.mark.parametrize(
    ("pager", "expected"),
    [
        ('<a rel="next" href="p2">x</a>', "p2"),
        ('<p class="lapozo"><a href="p1">Előző</a> <a href="p3">Következő »</a></p>', "p3"),
        ('<p class="pagination"><a href="p2"><img alt="Suivant"></a></p>', "p2"),
        ('<p class="pages"><a href="p1">1</a>, <b>2</b>, <a href="p3">3</a></p>', "p3"),
        ('<p class="pages"><a href="p1">1</a>, <a href="p2">2</a>, <b>3</b></p>', None),
        ('<p class="nav"><a href="viewtopic.php?t=1&view=next">Next</a></p>', None),
    ],
)
def test_the_next_page(pager, expected):
    assert page(thread(after=pager)).next_page == expected


def test_a_poster_cannot_plant_a_next_page():
    assert page(saying('Tovább a történetben: <a rel="next" href="x">ide</a>')).next_page is None


def test_a_long_page_gives_every_post():
    said = [(500 + 7 * n, f"N{n % 9}", SAID[0][2], f"Szó {n}") for n in range(400)]
    assert len(page(thread(said=said)).posts) == 400
