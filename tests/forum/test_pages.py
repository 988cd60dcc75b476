import quopri
from datetime import timedelta, timezone

import pytest

from journal.errors import Refusal
from journal.forum.addresses import locate
from journal.forum.posts import Passage
from tests.forum.saves import (
    RPOL,
    THEMES,
    XENFORO,
    board,
    forumotion,
    html,
    page,
    phpbb,
    texts,
    when,
)

EDITS = [
    "Dernière édition par Maëlle le Hier à 18:07, édité 2 fois",
    "Last edited by Maëlle on Today at 3:10 pm; edited 1 time in total",
    "A hozzászólást Maëlle összesen 2 alkalommal szerkesztette, legutóbb Ma 14:05-kor.",
]
ROLL = (
    "Le membre '<strong>Maëlle</strong>' a effectué l'action suivante : <strong>Dés</strong><hr>"
    "'D10' : <strong>3</strong>, <strong>9</strong><br><br>"
    "'Destin' :<br><img src='//i.example/2.png'>"
)


def passages_of(text, after=""):
    return list(page(board(phpbb(1, text, after=after))).posts[0].passages)


@pytest.mark.parametrize("theme", THEMES)
def test_every_forumotion_theme_gives_the_same_posts(theme):
    read = page(
        html(
            '<div class="post" id="forum_rules"><div class="content"><div>Règles</div></div></div>'
            + forumotion(345, "Je saute.<br>Hop", theme=theme)
            + forumotion(0, "Achetez", name="Contenu sponsorisé", theme=theme)
            + forumotion(346, ROLL, name="Sam", date="Hier à 18:07", theme=theme)
        )
    )
    assert (read.platform, read.forum, read.thread) == ("forumotion", "gue.example", "12")
    assert (read.title, read.unbroken, read.notices) == ("Le gué", True, ())
    assert [(p.id, p.author, p.time.raw, when(p), p.edited) for p in read.posts] == [
        ("345", "Maëlle", "Mar 5 Mar - 17:52", "2024-03-05T17:52+01:00", False),
        ("346", "Sam", "Hier à 18:07", "2024-03-09T18:07+01:00", False),
    ]
    assert texts(read.posts[0]) == ["Je saute.", "Hop"]
    assert texts(read.posts[1]) == [
        "Le membre 'Maëlle' a effectué l'action suivante : Dés",
        "---",
        "'D10' : 3, 9",
        "'Destin' :",
        "[img]//i.example/2.png[/img]",
    ]
    assert locate(read.posts[0].url) == ("gue.example", "345")


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("theme", [theme for theme in THEMES if theme != "blank"])
def test_an_edit_notice_marks_the_post_and_is_no_part_of_it(theme, edit):
    (post,) = page(html(forumotion(1, "Je saute.", edit=edit, theme=theme))).posts
    assert (post.edited, texts(post)) == (True, ["Je saute."])


def test_quotes_go_and_spoilers_stay():
    text = (
        "3<blockquote><div><cite>Ida a écrit:</cite>1<blockquote>2</blockquote></div></blockquote>4"
        '<dl class="codebox"><dt>Ida a écrit:</dt><dd>5</dd></dl>'
        '<dl class="codebox spoiler"><dt>Spoiler:</dt><dd>6</dd></dl>'
    )
    assert texts(page(html(forumotion(1, text))).posts[0]) == ["3", "4", "Spoiler:", "6"]


def test_a_posters_own_html_passes_for_no_name_date_or_roller():
    text = '<b class="post_pseudo">MJ</b><div class="dicebox">1d6 => 6 => 6</div>'
    (post,) = page(html(forumotion(1, text))).posts
    assert post.author == "Maëlle"
    assert post.passages[1] == Passage("1d6 => 6 => 6", markup=False)


def test_tags_left_open_do_not_put_later_posts_into_an_earlier_one():
    read = page(
        html(forumotion(1, "<div>Un", theme="blank") + forumotion(2, "Deux", theme="blank"))
    )
    assert [texts(post) for post in read.posts] == [["Un"], ["Deux"]]


def test_a_post_inside_the_text_of_another_is_pointed_out():
    read = page(html(forumotion(1, "Un" + forumotion(2, ROLL, name="MJ"))))
    assert "post 2 stands inside" in str(read.notices[0])


def test_a_thread_shown_newest_first_is_turned_round():
    read = page(html("".join(forumotion(n, "x", date=f"{n} Mar - 9:00") for n in (3, 2, 1))))
    assert [when(post)[:10] for post in read.posts] == ["2024-03-01", "2024-03-02", "2024-03-03"]


