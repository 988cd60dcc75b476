"""A page's own link to the next page of its thread."""

import re

from journal.forum.readers.documents import Document, Node, ancestors, attribute, text_of
from rules.typed import loosely

_DECLARED = (
    'link[rel~="next"], a[rel~="next"], a.pageNav-jump--next, a.pagination_next, '
    ".ipsPagination_next:not(.ipsPagination_inactive) > a, .ui-pagination-next > a"
)
_PAGER = re.compile(r"pag(?:e|in)|lapoz|oldal|\bnav\b|gensmall", re.IGNORECASE)
_NEXT = re.compile(
    r"\W{0,3}(?:next(?: page)?|(?:page )?suivante?|kovetkezo(?: oldal)?)\W{0,3}|[>›→]"
)
_OTHER_THREAD = re.compile(
    r"view=(?:next|previous)|goto=next|prev_next=|action=next|/t\d+[nv]-|do=next", re.IGNORECASE
)
_MOST_LINKS = 5000


def next_page(document: Document) -> str | None:
    """To be asked once the posts' text is taken out, so that no poster can plant the link."""
    links = document.css("a[href]")[:_MOST_LINKS]
    paging = [link for link in links if len(link.text()) < 100 and _is_in_pager(link)]
    found = (
        *document.css(_DECLARED),
        *filter(_says_next, paging),
        *filter(_follows_current, paging),
    )
    addresses = (attribute(link, "href") for link in found)
    return next(filter(_turns_page, addresses), None)


def _turns_page(address: str) -> bool:
    leads_nowhere = not address or address.lower().startswith(("#", "javascript:"))
    return not leads_nowhere and not _OTHER_THREAD.search(address)


def _is_in_pager(link: Node) -> bool:
    near = (each for _, each in zip(range(3), ancestors(link), strict=False))
    return any(_PAGER.search(attribute(each, "class", "id")) for each in (link, *near))


def _says_next(link: Node) -> bool:
    picture = link.css_first("img")
    labels = (text_of(link), attribute(link, "title", "aria-label"), attribute(picture, "alt"))
    return any(_NEXT.fullmatch(loosely(label).replace("-", " ")) for label in labels)


def _follows_current(link: Node) -> bool:
    """In a row of page numbers, the one that is shown is the one that is no link."""
    number = text_of(link)
    if not re.fullmatch(r"[0-9]{1,5}", number):
        return False
    item = link.parent if link.parent is not None and link.parent.tag == "li" else link
    before = item.prev
    for _ in range(4):
        if before is None:
            break
        if shown := re.findall(r"[0-9]+", text_of(before)[-20:]):
            is_link = before.tag != "-text" and before.css_first("a[href]") is not None
            is_marked = before.tag != "-text" and re.search(
                "current|active|selected", attribute(before, "class"), re.IGNORECASE
            )
            return int(shown[-1]) + 1 == int(number) and bool(is_marked or not is_link)
        before = before.prev
    return False
