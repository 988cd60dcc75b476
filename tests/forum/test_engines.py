"""One invented post in the markup of each engine, with a quote and a signature that hold dice."""

import json
from html import escape

import pytest

from journal.forum.addresses import locate, locate_thread
from journal.forum.grammars import find_rolls
from journal.forum.posts import ForumSettings
from tests.forum import saves
from tests.forum.saves import board, html, page, phpbb, texts, when

PARTS = {"date": "Jan 4, 2024, 6:20 PM", "own": "3d10: 8, 2, 6", "other": "1d6 = 6"}
ENGINES = {
    "xenforo 1": """<li id="post-71" class="message" data-author="Bori"><div class="messageContent">
        <blockquote class="messageText"><div class="bbCodeBlock bbCodeQuote">{other}</div>{own}
        </blockquote></div><div class="signature messageText">{other}</div><div class="messageMeta">
        <span class="DateTime" title="{date}">Jan 4</span></div></li>""",
    "vbulletin 3": """<table id="post71"><tr><td class="thead"><a name="post71"></a>{date}</td></tr>
        <tr><td><a class="bigusername">Bori</a></td><td><div id="post_message_71"><div>
        <div>Quote:</div><table><tr><td class="alt2">{other}</td></tr></table></div>{own}</div>
        <div>____<br>{other}</div></td></tr></table>""",
    "vbulletin 4": """<li class="postcontainer" id="post_71"><span class="postdate">{date}</span>
        <a class="username">Bori</a><blockquote class="postcontent"><div class="bbcode_quote">
        {other}</div>{own}</blockquote><blockquote class="signature">{other}</blockquote></li>""",
    "vbulletin 5": """<li class="b-post" data-node-id="71"><div class="author">Bori</div>
        <div class="b-post__timestamp">{date}</div><div class="js-post__content-text">
        <div class="bbcode_quote">{other}</div>{own}</div></li>""",
    "nodebb": """<li component="post" data-pid="71" data-username="Bori"><span class="timeago"
        title="2024-01-04T18:20:00+01:00"></span><small component="post/editor" class="hidden">
        Last edited by 1</small><div component="post/content"><blockquote>{other}</blockquote>{own}
        </div></li>""",
    "smf": """<div class="post_wrapper"><div class="poster"><h4>Bori</h4></div>
        <div class="keyinfo"><div class="smalltext">« <strong>on:</strong> {date} »</div></div>
        <div class="inner" id="msg_71"><div class="quoteheader">Quote from: Ede</div>
        <blockquote class="bbc_standard_quote">{other}</blockquote>{own}</div></div>""",
    "mybb": """<div class="post" id="post_71"><span class="largetext">Bori</span>
        <span class="post_date">{date} <span class="post_edit"></span></span><div id="pid_71">
        <blockquote>{other}</blockquote>{own}</div><div class="signature">{other}</div></div>""",
    "proboards": """<table><tr class="post" id="post-71"><td><a class="user-link">Bori</a></td><td>
        <abbr class="time" data-timestamp="1704388800000">x</abbr><div class="message">
        <div class="quote"><a class="user-link">Ede</a>{other}</div>{own}</div>
        </td></tr></table>""",
    "invision 4": """<article id="elComment_71"><aside><h3 class="cAuthorPane_author"><strong>Bori
        </strong></h3></aside><time>{date}</time><div data-role="commentContent">
        <blockquote>{other}</blockquote>{own}</div></article>""",
    "invision 3": """<div class="post_block" id="post_id_71"><span class="author vcard">Bori</span>
        <abbr class="published">{date}</abbr><div class="post entry-content">
        <p class="citation">Ede</p><div class="blockquote">{other}</div>{own}</div></div>""",
    "phpbb 2": """<table><tr><td><span class="name"><a name="71"></a><b>Bori</b></span>
        <span class="postdetails">Inscrit le: 01 Jan 2020</span></td><td><table><tr><td>
        <span class="postdetails">Posté le: {date} Sujet du message: Jour 3</span></td></tr><tr><td>
        <span class="postbody"></span><table><tr><td class="quote">{other}</td></tr></table>
        <span class="postbody">{own}<br>_________________<br>{other}</span></td></tr></table>
        </td></tr></table>""",
    "subsilver2": """<table class="tablebg"><tr><td><a name="p71"></a><b class="postauthor">Bori</b>
        </td><td class="gensmall"><div><a href="#p71"></a><b>Posted:</b> {date}</div></td></tr><tr>
        <td><div class="postbody"><div class="quotecontent">{other}</div>{own}</div>
        <div class="postbody">{other}</div></td></tr></table>""",
}


def rolls(post):
    return find_rolls(post, ForumSettings()).rolls


