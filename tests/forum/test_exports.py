import html as escaping
import json

import pytest

from journal.errors import Refusal
from journal.forum.addresses import locate
from journal.forum.grammars import find_rolls
from journal.forum.posts import ForumSettings, Passage
from tests.forum.saves import (
    RPOL_LOG,
    TABLE,
    discord,
    discourse,
    html,
    message,
    page,
    pages,
    reply,
    texts,
    user,
    when,
)

IDA, TAM, AVRAE = user("ida"), user("tam"), user("Avrae", bot=True)


def test_discord_keeps_markdown_and_leaves_out_what_others_wrote():
    content = f"> 1d6 = 6\n**Hi** <@{TAM['id']}> <@5>\n```\n> ~~4~~\n```\n>>> a\nb"
    more = {
        "timestampEdited": "2024-03-05T18:00:00+01:00",
        "forwardedMessage": {"content": "1d6 = 5"},
        "embeds": [{"title": "News", "url": "https://news.example"}],
        "mentions": [TAM],
    }
    pinned = message(2, IDA, "Pinned a message.", type="ChannelPinnedMessage")
    read = page(discord(message(1, IDA, content, **more), pinned))
    (post,) = read.posts
    assert (post.author, when(post), post.edited) == ("ida", "2024-03-05T17:52+01:00", True)
    assert texts(post) == ["**Hi** @tam <@5>", "```", "> ~~4~~", "```"]
    assert locate(post.url) == (read.forum, post.id) == ("discord.com/10", "1")


def test_an_embed_is_read_title_first():
    embed = {
        "footer": {"text": "Orc: Bloodied"},
        "fields": [{"name": "Orc", "value": "**To Hit**: 1d20 (9) = `9`\nMiss!"}],
        "description": "A swing.",
        "title": "Mira attacks!",
    }
    (post,) = page(discord(message(1, AVRAE, "", embeds=[embed]))).posts
    assert texts(post) == [
        *("Mira attacks!", "A swing.", "Orc"),
        *("**To Hit**: 1d20 (9) = `9`", "Miss!", "Orc: Bloodied"),
    ]


@pytest.mark.parametrize(
    ("before", "content", "more", "asker"),
    [
        ("!r 1d6", "4", {"interaction": {"user": TAM}}, "tam"),
        ("!r 1d6", "4", {"reference": {"messageId": "1"}}, "tam"),
        ("!r 1d6", f"<@!{TAM['id']}> 4", {}, "tam"),
        ("!r 1d6", "@Sir tam 4 for @Sir ida", {"mentions": [IDA, TAM]}, "tam"),
        ("!r 1d6", "4", {}, "ida"),
        ("I wait.", "4", {}, None),
    ],
)
def test_who_asked_a_discord_bot(before, content, more, asker):
    export = discord(
        message(1, TAM, "x"), message(2, IDA, before), message(3, AVRAE, content, **more)
    )
    assert [(p.bot, p.asker) for p in page(export).posts] == [(False, None)] * 2 + [(True, asker)]


@pytest.mark.parametrize(
    ("name", "more", "roller"),
    [
        ("Tam the Elder", {"interaction": {"user": TAM}}, "tam"),
        ("Tam the Elder", {"reference": {"messageId": "1"}}, "tam"),
        ("Sir tam", {}, "tam"),
        ("Sir tam", {"mentions": [IDA]}, "tam"),
        ("Twin", {}, "ida"),
        ("Nobody", {}, "Nobody"),
    ],
)
@pytest.mark.parametrize(
    "shape",
    [
        "🎲 **{}** Request: `2d6` Roll: `[5, 1]` = **6**",
        "{} Request: `[2d6]` Roll: `[5, 1]` Result: `6`",
        "{} Roll: `[5, 1]` Result: `6`",
    ],
)
def test_a_printed_nickname_is_matched_to_its_account(shape, name, more, roller):
    export = discord(
        message(1, TAM, "x"),
        message(2, user("eve") | {"nickname": "Twin"}, "x"),
        message(3, IDA | {"nickname": "Twin"}, "!roll 2d6"),
        message(4, user("Dice Maiden", bot=True), shape.format(name), **more),
    )
    (roll,) = find_rolls(page(export).posts[-1], ForumSettings()).rolls
    assert (roll.roller, roll.vouched) == (roller, True)


