"""Forum software whose pages need nothing but a row of selectors."""

import re
from collections.abc import Callable
from functools import partial

from attrs import evolve

from journal.forum import addresses
from journal.forum.posts import Page, Post
from journal.forum.readers import dice_boxes, masthead
from journal.forum.readers.documents import Document, Node, attribute
from journal.forum.readers.rendering import Style
from journal.forum.readers.themes import Theme


def _numbered(name: str, prefix: str = "", within: str = "") -> Callable[[Node], str]:
    """The number after a prefix in an attribute, of the post or of an element in it."""

    def identify(node: Node) -> str:
        holder = node.css_first(within) if within else node
        found = re.fullmatch(rf"{prefix}(\d+)", attribute(holder, name))
        return found[1] if found else ""

    return identify


def _without_sessions(page: Page, document: Document, address: str) -> Page:
    """vBulletin puts a session into its links and attachments, which would look like an edit."""

    def bare(post: Post) -> Post:
        lines = (evolve(each, text=_SESSION.sub("", each.text)) for each in post.passages)
        return evolve(post, passages=tuple(lines), url=post.url and _SESSION.sub("", post.url))

    return evolve(page, posts=tuple(map(bare, page.posts)))


_SESSION = re.compile(r"(?<=[?&])s=[0-9a-f]{32}&|[?&]s=[0-9a-f]{32}")
_engine = partial(Theme, topic_in=addresses.any_topic_in, site_name=masthead.likely_name)
_vbulletin = partial(
    _engine,
    platform="vbulletin",
    amend=_without_sessions,
    style=Style(
        quotes="blockquote, .bbcode_quote, div:has(> table > tbody > tr > td.alt2)",
        furniture=".bbcode_description",
    ),
)