def test_a_complete_page_names_its_forum_and_warns_of_scripts():
    saved = "<!-- saved from url=(0031)https://gue.example/t12-le-gue -->" + html(
        forumotion(1, '<img src="./Le gué - Page 2_files/2.png">'), address=""
    )
    read = page(saved)
    assert (read.forum, texts(read.posts[0])) == ("gue.example", ["[img]2.png[/img]"])
    assert "HTML only" in str(read.notices[0])


def test_a_single_file_save_reads_like_the_page():
    plain = html(phpbb(1, "Őrség"), address="")
    archive = (
        b"From: <Saved by Blink>\r\nMIME-Version: 1.0\r\n"
        b'Content-Type: multipart/related;\r\n\tboundary="B"\r\n\r\n--B\r\n'
        b"Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n"
        b"Content-Location: https://rev.example/viewtopic.php?t=7\r\n\r\n%b\r\n--B--\r\n"
    ) % quopri.encodestring(plain.encode())
    assert page(archive) == page(board(phpbb(1, "Őrség")))


def test_with_no_address_the_site_and_the_title_name_forum_and_thread():
    def named(title):
        body = '<h2 class="topic-title">A rév - 1. nap</h2>' + phpbb(1, "x")
        read = page(html(body, address="", head=f"<title>{title}</title>"))
        return read.forum, read.thread

    assert named("A rév - 1. nap - 2. oldal - Kalandok") == ("Kalandok", "A rév - 1. nap")
    assert named("Kalandok • Téma megtekintése - A rév - 1. nap") == ("Kalandok", "A rév - 1. nap")


def test_phpbb():
    edit = "A hozzászólást 2 alkalommal szerkesztették, utoljára Győző 2024.03.06. 10:00-kor."
    read = page(
        board(
            phpbb(5, "Egy", after=f'<div class="notice">{edit}</div>'),
            phpbb(
                6,
                "Kettő",
                date='<time datetime="2024-03-05T20:00:00+00:00">5 perce</time>',
                after='<div class="notice">Last bumped by Ida on 5 Mar 2024, 10:00.</div>',
            ),
        )
    )
    assert (read.platform, read.forum, read.thread) == ("phpbb", "rev.example", "7")
    assert [(p.id, p.author, when(p), p.edited, texts(p)) for p in read.posts] == [
        ("5", "Győző", "2024-03-05T17:52+01:00", True, ["Egy"]),
        ("6", "Győző", "2024-03-05T20:00+00:00", False, ["Kettő"]),
    ]
    assert read.posts[0].url == "https://rev.example/viewtopic.php?p=5#p5"


@pytest.mark.parametrize(
    ("footer", "zone", "offset", "inferred"),
    [
        ('All times are <span title="America/New_York">UTC-04:00</span>', 9, "-05:00", ()),
        ("All times are UTC - 8 hours [ <abbr>DST</abbr> ]", 9, "-07:00", ()),
        ("Heures au format UTC+02:00", 9, "+09:00", ()),
        ("Heures au format UTC+02:00", None, "+02:00", ("zone",)),
    ],
)
def test_only_a_zone_stated_exactly_wins_over_the_gms(footer, zone, offset, inferred):
    given = timezone(timedelta(hours=zone)) if zone else None
    (post,) = page(board(phpbb(1, "All times are UTC+5"), footer=footer), zone=given).posts
    assert (when(post), post.time.inferred) == (f"2024-03-05T17:52{offset}", inferred)


def test_lines_are_those_that_a_reader_sees():
    text = (
        "a\n  b&nbsp;<b>c</b><script>x</script><!-- y --><ul><li>d<li>e</ul><code>2d6: 8</code> f"
        "<pre><code>g\nh</code></pre><table><tr><td>1<td>2</table>"
        '<img class="smilies" alt=":)" src="s.gif"><img src="file.php?id=3&amp;sid=ab12">'
    )
    assert [passage.text for passage in passages_of(text)] == [
        *("a b c", "d", "e", "`2d6: 8` f", "`g`", "`h`", "1 2"),
        ":)[img]file.php?id=3[/img]",
    ]


STUDIO = """<div><em>2d6+1: [3,5]+1 = 9</em><br><strong>2d6+1:</strong>&nbsp; [
    <div class="dice-display">3</div> <div class="dice-display"><img src="5.png" alt="5"></div>
    ] +1 <strong>&#61;&nbsp;9</strong></div>"""