@pytest.mark.parametrize(
    ("bot", "content"),
    [
        ("Avrae", "@Sir tam  🎲\n**Result**: 1d6 (2)\n**Total**: 2"),
        ("Sidekick", "@Sir tam: `1d6` = (2) = 2"),
        ("RPBot", "@Sir tam rolled **2**."),
        ("rollem", "@Sir tam, ` 2 ` ⟵ [2] 1d6"),
    ],
)
def test_a_mention_that_the_export_does_not_list_is_matched_by_its_nickname(bot, content):
    said = [(TAM, "/r 1d6"), (IDA, "/r 1d6"), (user(bot, bot=True), content)]
    export = discord(*(message(n, *each) for n, each in enumerate(said)))
    (roll,) = find_rolls(page(export).posts[-1], ForumSettings()).rolls
    assert (roll.roller, roll.vouched) == ("tam", True)


def test_only_a_known_roller_that_discord_marks_is_a_bot():
    authors = [user("Avrae"), user("Tupper", bot=True), user("Dice Maiden", bot=True)]
    export = discord(*(message(n, author, "4") for n, author in enumerate(authors)))
    assert [post.bot for post in page(export).posts] == [False, False, True]


def test_two_accounts_under_one_bots_name_are_pointed_out():
    read = page(discord(message(1, AVRAE, "4"), message(2, AVRAE | {"id": "9"}, "20")))
    assert "more than one account posts as Avrae" in str(read.notices[0])


def test_discobot_answers_in_a_quote_that_is_kept():
    answer = '<blockquote><p><img class="emoji" alt=":game_die:" src="d.png"> 3, 6</p></blockquote>'
    read = page(
        discourse(
            reply(1, "ida", '<p>Now <a class="mention">@discobot</a> roll 2d6</p>', version=2),
            reply(2, "tam", f'<aside class="quote">Ida:</aside>{answer}<p>Hm.</p>'),
            reply(3, "discobot", answer, reply_to_post_number=1),
            reply(4, "gm", '<div class="d-wrap" data-wrap="dice"><p>2d6</p></div>', post_type=4),
        )
    )
    first, second, bot, whisper = read.posts
    assert (read.unbroken, first.id, first.edited, texts(second)) == (True, "101", True, ["Hm."])
    assert (bot.bot, bot.asker, bot.request) == (True, "ida", "@discobot roll 2d6")
    assert texts(bot) == ["> :game_die: 3, 6"]
    assert whisper.passages == (Passage("[wrap=dice]2d6[/wrap]", private=True, markup=True),)


def test_a_part_of_a_discourse_topic_says_so_and_belongs_with_the_rest():
    part = page(discourse(reply(1, "ida", "x"), stream=[101, 102, 103]))
    rest = page(json.dumps({"post_stream": {"posts": [reply(3, "tam", "y", topic_id=57)]}}))
    assert "holds 1 of the topic's 3 posts" in str(part.notices[0])
    assert (part.forum, part.thread, part.unbroken) == (rest.forum, rest.thread, False)


def test_a_long_discourse_topic_is_saved_page_by_page():
    (notice,) = page(discourse(reply(1, "ida", "x"), stream=list(range(101, 2200)))).notices
    assert "3 pages" in str(notice) and "print=true&page=2" in str(notice)


def test_a_post_hidden_by_flags_is_no_reason_to_save_again():
    read = page(discourse(reply(1, "ida", "x"), reply(2, "tam", "y", cooked_hidden=True)))
    assert (read.notices, read.unbroken) == ((), False)


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ({"errors": ["Wait 9 minutes."], "error_type": "rate_limit"}, "message: Wait 9 minutes."),
        ({"errors": ["Várj\x1b egy kicsit."]}, "message: Várj egy kicsit."),
        ({"errors": ["Nem szabad."], "error_type": "invalid_access"}, "Log in"),
        ({"errors": {"a": 1}}, "Log in"),
    ],
)
def test_a_forums_error_is_passed_on(answer, told):
    with pytest.raises(Refusal, match=told):
        page(json.dumps(answer))


def test_each_line_of_an_rpol_log_is_a_post_and_the_oldest_comes_first():
    old, once, twice, secret = page(RPOL_LOG).posts
    assert (old.id, old.author, when(old)) == ("1704031200.2.7", "The GM", "2023-12-31T09:00-05:00")
    assert (once.bot, when(once), once.time.inferred) == (True, "2024-03-05T18:30-05:00", ("year",))
    assert once.id != twice.id
    assert (secret.author, when(secret)) == ("Mira Vale", "2024-03-05T18:33-05:00")
    assert [post.passages[0].private for post in (old, secret)] == [False, True]


def test_a_log_saved_on_another_day_or_as_a_page_holds_the_same_rolls():
    later = escaping.escape(
        RPOL_LOG.replace("Today", "Tue 05 Mar").replace("Tue 05 Mar: O", "Today: O")
    )
    saved = html(f"<h1>Die Rolls</h1><pre>{later}</pre>", address="")
    assert {p.id: p.passages for p in page(saved).posts} == {
        p.id: p.passages for p in page(RPOL_LOG).posts
    }


