"""A page as a flat list of elements, each with the selectors that a theme could know it by."""

import re
from collections.abc import Iterator

from attrs import Factory, define

from journal.forum.readers.documents import Node

# A layout shows in the first posts. The rest of a huge page is only read, not studied.
MOST = 15_000
_UNSEEN = {"script", "style", "template", "iframe", "textarea", "select", "svg", "button", "nav"}
_WORD = re.compile(r"[A-Za-z_][\w-]{0,50}", re.ASCII)
_NUMBERED = re.compile(r"([A-Za-z_-]{1,40})\d+")
# These come and go with the reader, the poster or the row, and so name no part of the layout.
_PASSING = re.compile(
    r"\d\d|(?:^|[-_])(?:odd|even|alt|first|last|new|old|(?:un)?read|online|offline|active|staff"
    r"|admin|mod|guest|hidden|clearfix|has|is|(?:bg|row|td|alt)\d)(?:$|[-_])",
    re.IGNORECASE,
)
_QUOTE = re.compile(r"(?:^|\s)(?:bb\w*?[-_]?)?(?:quote|citation|idezet)", re.IGNORECASE)
_SIGNATURE = re.compile(r"(?<!has)(?<!has-)signature|alairas|\bsig(?:\b|\d)", re.IGNORECASE)
_MARKS = ("data-post-id", "data-id", "data-author", "datetime", "name")
_PROFILE = re.compile(
    r"(?:member|membre|profil|user|felhasznalo|adatlap|author|auteur|people|tagok|/u(?=[/\d]))",
    re.IGNORECASE,
)
_LONGEST_LINE = 160

DATE = re.compile(
    r"(?<![\d:])\d\d?(?::|h)[0-5]\d(?!\d)|(?<!\d)\d{1,4}([./-]) ?\d\d?\1 ?\d{1,4}(?!\d)"
    r"|\b\d\d?\.? [^\W\d]{3,10}\.?,? (?:19|20)\d\d\b"
    r"|\b[^\W\d]{3,10}\.? \d\d?\w{0,2},? (?:19|20)\d\d"
    r"|\b(?:19|20)\d\d\. [^\W\d]{3,10}\.? \d|\w ago\b|\bil y a (?:\d|une? )|\bezelőtt"
    r"|\d (?:perce|órája|napja|hete|hónapja|éve)\b"
)


@define(eq=False)
class Element:
    node: Node
    tag: str
    at: int
    parent: "Element | None"
    words: str
    """Its classes and the like, in lower case: what the theme's author called it."""
    href: str
    names: list[str]
    """Selectors that find it by itself."""
    quoted: bool
    linked: bool
    signed: bool
    """It is a signature, or in one."""
    end: int = 0
    """The place of the first element that is not inside it."""
    texts: list[str] = Factory(list)
    """The pieces of text right inside it."""
    line: str | None = ""
    """All its text, or None if that is more than a short line."""
    pieces: int = 0
    profile: str = ""
    """The link to a member's page that it is, or that holds its text."""
    dated: bool = False
    holds_date: bool = False

    def holds(self, other: "Element") -> bool:
        return self.at <= other.at < self.end

    def ancestors(self) -> Iterator["Element"]:
        above = self.parent
        while above is not None:
            yield above
            above = above.parent


def outline(body: Node) -> list[Element]:
    elements: list[Element] = []
    stack: list[tuple[Node | Element, Element | None]] = [(body, None)]
    while stack:
        item, parent = stack.pop()
        if isinstance(item, Element):
            item.end = len(elements)
            _close(item)
        elif item.tag == "-text":
            if parent is not None and (text := " ".join((item.text_content or "").split())):
                parent.texts.append(text)
                _extend(parent, text, 1)
        elif len(elements) < MOST and _WORD.fullmatch(item.tag or "") and item.tag not in _UNSEEN:
            element = _element(item, len(elements), parent)
            elements.append(element)
            stack.append((element, parent))
            stack += [(child, element) for child in reversed(list(item.iter(include_text=True)))]
    return elements


def selectors(element: Element, within: Element) -> list[str]:
    """Ways to find it inside a post, the plainest first."""
    found = [*element.names, element.tag]
    path = element.tag
    for _, above in zip(range(3), element.ancestors(), strict=False):
        if above.at < within.at:
            break
        for name in above.names[:3]:
            found += [f"{name} > {path}", *(f"{name} {own}" for own in element.names[:2])]
        if above.names:
            break
        path = f"{above.tag} > {path}"
    return list(dict.fromkeys(found))


def _element(node: Node, at: int, parent: Element | None) -> Element:
    tag = node.tag or ""
    given = {key: (value or "")[:300] for key, value in node.attributes.items()}
    classes = [each for each in given.get("class", "").split()[:6] if _WORD.fullmatch(each)]
    names = [f".{each}" for each in classes if not _PASSING.search(each)]
    for key in ("id", "name"):
        if numbered := _NUMBERED.fullmatch(given.get(key, "")):
            names.append(f'{tag}[{key}^="{numbered[1]}"]')
    if _WORD.fullmatch(given.get("itemprop", "")):
        names.append(f'[itemprop="{given["itemprop"]}"]')
    names += [f"{tag}[{key}]" for key in _MARKS if given.get(key)]
    if given.get("id", "").isdecimal():
        names.append(f"{tag}[id]")
    href = given.get("href", "")
    if profile := _PROFILE.search(re.sub(r"^\w*:?//[^/]*", "", href)):
        names.append(f'a[href*="{profile[0]}"]')
    elif "#" in href[:-1]:
        names.append('a[href*="#"]')
    is_quote = tag == "blockquote" or bool(_QUOTE.search(given.get("class", "")))
    return Element(
        node=node,
        tag=tag,
        at=at,
        parent=parent,
        words=" ".join(given.get(key, "") for key in ("class", "id", "itemprop")).lower(),
        href=href,
        profile=href if profile else "",
        names=names,
        quoted=is_quote or (parent is not None and parent.quoted),
        signed=bool(_SIGNATURE.search(f"{given.get('class')} {given.get('id')}"))
        or (parent is not None and parent.signed),
        linked=bool(href) or (parent is not None and parent.linked),
        dated=tag == "time" or bool(DATE.search(given.get("title", "")[:40]) and tag != "img"),
    )


def _close(element: Element) -> None:
    element.dated = not element.quoted and (element.dated or bool(DATE.search(element.line or "")))
    element.holds_date |= element.dated
    if element.parent is not None:
        element.parent.holds_date |= element.holds_date
        if element.line and not element.parent.pieces:
            element.parent.profile = element.parent.profile or element.profile
        _extend(element.parent, element.line, element.pieces)


def _extend(element: Element, text: str | None, pieces: int) -> None:
    element.pieces += pieces
    if text is None or element.line is None or len(element.line) + len(text) > _LONGEST_LINE:
        element.line = None
    else:
        element.line = f"{element.line} {text}".strip()
