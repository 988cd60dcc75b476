"""Parsing HTML that may be cut off or nested without end, and finding things in it."""

import re
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from journal.errors import Refusal
from journal.forum.readers import nesting
from journal.forum.readers.source import tidy

Document = LexborHTMLParser
Node = LexborNode

_END = "kronika-end"
_CONTROL = re.compile(rb"\xc2([\x80-\x9f])")
_SWALLOWING = re.compile(r"<(/?)(iframe|script|textarea|title|style)\b[^<>]*>", re.IGNORECASE)


def parse(text: str, name: str) -> Document:
    if nesting.is_endless(text):
        raise Refusal(
            "{file} has far more nested or unclosed tags than a forum page can have. "
            'Save the thread again as "HTML only".',
            file=name,
        )
    return LexborHTMLParser(text)


def as_declared(data: bytes, charset: str) -> bytes | None:
    """The page in UTF-8, if it or the archive round it declares some other charset."""
    # As plain text it is converted with no tree built, which `parse` must first allow.
    start = (f'<meta charset="{charset}">' if charset else "").encode() + b"<plaintext>"
    converted = LexborHTMLParser(start + data, encoding=True).raw_html.removeprefix(start)
    if converted == data:
        return None
    # Browsers take ISO-8859-1 for cp1252, and selectolax does not: ’ and œ would be controls.
    return _CONTROL.sub(lambda byte: byte[1].decode("cp1252", "replace").encode(), converted)


def parse_page(text: str, name: str) -> tuple[Document, set[int] | None]:
    """Also, for a page that is cut off, the elements that were still open at the cut."""
    text = _closed(text)
    ends = [found.end() for found in re.finditer(r"</(?:body|html)\s*>", text, re.IGNORECASE)]
    # A post or a script may hold such a tag too, but then most of a page follows it.
    if ends and not re.search(r"</(?:div|td|article)>", text[ends[-1] :], re.IGNORECASE):
        return parse(text, name), None
    if text.rfind("<") > text.rfind(">"):
        text = text[: text.rfind("<")]
    # The first part ends whatever the cut fell into. A script may stand even between table rows.
    closers = "<!--\"'--></script></style></textarea></noscript></iframe></title>"
    document = parse(f'{text}{closers}<script id="{_END}"></script>', name)
    mark = document.css_first(f"#{_END}")
    if mark is None:
        return document, {node.mem_id for node in document.css("*")[-nesting.DEEPEST :]}
    still_open = {node.mem_id for node in ancestors(mark)}
    in_body = mark.parent is not None and mark.parent.tag == "body"
    is_snippet = not re.search(r"<(?:html|body)\b", text, re.IGNORECASE)
    return document, None if in_body and is_snippet else still_open


def _closed(text: str) -> str:
    """HTML takes all that follows `<iframe/>` for its content, until some end tag comes."""
    ends = []
    following: dict[str, bool] = {}
    for tag in reversed(list(_SWALLOWING.finditer(text))):
        name = tag[2].lower()
        is_empty = tag[0].endswith("/>") or name == "iframe"
        if not tag[1] and is_empty and not following.get(name):
            ends.append((tag.end(), f"</{name}>"))
        following[name] = bool(tag[1])
    pieces, at = [], 0
    for end, closer in reversed(ends):
        pieces += [text[at:end], closer]
        at = end
    return "".join(pieces) + text[at:]


def ancestors(node: Node) -> Iterator[Node]:
    parent = node.parent
    while parent is not None:
        yield parent
        parent = parent.parent


def first(within: Node | Document, selectors: Iterable[str]) -> Node | None:
    """What the earliest selector finds that finds anything."""
    return next(matches(within, selectors), None)


def matches(within: Node | Document, selectors: Iterable[str]) -> Iterator[Node]:
    for selector in selectors:
        yield from within.css(selector)


def outermost(within: Node, selector: str) -> list[Node]:
    """The matches below a node that are inside no other match."""
    found = []
    inside = {within.mem_id}
    for node in within.css(selector) if selector else ():
        if node.mem_id not in inside:
            found.append(node)
            inside.update(inner.mem_id for inner in node.css(selector))
            inside.add(node.mem_id)
    return found


def detach(node: Node) -> None:
    node.decompose(recursive=False)


def drop(within: Node, selector: str) -> None:
    for node in outermost(within, selector):
        detach(node)


def text_of(node: Node | None) -> str:
    return tidy(node.text()) if node is not None else ""


def attribute(node: Node | None, *names: str) -> str:
    """The first of them that has a value."""
    values = node.attributes if node is not None else {}
    return next((value.strip() for name in names if (value := values.get(name))), "")
