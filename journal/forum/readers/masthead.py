"""What a page says outside its posts: its address, its forum, its title and its time zone."""

import contextlib
import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import timedelta, timezone, tzinfo

from journal.errors import Refusal
from journal.forum import addresses, dates, stamps
from journal.forum.readers.documents import Document, attribute, first, matches, text_of
from journal.forum.readers.source import tidy

_SAVED_FROM = re.compile(
    r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(\S+)"
)
_PAGE_NUMBER = re.compile(
    r"(?: ?[-–|•:,] | \()(?:page \d+(?: (?:of|sur) \d+)?|\d+\. oldal|oldal:? \d+)\)?", re.IGNORECASE
)
_SEPARATOR = re.compile(r"(?:^| )(?:[-–|•»]|::)(?= |$)")
_VIEW_TOPIC = re.compile(r"view topic|(?:voir|consulter) le sujet|téma megtekintése", re.IGNORECASE)
_ZONE = re.compile(
    r"(?:All times are|Heures au format|[Ff]useau horaire|Időzóna|Minden időpont|\d{4} \()"
    r"[^\d()]{0,20}?((?:UTC|GMT)(?: ?[-+−] ?\d\d?(?::\d\d)?)?)"
    r"( (?:hours?|heures?|óra))?( ?\[ ?(?:DST|Heure d.été|nyári))?"
)


def saved_from(text: str) -> str:
    """A browser notes the address in a "complete page" save."""
    found = _SAVED_FROM.search(text, 0, 4000)
    return found[1] if found else ""


def own_addresses(document: Document) -> list[str]:
    stated = ('link[rel="canonical"]', 'meta[property="og:url"]', "base")
    return [attribute(node, "href", "content") for node in matches(document, stated)]


def feed(document: Document) -> str:
    return attribute(document.css_first('link[rel="alternate"][href*="/feed"]'), "href")


def title(document: Document, selectors: Iterable[str]) -> str:
    heading = first(document, selectors)
    if heading is not None:
        for label in heading.css(".label"):  # a prefix such as "Closed" comes and goes
            label.decompose(recursive=False)
    found = text_of(heading) or _meta(document, "og:title") or text_of(document.css_first("title"))
    return _PAGE_NUMBER.sub("", found[:500])


def topic(document: Document, links: Iterable[str], topic_in: Callable[[str], str]) -> str:
    """The topic's number, where an address, the heading or the reply form gives it."""
    headings = (attribute(link, "href") for link in document.css("h1 > a, h2 > a"))
    for link in (*links, *headings):
        if found := topic_in(link):
            return found
    return attribute(document.css_first('input[name="t"]'), "value")


def site_name(document: Document, topic_title: str) -> str:
    heading = document.css_first("#site-description h1, .site-description h1, #site-title")
    if named := _meta(document, "og:site_name") or text_of(heading):
        return named
    whole = _PAGE_NUMBER.sub("", text_of(document.css_first("title"))[:500])
    parts = _SEPARATOR.split(whole.replace(topic_title, "", 1))
    return next((tidy(p) for p in parts if tidy(p) and not _VIEW_TOPIC.search(p)), "")


def likely_name(document: Document, topic_title: str) -> str:
    """The host that most links lead to, or else the end of the title, where most software signs."""
    hosts = Counter(addresses.host(attribute(a, "href")) for a in document.css("a[href]")[:500])
    host, links = (hosts.most_common(1) or [("", 0)])[0]
    if host and links > hosts.total() / 2:
        return host
    whole = _PAGE_NUMBER.sub("", text_of(document.css_first("title"))[:500])
    *topic, last = _SEPARATOR.split(whole)
    return (
        tidy(last) if topic and not _VIEW_TOPIC.search(whole) else site_name(document, topic_title)
    )


def zone(document: Document) -> tuple[tzinfo | None, bool]:
    """Also: whether it holds for every date on the page, and not just for the day of the save."""
    words = tidy(document.body.text(separator=" ")) if document.body is not None else ""
    found = _ZONE.search(words)
    stated = stamps.offset(found[1]) if found else None
    if found is None or stated is None:
        return None, False
    for node in document.css("span[title]"):
        if text_of(node) == found[1]:
            with contextlib.suppress(Refusal):
                return dates.find_zone(attribute(node, "title")), True
            break
    # phpBB 3.0, which spells out the hours, shifts summer and winter posts by the same amount.
    summer = timedelta(hours=1 if found[3] else 0)
    return timezone(stated.utcoffset(None) + summer), bool(found[2] or found[3])


def _meta(document: Document, name: str) -> str:
    return tidy(attribute(document.css_first(f'meta[property="{name}"]'), "content"))