@pytest.mark.parametrize("markup", ENGINES.values(), ids=ENGINES)
def test_an_engine_needs_no_guess(markup):
    read = page(html(markup.format(**PARTS)))
    (post,) = read.posts
    assert (post.id, post.author, texts(post)) == ("71", "Bori", [PARTS["own"]])
    assert (post.time.moment.timestamp(), post.edited, read.guess) == (1704388800, False, None)


def test_selectors_for_a_whole_page_still_read_it_alone():
    saved = html(ENGINES["mybb"].format(**PARTS))
    assert page(saved, post="div.post", author=".largetext", body="#pid_71").platform == "custom"


def test_a_vbulletin_session_is_no_edit():
    def saved(session):
        own = f'<img src="attachment.php?s={session * 32}&id=4">'
        return page(html(ENGINES["vbulletin 4"].format(**PARTS | {"own": own}))).posts

    assert saved("a") == saved("b")


@pytest.mark.parametrize("tag", ['<iframe src="a"/>', "<iframe>", '<script src="a"/>', "<title/>"])
def test_a_tag_that_never_ends_hides_no_post(tag):
    read = page(board(tag, phpbb(1, "a"), "<script></script>", phpbb(2, "b")))
    assert [texts(post) for post in read.posts] == [["a"], ["b"]]


def test_a_post_that_only_moderators_see_is_gone():
    hidden = phpbb(2, "b").replace('class="post', 'class="deleted post', 1)
    read = page(board(phpbb(1, "a"), hidden, phpbb(3, "c")))
    assert ([post.id for post in read.posts], read.unbroken) == (["1", "3"], True)


@pytest.mark.parametrize("date", ["Jan 1st, '25, 13:37", "01-Jan-25 01:37 PM"])
def test_a_year_in_two_digits(date):
    saved = html(ENGINES["mybb"].format(**PARTS | {"date": date}))
    assert when(page(saved).posts[0]) == "2025-01-01T13:37+01:00"


def test_each_picture_in_a_dice_box_is_one_die():
    dice = "".join(f"<svg><title>{n}</title><text>{n}</text></svg>" for n in (8, 7))
    box = f"""<fieldset class="dice_container"><legend><b>Bori</b> threw <b>10</b>-faced die for:
        <b>1d6 = 3</b> Total: <b>15</b></legend>{dice}</fieldset>"""
    (roll,) = rolls(page(html(ENGINES["xenforo 1"].format(**PARTS | {"own": box}))).posts[0])
    assert (roll.faces, roll.sides, roll.total) == ((8, 7), 10, 15)
    assert (roll.roller, roll.vouched) == ("Bori", True)


def test_a_roll20_archive():
    die = '<div class="diceroll d20 {}"><div class="didroll">{}</div></div>'.format
    tooltip = escape('Rolling 1d20cs>20 + 3[STR] = (<span class="basicdiceroll">7</span>)+3')
    first, second, third = page(
        html(f"""<div class="message rollresult" data-messageid="-Ma"><span class="tstamp">
        January 04, 2024 6:20PM</span><span class="by">Bori:</span><div class="formula">rolling
        2d20kh1-1</div><div class="formula formattedformula">({die("dropped", 4)}+{die("", 15)})-1
        </div><strong>=</strong><div class="rolled">14</div></div>
        <div class="message general" data-messageid="-Mb">Again: <span class="inlinerollresult"
        title="{tooltip}">10</span></div>
        <div class="message private" data-messageid="-Mc"><span class="by">Ede:</span>Hush</div>""")
    ).posts
    assert [(r.faces, r.dropped, r.total) for r in rolls(first)] == [((15,), (4,), 14)]
    assert [(r.faces, r.modifier, r.total) for r in rolls(second)] == [((7,), 3, 10)]
    assert (second.id, second.author, when(second)) == ("Mb", "Bori", "2024-01-04T18:20+01:00")
    assert third.passages[0].private


def test_a_discord_csv_keeps_its_ids_through_an_edit_and_another_zone():
    def exported(date, text):
        header = "AuthorID,Author,Date,Content,Attachments,Reactions"
        return page(f'{header}\n"9","bori#0018","{date}","> 1d6 = 6\n{text}","",""\n').posts[0]

    first = exported("2024-01-04T18:20:05.1200000+01:00", "a")
    assert (first.author, texts(first)) == ("bori", ["a"])
    assert exported("2024-01-04T17:20:05.1200000+00:00", "b").id == first.id


def test_a_discourse_page_gives_the_posts_of_its_json():
    topic = saves.discourse(saves.reply(1, "bori", "<p>a</p>"))
    held = escape(json.dumps({"topic_57": topic}))
    assert page(html(f'<div id="data-preloaded" data-preloaded="{held}"></div>')) == page(topic)


def test_the_addresses_of_these_engines():
    address = "https://my.example/showthread.php?tid=8&pid=71#pid71"
    assert (locate(address), locate_thread(address)) == (("my.example", "71"), ("my.example", "8"))
