"""One post's text as a GM pastes it: from the browser, or as BBCode, Markdown or HTML source."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from attrs import define, frozen

from journal.forum import privacy, stamps
from journal.forum.grammars.text import ARGUMENT, BLOCKS, FORMATTING
from journal.forum.posts import Passage
from journal.forum.privacy import private_lines as private_lines

_QUOTES = "quote|citation|idézet|blockquote"
_PRIVATE = privacy.TAGS
_HTML_BLOCKS = "p|div|br|li|ul|ol|dl|dt|dd|tr|table|tbody|h[1-6]|pre|center|details|summary|aside"
_HTML_INLINE = "a|b|i|u|em|strong|span|font|small|big|sub|sup|mark|cite|td|th|time|abbr|ins|tt"
_TOKEN = re.compile(
    rf"""\[(?P<closes>/)?(?P<bbcode>{_QUOTES}|{_PRIVATE}|{BLOCKS}|{FORMATTING}|s|strike|hr|img|\*)
        {ARGUMENT}\]
    |<(?P<ends>/)?(?P<html>{_HTML_BLOCKS}|{_HTML_INLINE}|blockquote|script|style|code|hr|img|s|del)
        (?P<attributes>[\s/][^<>]{{0,2000}}+)?>
    |\[(?P<aside>private[ ]to[ ][^\[\]\n:]{{1,100}}+:[^\[\]\n]{{0,2000}}+)\]
    |(?P<comment><!--|-->)
    |!\[[^\[\]\n]{{0,200}}+\]\((?P<image>[^\s()\[\]]{{1,1000}}+)\)
    |(?P<newline>\r\n?|[\n\u2028\u2029])""",
    re.I | re.X,
)
_CLOSING = re.compile(r"\[/(\w++)")
_ENTITY = re.compile(r"&#?\w{1,10};")
_CLASS = re.compile(r"""(?<![\w-])class=["']?([^"']*+)""", re.I)
_SOURCE = re.compile(r"""(?<![\w-])src=["']?([^"'\s]*+)""", re.I)
_CLASSES = {
    "quote": {"quote", "bbc_standard_quote", "bbcodeblock--quote", "quotecontent"},
    "private": {"private", "hidecode", "hidebox"},
    "signature": {"signature", "signature_div", "sig-content", "post-signature"},
}
_REPLACEMENTS = {"s": "~~", "strike": "~~", "del": "~~"}

_MARKDOWN_QUOTE = re.compile(r">(?:[ >]|$|[^\W\d_])")
_ROLLERS_LINE = re.compile(
    r"(?::game_die:|🎲|\[img\]\S{0,300}game_die\S{0,40}) ?\d|Rolled \d*+d\d[^:]{0,60}: ?\d"
)
_SIGNATURE = re.compile(r"--[ \xa0]\Z|\s*+_{17}(?!_)")
_ATTRIBUTION = re.compile(r"(?:[^:.!?]{1,60}|.{1,60}(?=.{6,9}: ?↑)) (?:wrote|a écrit|írta) ?:")
_SAID, _EXPAND = re.compile(r"[^:.!?]{1,60} said:\Z"), "Click to expand..."
_EDITED = re.compile(
    r"""(?:«[ ]?)?(?:
        (?:This[ ](?:message|post)[ ](?:was|has[ ]been)[ ](?:last[ ])?edited|Last[ ][Ee]dit(?:ed)?)
        (?:[ ]by|[ ]on|[ ]at|:)
        |Dernière[ ](?:édition|modification)(?:[ ]par|[ ]le|[ ]?:)|Modifié[ ]en[ ]dernier[ ]par
        |^(?:Edited[ ]by|(?:Édité|Edité|Modifié)[ ]par)|Utoljára[ ](?:szerkesztette|módosította)
        |A[ ]hozzászólást(?=.{0,150}(?:szerkesztett|módosított))|Szerkesztve:(?=[ ]?\d)
    )(?:(?<=:)|(?=.{0,150}(?:\d|ago|Today|Yesterday|[Hh]ier|ujourd))).*+
    |\((?:edited|modifié|szerkesztve)\)\Z""",
    re.X,
)


@frozen
class _Line:
    text: str
    private: bool
    quoted: bool
    signature: bool


@define
class _Reader:
    """Walks the tags, and keeps count of the regions that they open."""

    lines: list[_Line]
    pieces: list[str]
    inside: Counter[str]
    opened: defaultdict[str, list[str]]
    """For each tag, the kinds of region that its unclosed uses began."""

    def write(self, text: str) -> None:
        if not (self.inside["unseen"] or self.inside["comment"]):
            self.pieces.append(text)

    def end_line(self) -> None:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), "".join(self.pieces))
        self.pieces.clear()
        if not text.strip():
            return
        depth = self.inside["block"] + 2 * self.inside["quote"]
        if marked := _MARKDOWN_QUOTE.match(text.lstrip()):
            depth, text = depth + 1, marked.string[1:].lstrip()
            self.inside["quote"] += text.startswith(">> ")  # Discord's >>> quotes all that follows
        # Two rollers print in a block quote. Any deeper, and someone is quoting them.
        quoted = depth > (1 if _ROLLERS_LINE.match(text.strip()) else 0)
        private = self.inside["private"] > 0
        self.lines.append(_Line(text, private, quoted, self.inside["signature"] > 0))

    def tag(self, name: str, kind: str, closes: bool, breaks: bool) -> None:
        if closes:
            kind = self.opened[name].pop() if self.opened[name] else ""
        else:
            self.opened[name].append(kind)
        if kind or breaks:
            self.end_line()
        self.inside[kind] += -1 if closes else 1

    def bbcode(self, name: str, closes: bool) -> None:
        if name == "img":
            self.write("[/img]" if closes else "[img]")
        elif name == "hr":
            self.own_line("---")
        else:
            kind = "quote" if _is(_QUOTES, name) else "private" if _is(_PRIVATE, name) else ""
            self.write(_REPLACEMENTS.get(name, " " if name in ("td", "th") else ""))
            self.tag(f"[{name}", kind, closes, breaks=_is(rf"{BLOCKS}|\*", name))

    def element(self, name: str, attributes: str, closes: bool) -> None:
        if name == "img":
            if source := _SOURCE.search(attributes):
                self.write(f"[img]{source[1]}[/img]")
        elif name == "hr":
            self.own_line("---")
        else:
            if name == "cite" and not closes and self.opened["blockquote"][-1:] == ["block"]:
                self.tag("blockquote", "", closes=True, breaks=True)
                self.tag("blockquote", "quote", closes=False, breaks=True)
            self.write({**_REPLACEMENTS, "code": "`", "td": " ", "th": " "}.get(name, ""))
            self.tag(name, _kind(name, attributes), closes, breaks=_is(_HTML_BLOCKS, name))

    def own_line(self, text: str) -> None:
        self.end_line()
        self.write(text)
        self.end_line()