ENGINES = (
    _engine(
        platform="xenforo",  # version 1
        post='li.message[id^="post-"]',
        identify=_numbered("id", "post-"),
        body=(".messageContent .messageText",),
        date=(".messageMeta .DateTime", ".datePermalink, .DateTime"),
        link=("a.datePermalink", "a.hashPermalink"),
        signature=".signature",
        edited=".editDate",
        title=(".titleBar h1", "h1"),
        style=Style(
            quotes="blockquote, .bbCodeQuote",
            furniture=".bbCodeBlock > .type, .bbCodeSpoilerButton, .messageTextEndMarker",
            dice=dice_boxes.xenforo,
        ),
    ),
    _vbulletin(  # version 5
        post="li.b-post[data-node-id]",
        identify=_numbered("data-node-id"),
        body=(".js-post__content-text",),
        author=(".author strong", ".author"),
        date=(".b-post__timestamp",),
        link=("a.b-post__count",),
        signature=".post-signature",
        edited=".b-post__edit",
        title=("h1.main-title",),
    ),
    _vbulletin(  # version 4
        post='li.postcontainer[id^="post_"], li.postbit[id^="post_"]',
        identify=_numbered("id", "post_"),
        body=("blockquote.postcontent", '[id^="post_message_"]'),
        author=(".username",),
        date=(".postdate .date", ".postdate"),
        link=("a.postcounter",),
        signature=".signature",
        edited=".lastedited",
        title=(".threadtitle", "h1"),
    ),
    _vbulletin(  # version 3
        post='table[id^="post"]',
        identify=_numbered("id", "post_message_", '[id^="post_message_"]'),
        body=('[id^="post_message_"]',),
        author=("a.bigusername", '[id^="postmenu_"]'),
        date=('td.thead:has(a[name^="post"])', ".thead"),
        link=('a[href*="#post"]', 'a[id^="postcount"]'),
        title=("td.navbar > strong",),
    ),
    _engine(
        platform="nodebb",
        post='[component="post"][data-pid]',
        identify=_numbered("data-pid"),
        body=('[component="post/content"]',),
        author=('a[itemprop="author"]', '[itemprop="author"] [itemprop="name"]'),
        date=("a.permalink .timeago", ".timeago"),
        link=('a.permalink, a[href*="/post/"]',),
        signature='[component="post/signature"]',
        edited='[component="post/edit-indicator"]:not(.hidden)',
        unseen='[component="post/editor"], [component="post/reply-count"]',
        deleted="deleted",
        title=('[component="topic/title"]', "h1"),
    ),
    _engine(
        platform="smf",
        post="div.post_wrapper",
        identify=_numbered("id", "msg_", '.inner[id^="msg_"]'),
        body=('.inner[id^="msg_"]',),
        author=('.poster h4 a[href*="profile"]', ".poster h4"),
        date=(".keyinfo a.smalltext", ".keyinfo .smalltext"),
        link=('.keyinfo a[href*="msg"]',),
        signature=".signature",
        edited=".modified",
        title=("#top_subject",),
        style=Style(furniture=".quoteheader, .quotefooter, .codeheader"),
    ),
    _engine(
        platform="mybb",
        post='.post[id^="post_"], table[id^="post_"]',
        identify=_numbered("id", "pid_", '[id^="pid_"]'),
        body=('[id^="pid_"]',),
        author=(".author_information .largetext", ".post_author .largetext", ".largetext"),
        date=(".post_date", "td.tcat .float_left", "td.post_date"),
        link=('a[href*="#pid"]',),
        signature=".signature",
        edited=".post_edit",
        title=(".navigation .active",),
        style=Style(furniture=".codeblock > .title"),
    ),
    _engine(
        platform="proboards",
        post='tr.post[id^="post-"]',
        identify=_numbered("id", "post-"),
        body=("div.message",),
        author=(".mini-profile .user-link, .mini-profile .user-guest", ".user-link, .user-guest"),
        date=(".info .date", "abbr.time"),
        link=('a[href*="/post/"]',),
        signature=".signature",
        edited=".edited_by",
        style=Style(quotes="blockquote, div.quote"),
    ),
    _engine(
        platform="invision",  # versions 4 and 5
        post='article[id^="elComment_"]',
        identify=_numbered("id", "elComment_"),
        body=('[data-role="commentContent"]',),
        author=("aside .cAuthorPane_author strong", ".cAuthorPane_author, .ipsEntry__username"),
        date=(".ipsComment_meta time", "time"),
        link=('a[href*="findComment"]',),
        signature='[data-role="memberSignature"]',
        unseen=".cAuthorPane_author button",
        edited='[data-role="commentContent"] > span.ipsType_light:has(time), .ipsEdited',
        title=("h1.ipsType_pageTitle", "h1"),
    ),
    _engine(
        platform="invision",  # version 3
        post='div.post_block[id^="post_id_"]',
        identify=_numbered("id", "post_id_"),
        body=(".post.entry-content",),
        author=(".author.vcard", ".post_username", "h3.guest"),
        date=("abbr.published", ".posted_info"),
        link=('a[rel="bookmark"]',),
        signature=".signature",
        edited="p.edit",
        title=("h1.ipsType_pagetitle", "h1"),
        style=Style(quotes="blockquote, p.citation, div.blockquote"),
    ),
    _engine(
        platform="phpbb",  # version 2
        post="tr:has(> td > span.name > a[name])",
        identify=_numbered("name", within="span.name > a[name]"),
        body=("td:has(> .postbody)",),
        author=("span.name",),
        date=("td > table span.postdetails",),
        link=('td > table a[href*="#"]',),
        edited=".postbody ~ span.gensmall",
        signature_rule="_________________",
        title=("a.maintitle",),
        style=Style(quotes="blockquote, table:has(> tbody > tr > td.quote)"),
    ),
    _engine(
        platform="phpbb",  # version 3, in subsilver2
        post="table.tablebg:has(> tbody > tr > td .postauthor)",
        identify=_numbered("name", "p", 'a[name^="p"]'),
        body=("div.postbody",),
        author=(".postauthor",),
        date=('td.gensmall > div:has(a[href*="#p"])', ".postbottom"),
        link=('a[href*="#p"]',),
        title=("#pageheader h2", "h2"),
        style=Style(quotes="blockquote, .quotetitle, .quotecontent", furniture=".codetitle"),
    ),
)
