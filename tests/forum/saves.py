"""Invented threads, laid out as each platform lays them out."""

import json
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from journal.forum.posts import ForumSettings
from journal.forum.readers import read_pages

SAVED = datetime(2024, 3, 10, 12, 0, tzinfo=UTC)
BUDAPEST = ZoneInfo("Europe/Budapest")


def pages(saved, *, zone=BUDAPEST, language="en", **selectors):
    data = saved if isinstance(saved, bytes) else saved.encode()
    settings = ForumSettings(selectors=selectors)
    return read_pages(data, "f", settings=settings, saved_at=SAVED, zone=zone, language=language)


def page(saved, **options):
    (only,) = pages(saved, **options)
    return only


def texts(post):
    return [passage.text for passage in post.passages]


def when(post):
    return post.time.moment.isoformat(timespec="minutes")


def html(body, address="https://www.gue.example/t12p25-le-gue", head="<title>Le gué</title>"):
    canonical = f'<link rel="canonical" href="{address}">' if address else ""
    return (
        f"<!DOCTYPE html>\n<html><head>{head}{canonical}</head>\n<body>\n{body}\n</body></html>\n"
    )


VOTES = '<div class="vote"><div class="vote-button">+</div>3 votes</div>'
THEMES = {
    "phpbb2": """<table><tr class="post post--{id}" id="p{id}">
        <td><span class="name"><a name="{id}"></a><strong>{name}</strong></span>
        <span class="postdetails poster-profile">Inscrit le : 01/02/2020</span></td>
        <td><table><tr><td><span class="postdetails"><img src="m.gif">Sujet: Re: Lundi
        <img src="t.gif">{date}</span></td></tr><tr><td>{votes}<div class="postbody">
        <div>{text}</div><div class="signature_div">1d6 = 6</div></div>
        <span class="gensmall">{edit}</span></td></tr></table></td></tr>
        <tr class="post--{id}"><td>Revenir en haut</td></tr></table>""",
    "phpbb3": """<div class="post row1 post--{id}" id="p{id}"><div class="postbody">
        <h2 class="topic-title"><a href="/t12p25-le-gue#{id}">Re: Le gué</a></h2>
        <p class="author"><img src="m.gif"> par <a href="/u3">{name}</a> le {date}</p>{votes}
        <div class="content clearfix"><div>{text}</div></div>{edit}
        <div class="signature_div">1d6 = 6</div></div><div class="postprofile"><dl>
        <dt><strong>{name}</strong></dt><dd>Messages : 7</dd></dl></div></div>""",
    "punbb": """<div class="post post--{id}"><div class="postmain"><div id="p{id}" class="posthead">
        <h2><strong>2</strong> <a href="/t12p25-le-gue#{id}">Jour 3</a> {date}</h2></div>
        <div class="postbody"><div class="user"><h4 class="username">{name}</h4></div>
        <div class="post-entry"><div class="entry-content">{votes}<div><div>{text}</div>
        <div class="clear"></div></div><p>{edit}</p></div></div></div>
        <div class="sig-content">1d6 = 6</div></div></div>""",
    "invision": """<div id="p{id}" class="post post--{id}"><div class="postbody">
        <div class="postprofile"><dl class="postprofile-details"><dt><img src="a.png"><br>{name}
        </dt><dd>Admin</dd></dl></div><p class="author">par&nbsp;{name} {date}</p>
        <div class="post-entry">{votes}<div>{text}</div><div class="clear"></div>{edit}</div>
        <div class="signature_div">1d6 = 6</div></div></div>""",
    "modernbb": """<div id="p{id}" class="post post--{id}"><div class="post-head">
        <div class="topic-date">{date}{votes}</div></div><div class="postprofile">
        <div class="postprofile-name">{name}</div></div><div class="postbody">
        <div class="content"><div>{text}</div></div><div class="edited-message">{edit}</div>
        <div class="signature_div">1d6 = 6</div></div></div>""",
    "awesomebb": """<div id="post-{id}" class="post-wrap post--{id}"><div class="post-body">
        <div class="post"><div class="post-content">{text} {edit}
        <div class="post-signature">1d6 = 6</div></div><div class="post-footer">{votes}
        <span class="post-date">{date}</span></div></div>
        <aside><span class="post-author-name">{name}</span></aside></div></div>""",
    "mobile": """<div class="post-section post--{id}" id="p{id}"><div class="h3">{date}</div>
        <div class="post-details"><a href="/u3">{name}</a></div>
        <div class="post-content">{text}</div>{edit}</div>""",
    "old mobile": """<div id="p{id}" class="post post--{id}"><div class="postbody">
        <div class="post_header">par&nbsp;{name} {date}</div>
        <div class="content"><div>{text}</div></div>{edit}</div></div>""",
    "blank": """<div class="post" id="{id}"><div class="post_date"><time>{date}</time></div>
        <span class="post_pseudo">{name}</span><div class="post_message"><div>{text}</div>
        <div class="signature_div">1d6 = 6</div></div></div>""",
}


