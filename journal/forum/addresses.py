"""What an address says about a forum, a thread and a post."""

import re
from urllib.parse import SplitResult, urljoin, urlsplit

RPOL = "rpol.net"
ROLL20 = "app.roll20.net"

_LONGEST = 2000
_DISCORD = re.compile(r"(?:\w+\.)?discord(?:app)?\.com")
_MESSAGE = re.compile(r"/channels/(\d+|@me)/\d+/(\d+)/?")
_CHANNEL = re.compile(r"/channels/(\d+|@me)/(\d+)")
_DISCOURSE_TOPIC = re.compile(r"/t/(?:(?!\d+/)[^/]+/)?(\d+)(?:[/.]|$)")
_ANCHOR = re.compile(r"(?:p|post[-_]?|msg)?(\d+)")
_POST = re.compile(
    r"(?:[?&;]p=|/post-|[/?]posts?/|/goto/post[?&]id=|\.msg|[?;]msg=|^/p/)(\d+)(?:[/?&;]|$)"
)
_TOPIC = re.compile(
    r"[?&;](?:t|ti|topic)=(\d+)|/t(\d+)(?:p\d+|n)?(?:-|$|#)|\bthreads?/(?:[^/]*\.)?(\d+)(?:/|$)"
)
_OTHER_TOPIC = re.compile(
    r"showthread\.php[/?](\d+)|[?&;](?:tid|showtopic|threadid)=(\d+)"
    r"|[/?](?:topic|discussion|thread|sujet|tema)[/,-](\d+)|-v?t(\d+)(?:-\d+)?\.html"
    r"|/(\d{3,})-[^/?#]*(?:/page\d+)?(?:[?#]|$)"
)
_OTHER_POST = re.compile(
    r"(?:#(?:pid|entry|(?:find)?comment[-_])|&comment=|/post/)(\d+)", re.IGNORECASE
)
_SESSION = re.compile(r"(?<=[?&;])(?:sid|phpsessid)=\w*[&;]?", re.IGNORECASE)


def locate(address: str) -> tuple[str, str] | None:
    """The forum and the post that a permalink names, spelt as the readers spell them."""
    address = _whole(address)
    forum, parts = host(address), _split(address)
    if not forum:
        return None
    if _DISCORD.fullmatch(forum):
        message = _MESSAGE.fullmatch(parts.path)
        return (discord_forum(message[1]), message[2]) if message else None
    post = any_post_in(address)
    if forum.endswith(RPOL) and forum.removesuffix(RPOL)[-1:] in ("", "."):
        game, thread = game_in(address), topic_in(address)
        return (f"{RPOL}/{game}", f"{thread}.{post}") if game and thread and post else None
    return (forum, post) if post else None


def locate_thread(address: str) -> tuple[str, str] | None:
    """The forum and the thread that an address names, spelt as the readers spell them."""
    address = _whole(address)
    forum, path = host(address), _split(address).path
    if _DISCORD.fullmatch(forum):
        channel = _CHANNEL.match(path)
        return (discord_forum(channel[1]), channel[2]) if channel else None
    if topic := topic_in(address):
        return f"{RPOL}/{game_in(address)}" if f".{forum}".endswith(f".{RPOL}") else forum, topic
    found = _DISCOURSE_TOPIC.search(path)
    if found:
        return f"discourse/{found[1]}", found[1]
    return (forum, topic) if (topic := any_topic_in(address)) else None


def page_of(address: str) -> str:
    """Equal for two spellings of one page's address, whichever post they point at."""
    address = without_session(_whole(address))
    parts = _split(address)
    return f"{host(address)}{parts.path.rstrip('/')}?{parts.query}"


def _whole(address: str) -> str:
    address = address.strip().strip("<>").replace("&amp;", "&")
    lacks_scheme = "://" not in address and re.match(r"[\w-]+\.[\w.:-]+/", address)
    return f"https://{address}" if lacks_scheme else address


def host(address: str) -> str:
    """Empty for anything but a whole web address."""
    parts = _split(address)
    if parts.scheme not in ("http", "https"):
        return ""
    return (parts.hostname or "").removeprefix("www.")


def discord_forum(guild: str) -> str:
    # An export calls direct messages guild 0, and a link calls them @me.
    return f"discord.com/{'@me' if guild == '0' else guild}"


def post_in(address: str) -> str:
    parts = _split(address)
    found = _ANCHOR.fullmatch(parts.fragment) or _POST.search(f"{parts.path}?{parts.query}")
    return found[1] if found else ""


def any_post_in(address: str) -> str:
    """Also in the looser shapes, which must not renumber a post that `post_in` has left alone."""
    found = _OTHER_POST.search(address[:_LONGEST])
    return post_in(address) or (found[1] if found else "")


def topic_in(address: str) -> str:
    found = _TOPIC.search(address[:_LONGEST])
    return found[found.lastindex or 0] if found else ""


def any_topic_in(address: str) -> str:
    """Also in the looser shapes, which must not rename a thread that `topic_in` has named."""
    found = _OTHER_TOPIC.search(address[:_LONGEST])
    return topic_in(address) or (found[found.lastindex or 0] if found else "")


def game_in(address: str) -> str:
    """The number of a game on RPoL."""
    found = re.search(r"[?&]gi=(\d+)", address)
    return found[1] if found else ""


def without_session(address: str) -> str:
    """A session id differs from one save to the next, and lets whoever has it in."""
    start, mark, anchor = address.strip().partition("#")
    return _SESSION.sub("", start).rstrip("?&;") + mark + anchor


def absolute(link: str, base: str) -> str | None:
    try:
        address = without_session(urljoin(base, link))
    except ValueError:
        return None
    return address if host(address) else None


def _split(address: str) -> SplitResult:
    try:
        return urlsplit(address.strip()[:_LONGEST])
    except ValueError:
        return urlsplit("")
