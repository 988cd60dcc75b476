"""The body of a post as a reader sees it, one passage to a line."""

import re
from collections.abc import Callable, Iterator, Mapping
from urllib.parse import unquote

from attrs import evolve, frozen

from journal.forum import addresses
from journal.forum.posts import Passage
from journal.forum.readers import rollers
from journal.forum.readers.documents import (
    Node,
    ancestors,
    attribute,
    detach,
    drop,
    outermost,
    text_of,
)
from journal.forum.readers.nesting import BLOCKS
from journal.forum.readers.source import tidy
from rules.typed import loosely

# The folder that a browser makes beside a "complete page", in its three languages.
SAVED_FOLDER = re.compile(r"(?:_files|_fichiers|_elemei|[_-]f[aá]jlok)/[^/]*$")

_UNSEEN = {"script", "style", "noscript", "template", "iframe", "textarea", "select", "svg"}
_SMF_ROLL = re.compile(r"Rolled \d*d\d[^:]{0,40}: ?[-\d]|Rolling \d*d\d[^:]{0,40}: ?\(")
_QUOTE_TITLE = re.compile(r"(?:wrote|a ecrit|irta|escribio|^quote|^citation|^idezet) ?:?$")
_LONGEST_TITLE = 100
_BOXES = {"div", "table", "tbody", "fieldset", "aside", "figure", "section", "dl"}
_EMOJI = re.compile(r"\b(?:emoji|smilies?|smiley)\b")


@frozen(kw_only=True)
class Style:
    quotes: str = "blockquote"
    furniture: str = ""
    """What the forum puts into a body by itself, and may change: counts, previews, buttons."""
    private: str = ""
    posters_write_html: bool = False
    """Then a roller's markup proves nothing."""
    titled_quotes: bool = False
    """Any box that is headed "Anna wrote:" is a quote, whatever its markup."""
    dice: Callable[[Node], Mapping[int, Passage]] = lambda body: {}
    """The platform's own dice: the passage that takes the place of each element."""


def passages(body: Node, style: Style) -> list[Passage]:
    """This takes the body apart."""
    drop_quotes(body, style)
    drop(body, style.furniture)
    private = {node.mem_id for node in body.css(style.private)} if style.private else set()
    rolls = {**rollers.find(body), **style.dice(body)}
    if style.posters_write_html:
        rolls = {key: evolve(roll, markup=False) for key, roll in rolls.items()}
    return _Writer(rolls, private).write(body)


def drop_quotes(within: Node, style: Style) -> None:
    quotes = [node for node in outermost(within, style.quotes) if not _is_smf_roll(node)]
    # The oldest theme of Forumotion draws quotes, code and spoilers all as lists.
    for title in within.css("dl:not(.spoiler):not(.hidecode) > dt:first-child"):
        if title.parent is not None and _QUOTE_TITLE.search(loosely(text_of(title)[-40:])):
            quotes.append(title.parent)
    if style.titled_quotes:
        quotes += _titled(within)
    for quote in {node.mem_id: node for node in quotes}.values():
        # A line break stays, or the numbers on its two sides would run together.
        quote.insert_before("\u2028")
        detach(quote)


def _titled(within: Node) -> Iterator[Node]:
    """The box that such a title heads, or else the title and the box after it."""
    lines: dict[int, str] = {}
    for text in within.traverse(include_text=True):
        words = (text.text_content or "").strip() if text.tag == "-text" else ""
        if not _QUOTE_TITLE.search(loosely(words[-40:])):
            continue
        title = None
        for _, box in zip(range(6), ancestors(text), strict=False):
            if box.mem_id == within.mem_id:
                break
            if box.mem_id not in lines:
                lines[box.mem_id] = text_of(box)[: 2 * _LONGEST_TITLE]
            line = lines[box.mem_id]
            if len(line) <= _LONGEST_TITLE and line.endswith(tidy(words)):
                title = box
            else:
                if title is not None and box.tag in _BOXES and line.startswith(text_of(title)):
                    yield box
                    title = None
                break
        after = title.next if title is not None and title.tag != "p" else None
        while after is not None and after.tag in ("-text", "br") and not text_of(after):
            after = after.next
        if title is not None and after is not None and after.tag in _BOXES:
            yield from (title, after)


def _is_smf_roll(node: Node) -> bool:
    marked = re.search("quote|uncited", attribute(node, "class")) or node.css_first("cite")
    return node.tag == "blockquote" and not marked and bool(_SMF_ROLL.match(text_of(node)))


def _image(node: Node) -> str:
    if _EMOJI.search(attribute(node, "class")):
        return attribute(node, "alt", "title")
    address = addresses.without_session(attribute(node, "data-src", "src"))
    if address.startswith("data:"):
        address = "data:"
    elif not addresses.host(address) and SAVED_FOLDER.search(unquote(address)):
        address = address.rpartition("/")[2]  # the folder is named after each save
    return f"[img]{address}[/img]" if address else ""


class _Writer:
    def __init__(self, rolls: Mapping[int, Passage], private: set[int]) -> None:
        self._rolls = rolls
        self._private = private
        self._passages: list[Passage] = []
        self._line: list[str] = []
        self._line_is_private = False
        self._in_backticks = False
        self._depths = {"private": 0, "pre": 0, "code": 0}

    def write(self, body: Node) -> list[Passage]:
        # A stack of our own, as a post can be nested deeper than Python may recurse.
        stack = [(body, True)]
        while stack:
            node, entering = stack.pop()
            tag = node.tag or "-"
            if tag == "-text":
                self._text(node.text_content or "")
            elif not entering:
                self._edge(node, tag, -1)
            elif tag not in _UNSEEN and not tag.startswith("-"):
                self._edge(node, tag, 1)
                stack.append((node, False))
                if not self._leaf(node, tag):
                    children = list(node.iter(include_text=True))
                    stack += [(child, True) for child in reversed(children)]
        self._end_line()
        return self._passages

    def _edge(self, node: Node, tag: str, step: int) -> None:
        if tag in BLOCKS or tag == "br":
            self._end_line()
        elif tag in ("td", "th"):
            self._line.append(" ")
        if tag in ("pre", "code"):
            self._depths[tag] += step
            self._end_code()
        if self._private and node.mem_id in self._private:
            self._depths["private"] += step

    def _leaf(self, node: Node, tag: str) -> bool:
        if tag == "img":
            self._add(_image(node))
        elif tag == "hr" or node.mem_id in self._rolls:
            passage = self._rolls.get(node.mem_id, Passage("---"))
            self._end_line()
            private = passage.private or self._depths["private"] > 0
            self._passages.append(evolve(passage, private=private))
        else:
            return False
        return True

    def _text(self, text: str) -> None:
        if self._depths["pre"]:
            text = text.replace("\n", "\u2028")
        for number, piece in enumerate(text.split("\u2028")):
            if number:
                self._end_line()
            self._add(piece)

    def _add(self, text: str) -> None:
        if text.strip():
            self._line_is_private |= self._depths["private"] > 0
            if self._depths["code"] and not self._in_backticks:
                self._in_backticks = True
                text = f"`{text.lstrip()}"
        self._line.append(text)

    def _end_code(self) -> None:
        if self._in_backticks:
            self._line.append("`")
            self._in_backticks = False

    def _end_line(self) -> None:
        self._end_code()
        if self._line and (text := tidy("".join(self._line))):
            self._passages.append(Passage(text, private=self._line_is_private))
        self._line = []
        self._line_is_private = False