def test_half_a_line_of_a_log_is_no_roll():
    read = page(RPOL_LOG[:-8])
    assert (len(read.posts), "cut off" in str(read.notices[0])) == (3, True)


def test_a_table_gives_a_page_for_each_thread():
    ford, inn = pages(TABLE)
    assert (ford.thread, inn.thread, ford.unbroken) == ("A rév", "A fogadó", False)
    assert [(p.id, p.author, when(p), p.edited, texts(p)) for p in ford.posts] == [
        ("11", "Győző", "2024-03-05T17:52+01:00", False, ["Átkelek.", "dobás: 3, 9"]),
        ("12", "Ida", "2024-03-05T18:00+01:00", True, ["Utána."]),
    ]


@pytest.mark.parametrize(
    ("header", "encoding", "name"),
    [
        ("Azonosító;Szerző;Dátum;Szöveg;Link", "cp1250", "Győző"),
        ("N°;Auteur;Date;Message;Lien", "cp1252", "Hélène"),
        ("Post ID;Author;Date;Text;URL", "utf-16", "Győző"),
    ],
)
def test_a_table_from_a_spreadsheet_program(header, encoding, name):
    row = f"5;{name};2024.03.05 17:52;3, 9;https://www.rev.example/viewtopic.php?t=7#p5"
    read = page(f"Posts;;;;\r\n\r\n{header}\r\n;;;;\r\n{row}\r\n".encode(encoding))
    assert (read.forum, read.thread) == ("rev.example", "7")
    assert [(p.id, p.author, texts(p)) for p in read.posts] == [("5", name, ["3, 9"])]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1,Ida,,I rolled 3,9\n", "line 2 does not fit"),
        ('1,Ida,,"a\nb"\n1,Tam,,c\n', "line 4 has the id 1"),
        (",Ida,,a\n", "no id"),
        ("1.2E+18,Ida,,a\n", "rounded"),
        ("", "no posts"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(rows, cause):
    with pytest.raises(Refusal, match=cause):
        pages(f"id,author,date,text\n{rows}")


def test_a_cell_of_html_is_read_as_a_page_would_show_it():
    (post,) = page("id,author,text\n1,Ida,<blockquote>1</blockquote><b>3</b> &amp;<br>9\n").posts
    assert texts(post) == ["3 &", "9"]


def test_spaces_after_a_quoted_cell_go_and_those_inside_it_stay():
    (post,) = page('sep=,\nid,author,text\n1,"Ida" ,"a ""b"" , c" \n').posts
    assert (post.author, texts(post)) == ("Ida", ['a "b" , c'])


def test_a_table_cut_inside_a_cell_loses_that_post():
    read = page('id,author,date,text\n1,Ida,,a\n2,Tam,,"I rolled 1')
    assert ([post.id for post in read.posts], "cut off" in str(read.notices[0])) == (["1"], True)


def test_a_date_that_reads_two_ways_or_none_is_pointed_out():
    read = page("id,author,date,text\n1,Ida,01/02/2024 10:00,a\n2,Tam,at dawn,b\n")
    assert ["at dawn" in str(read.notices[0]), "2024-02-01" in str(read.notices[1])] == [True] * 2


@pytest.mark.parametrize("bullet", ["• ", "    * ", "- "])
def test_a_log_may_be_copied_as_a_list(bullet):
    listed = "".join(bullet + line for line in RPOL_LOG.splitlines(keepends=True))
    assert page(listed) == page(RPOL_LOG)


def test_json_is_read_from_the_page_in_which_a_browser_showed_it():
    topic = discourse(reply(1, "Ida", "<p>Salt &amp; iron</p>"))
    shown = page(html(f"<pre>{escaping.escape(topic)}</pre><div></div>", address=""))
    assert (shown, texts(shown.posts[0])) == (page(topic), ["Salt & iron"])


@pytest.mark.parametrize(
    "table",
    [
        "AUTHORID; Author ;date;content\n9;bori;2024-01-04 18:20;Hi\n",
        "Date,Author,Content,Author ID\n2024-01-04 18:20,bori,Hi,9\n",
    ],
)
def test_a_discord_csv_may_have_its_columns_moved_or_retyped(table):
    exported = page("AuthorID,Author,Date,Content\n9,bori,2024-01-04 18:20,Hi\n")
    assert page(table).posts == exported.posts


def test_a_table_with_ids_keeps_them_beside_discords_columns():
    assert page("ID,AuthorID,Author,Date,Content\n7,9,bori,,Hi\n").posts[0].id == "7"