def passages_of(text: str) -> tuple[Passage, ...]:
    """Its lines, less quotes, the signature, edit notices and formatting tags."""
    passages = []
    for line in _own_lines(text):
        if line.signature or _SIGNATURE.match(line.text):
            break
        if words := _EDITED.sub("", " ".join(line.text.split())).strip():
            passages.append(Passage(words, private=line.private))
    return privacy.marked(privacy.set_apart(passages))


def is_marked_edited(text: str) -> bool:
    """Whether it holds the forum's notice of an edit, which may stand below the signature."""
    return any(_EDITED.search(" ".join(line.text.split())) for line in _own_lines(text))


def _is(names: str, name: str) -> bool:
    return bool(re.fullmatch(names, name))


def _kind(name: str, attributes: str) -> str:
    if name in ("script", "style"):
        return "unseen"
    named = _CLASS.search(attributes)
    classes = set(named[1].lower().split()) if named else set()
    kinds = (kind for kind, known in _CLASSES.items() if classes & known)
    return next(kinds, "block" if name == "blockquote" else "")


def _own_lines(text: str) -> list[_Line]:
    lines = _lines(text)
    if any(line.quoted for line in lines):
        return [line for line in lines if not line.quoted]
    return list(_without_copied_quotes(lines))


def _lines(text: str) -> list[_Line]:
    reader = _Reader([], [], Counter(), defaultdict(list))
    at, last_comment = 0, text.rfind("-->")
    closed = {*privacy.SURE_TAGS, *_CLOSING.findall(text.lower())}
    for token in _TOKEN.finditer(text):
        reader.write(text[at : token.start()])
        at = token.end()
        if token["comment"] == "<!--" and token.start() < last_comment:
            reader.inside["comment"] = 1
        elif reader.inside["comment"]:
            reader.inside["comment"] = int(token["comment"] != "-->")
        elif name := (token["bbcode"] or "").lower():
            if name in closed or not _is(_PRIVATE, name):
                reader.bbcode(name, bool(token["closes"]))
            else:  # a lone [GM] names who speaks
                reader.write(token[0])
        elif token["aside"]:
            reader.own_line(token["aside"])
        elif token["html"]:
            reader.element(token["html"].lower(), token["attributes"] or "", bool(token["ends"]))
        elif token["newline"]:
            reader.end_line()
        else:
            reader.write(f"[img]{token['image']}[/img]" if token["image"] else token[0])
    reader.write(text[at:])
    reader.end_line()
    return reader.lines


def _without_copied_quotes(lines: list[_Line]) -> Iterator[_Line]:
    """A quote copied from the browser shows where it starts. Only XenForo shows where it ends."""
    held: list[_Line] = []
    skip = False
    for line in lines:
        text = line.text.strip()
        if _SAID.match(text):
            yield from held
            held = [line]
        elif held and text == _EXPAND:
            held = []
        elif attribution := _ATTRIBUTION.match(text):
            skip = _is_of_the_header(text[attribution.end() :].strip())
        elif skip:
            skip = _is_of_the_header(text)
        elif held:
            held.append(line)
        else:
            yield line
    yield from held


def _is_of_the_header(text: str) -> bool:
    """phpBB follows the name with an arrow and the date, each of which may get its own line."""
    if not text or text.startswith("↑"):
        return True
    stamp = stamps.parse(text)
    return bool(stamp and (stamp.clock or stamp.ago is not None or stamp.year))