def forumotion(id, text, name="Maëlle", date="Mar 5 Mar - 17:52", edit="", theme="phpbb3"):
    return THEMES[theme].format(id=id, text=text, name=name, date=date, edit=edit, votes=VOTES)


def phpbb(id, text, date="2024.03.05. 17:52", after=""):
    return f"""<div id="p{id}" class="post bg2"><div class="postbody">
        <p class="author"><a href="./viewtopic.php?p={id}&amp;sid=ab12#p{id}">Post</a>
        Szerző: <strong>Győző</strong> » {date}</p><div class="content">{text}</div>{after}
        <div class="signature">1d6 = 6</div></div></div>"""


def board(*posts, footer=""):
    return html("".join(posts) + footer, "https://rev.example/viewtopic.php?t=7&start=10")


XENFORO = html(
    """<h1 class="p-title-value"><span class="label">IC</span> The Ford</h1>
    <article class="message" data-author="Tam" data-content="post-91">
    <header class="message-attribution"><a href="/threads/the-ford.8/post-91">
    <time datetime="2024-03-05T09:12:17-0700">Tuesday at 9:12 AM</time></a></header>
    <article class="message-body"><div class="bbWrapper">
    <blockquote class="bbCodeBlock bbCodeBlock--quote">Ida said: 1d20 = 20</blockquote>I duck.
    <div class="bbCodeSpoiler"><button class="bbCodeSpoiler-button">Spoiler</button>
    <div class="bbCodeBlock bbCodeBlock--spoiler">1d20 = 4</div></div></div></article>
    <div class="message-lastEdit">Last edited: <time datetime="2024-03-06T01:00:00-0700">Wed</time>
    </div><aside class="message-signature"><div class="bbWrapper">1d6 = 6</div></aside>
    </article>""",
    "https://xen.example/threads/the-ford.8/page-2",
)
RPOL = html(
    """<div class="time">07:35, 10<sup>th</sup> March 2024 (GMT-5)</div>
    <div class="threadheader"><h1>The Ford</h1></div><div class="message">
    <span class="messageauthor"><a href="/gameinfo.php?gi=500&amp;ci=9">Mira Vale</a></span>
    <div class="authoringdetails"><div class="characterdetails">player, 14 posts</div>
    Tue 5 Mar 2024<br>at 19:12</div>
    <ul class="messageheader"><li><a href="/message.cgi?gi=500&amp;ti=13&amp;q=2">quote</a></ul>
    <div class="messagebody" id="msg2">She wades in.<br>
    [<span class="private">Private to GM: 1d20 = 3<br>and she hides it</span>]<br>Onward.
    <p>This message was last edited by the player at 01:52, Today.</p></div></div>""",
    address="",
)
RPOL_LOG = """\
18:33, Today: Secret Roll: Mira Vale rolled 5 using 1d20. Spot. – [roll=1709681580.1.9]
18:30, Tue 05 Mar: Oswin rolled 4 using 1d6. Damage.
18:30, Tue 05 Mar: Oswin rolled 4 using 1d6. Damage.
09:00, Sun 31 Dec: (Fudged 1 roll) The GM rolled 2 using 1d6. – [roll=1704031200.2.7]
"""
TABLE = """\
id,author,date,text,thread,edited
11,Győző,2024-03-05 17:52,"Átkelek.
dobás: 3, 9",A rév,no
12,Ida,2024-03-05 18:00,[quote=Győző]dobás: 3[/quote]Utána.,A rév,yes
13,Tűz,2024-03-16 08:00,Várok.,A fogadó,no
"""


def discord(*messages):
    head = {"guild": {"id": "10", "name": "Ford"}, "channel": {"id": "20", "name": "ic"}}
    return json.dumps({**head, "messages": messages}, ensure_ascii=False, indent=1)


def user(name, bot=False):
    return {"id": str(sum(name.encode())), "name": name, "nickname": f"Sir {name}", "isBot": bot}


def message(id, author, content, **more):
    stamp = "2024-03-05T17:52:00.123+01:00"
    return {"id": str(id), "timestamp": stamp, "author": author, "content": content, **more}


def discourse(*posts, stream=None):
    ids = [post["id"] for post in posts] if stream is None else stream
    return json.dumps({"id": 57, "title": "Ford", "post_stream": {"posts": posts, "stream": ids}})


def reply(number, username, cooked, **more):
    known = {"created_at": "2024-03-05T16:52:00.000Z", "topic_slug": "ford", "version": 1}
    own = {"id": 100 + number, "post_number": number, "username": username, "cooked": cooked}
    return known | own | more
