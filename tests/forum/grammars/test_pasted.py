import pytest

from journal.forum.pasted import is_marked_edited, passages_of
from journal.forum.posts import Passage


def texts(text):
    return [passage.text for passage in passages_of(text)]


@pytest.mark.parametrize(
    "text",
    [
        "one\r\n\r\n  two  ",
        'one[quote="Ede"]a[QUOTE=Ilka]b[/QUOTE]c[/quote]two',
        "one\ntwo\n[quote]never closed\nmore",
        'one[quote="[GM] Ede" post_id=3]a[/quote:1x2y3z]two',
        "one[/quote]\ntwo",
        "one\n> a\n>\n> > b\ntwo",
        "one\ntwo\n>>> a\nb",
        "<p>one</p><blockquote><div><cite>Ede</cite>a<blockquote>b</blockquote></div></blockquote>two",
        'one<div class="quote"><div>a</div>b</div>two',
        "one\nEde a écrit :\na\ntwo",
        "one\nEde wrote: ↑Mon Jan 01, 2007\na\ntwo",
        "one\nEde wrote: Mon Jan 01, 2007 1:37 pm\na\ntwo",
        "one\nDr. Ede wrote: ↑\n5 minutes ago\na\ntwo",
        "one\nEde írta: ↑\n2023.11.20. 07:05\n2d6: 4, 4\ntwo",
        "one\nEde a écrit :\n↑\nHier, 13:37\na\ntwo",
        "one\nEde wrote:\n3, 4, 5\ntwo",
        "one\nEde said:\na\nb\nClick to expand...\ntwo",
        "one\ntwo\n-- \nsignature",
        "one\ntwo\n_________________\nsignature",
        'one<br>two<div class="signature">signature</div>',
        "one[quote]\n-- \n[/quote]two",
        "[center][b]o[/b][color=#f00]ne[/color][/center][spoiler=Dice]two[/spoiler]",
        '<span style="color: red">&#111;ne</span><script>a<b>c</b></script><!-- <br>a --><br/>two',
    ],
)
def test_only_the_authors_own_words_are_left(text):
    assert texts(text) == ["one", "two"]


@pytest.mark.parametrize("line", [":game_die: 3, 6", "🎲 3", "Rolled 2d6 : 1, 5, total 6"])
def test_a_rollers_block_quote_is_kept_unless_it_is_quoted(line):
    assert texts(f"> {line}") == texts(f"<blockquote><p>{line}</p></blockquote>") == [line]
    for quoted in (
        f"> > {line}",
        f"[quote]\n> {line}\n[/quote]",
        f"<blockquote><cite>Ede</cite><br>{line}</blockquote>",
        f'<aside class="quote"><blockquote>{line}</blockquote></aside>',
    ):
        assert texts(quoted) == []


@pytest.mark.parametrize(
    "line",
    [
        "**Damage**: 2d20kh1 (~~4~~, 15) [fire] = `15`",
        "[img]https://example.invalid/3.png[/img]",
        "[dice=Climb]1d20[/dice] [roll0]",
        "3 < 4 and 5 > 2 --> <@123>",
        "--",
        "[GM] It is dark. [i think so] [Note: 3 torches]",
        "Ilka said:",
        "EDIT: I rolled a 3",
    ],
)
def test_what_a_grammar_may_need_is_untouched(line):
    assert passages_of(line) == (Passage(line),)
    assert not is_marked_edited(line)


def test_html_becomes_what_a_page_reader_gives():
    source = "'<strong>D6</strong>' :<hr><img alt=x src=\"a.png\"> <code>d6: 3</code>"
    assert texts(source) == ["'D6' :", "---", "[img]a.png[/img] `d6: 3`"]


@pytest.mark.parametrize(
    "hidden",
    ["[private=Ede]b[/private]", "[hide]b[/hide]", '<span class="private"><span>b</span></span>'],
)
def test_a_private_part_is_marked(hidden):
    assert passages_of(f"a {hidden} c") == (Passage("a"), Passage("b", private=True), Passage("c"))


def test_rpols_private_line_is_marked():
    line = "Private to GM: I rolled a 3"
    assert passages_of(f"[{line}]") == passages_of(line) == (Passage(line, private=True),)


@pytest.mark.parametrize(
    "notice",
    [
        "Last edited by Ede on Mon Jan 01, 2007 1:37 pm, edited 2 times in total.",
        "This message was last edited by the GM at 21:07, Tue 03 Mar 2026.",
        "« Last Edit: Today at 10:00 by Ede »",
        "Last edited: Yesterday",
        "Dernière édition par Ede le Mar 4 Jan - 17:52, édité 1 fois",
        "Dernière modification par Ede le 01 janv. 2007, 13:37, modifié 2 fois.",
        "A hozzászólást Ede összesen 2 alkalommal szerkesztette, legutóbb 2010.06.04-kor.",
        "A hozzászólást 2 alkalommal szerkesztették, utoljára Ede 2007.01.01. 13:37-kor.",
        "(edited)",
    ],
)
def test_an_edit_notice_is_seen_and_is_no_passage(notice):
    for text in (f"one\n{notice}", f"one {notice}", f"one\n-- \nsignature\n{notice}"):
        assert (texts(text), is_marked_edited(text)) == (["one"], True)
    assert not is_marked_edited(f"[quote]{notice}[/quote]one")