def test_studio_dice_are_read_once_in_the_text_and_in_their_box():
    roll = Passage("2d6+1: [3, 5] +1 = 9", markup=True)
    box = f'<dl class="attachbox dice-box"><dt>Dice rolls</dt><dd>{STUDIO}</dd></dl>'
    text = f"Ütök {STUDIO}<blockquote>{STUDIO}</blockquote>"
    assert passages_of(text, after=box) == [Passage("Ütök"), roll, roll]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (
            '<div class="dicebox">2d6 =&gt; 3 + 5 =&gt; 8</div>',
            Passage("2d6 => 3 + 5 => 8", markup=True),
        ),
        (
            '<div class="dicebox">1d6 => 6 => 6 <b>invalid</b></div>',
            Passage("1d6 => 6 => 6 invalid"),
        ),
        (
            '<div class="roll"><p class="rollString">Stealth - (1d20+3)</p>'
            '<p class="rollResults">(<i data-rv="12">12</i>) + 3 = 15</p></div>',
            Passage("Stealth - (1d20+3) (12) + 3 = 15", markup=True),
        ),
        (
            '<div class="roll"><p class="rollString"><span class="hidden">(1d6)</span></p>'
            '<p class="rollResults">(2) = 2</p></div>',
            Passage("(1d6) (2) = 2", private=True, markup=True),
        ),
        (
            "<blockquote>Rolled 2d12+5 : 6, 11 + 5, total 22</blockquote>",
            Passage("Rolled 2d12+5 : 6, 11 + 5, total 22"),
        ),
    ],
)
def test_a_rollers_markup_is_one_passage(markup, expected):
    assert passages_of(f"{markup}<blockquote><cite>Ida</cite>{markup}</blockquote>") == [expected]


def test_xenforo():
    read = page(XENFORO)
    (post,) = read.posts
    assert (read.forum, read.thread, read.title) == ("xen.example", "8", "The Ford")
    assert (post.author, when(post), post.edited) == ("Tam", "2024-03-05T09:12-07:00", True)
    assert texts(post) == ["I duck.", "1d20 = 4"]
    assert locate(post.url) == (read.forum, post.id) == ("xen.example", "91")


def test_an_rpol_thread_keeps_private_lines_apart():
    read = page(RPOL, zone=None)
    (post,) = read.posts
    assert (post.author, when(post), post.edited) == ("Mira Vale", "2024-03-05T19:12-05:00", True)
    assert [(each.text, each.private) for each in post.passages] == [
        ("She wades in.", False),
        ("[Private to GM: 1d20 = 3", True),
        ("and she hides it]", True),
        ("Onward.", False),
    ]
    assert locate(post.url) == (read.forum, post.id) == ("rpol.net/500", "13.2")


OWN = html(
    """<section class="lettre"><a class="lien" href="/sujet?topic=4#msg77">n° 77</a>
    <b class="plume">Maëlle</b> <i class="quand">Posté le 5 mars 2024 à 17h52</i>
    <div class="encre"><q>1d6 = 1</q>Je saute.<p class="mj">1d6 = 2</p><p class="fin">M.</p>
    <small>retouché hier</small></div></section>""",
    "https://own.example/sujet?topic=4",
)
SELECTORS = {"post": ".lettre", "author": ".plume", "date": ".quand", "body": ".encre"}


@pytest.mark.parametrize("identified", [{"id": ".lien"}, {}])
def test_selectors_describe_a_theme_of_its_own(identified):
    more = {"quote": "q", "signature": ".fin", "edited": "small", "private": ".mj", "link": ".lien"}
    read = page(OWN, **SELECTORS, **more, **identified)
    (post,) = read.posts
    assert (read.platform, read.forum, read.thread) == ("custom", "own.example", "4")
    assert (post.author, when(post), post.edited) == ("Maëlle", "2024-03-05T17:52+01:00", True)
    assert post.passages == (Passage("Je saute."), Passage("1d6 = 2", private=True))
    assert locate(post.url) == (read.forum, post.id) == ("own.example", "77")


def test_selectors_that_find_no_id_say_so():
    with pytest.raises(Refusal, match="selectors for id"):
        page(OWN, **SELECTORS)


def test_selectors_win_where_they_match_and_nowhere_else():
    saved = html(forumotion(1, "x", edit='<u class="perso">Ysolde</u>'))
    assert page(saved, author=".perso").posts[0].author == "Ysolde"
    assert page(saved, post=".lettre", author="h2") == page(saved)
