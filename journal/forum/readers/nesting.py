"""Telling beforehand whether HTML would cost the parser time and memory out of all proportion."""

import re
from collections import defaultdict

# The parser's time grows with the square of the depth. Browsers give up at 512.
DEEPEST = 1000
_BLOCKS = (
    "address article aside blockquote caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header legend li main nav ol p pre section summary "
    "table tr ul"
)
BLOCKS = frozenset(_BLOCKS.split())

_VOID = "area base br col embed hr img input link meta param source track wbr path use"
_CLOSE_THEMSELVES = "html head body p option tbody thead tfoot tr td th"
_NEVER_DEEP = frozenset(f"{_VOID} {_CLOSE_THEMSELVES}".split())
# One of these that is left open is copied into every block that follows.
_FORMATTING = {"b", "big", "code", "em", "font", "i", "s", "small", "strike", "strong", "tt", "u"}
_SPARE_COPIES = 300_000
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea|title)\b.*?(?:</\1|\Z)"
    r"|<(/?)([a-z][^\s/<>]*)[^<>]*",
    re.IGNORECASE | re.DOTALL,
)


def is_endless(text: str) -> bool:
    """Follows the parser closely enough to tell a hundred levels from a thousand."""
    if text.count("<") <= DEEPEST:
        return False
    tags = _OpenTags()
    copies = _SPARE_COPIES + len(text) // 8
    for found in _TAG.finditer(text):
        tag = (found[3] or "br").lower()
        if found[2] or tag in ("li", "dd", "dt", "a"):
            tags.close(tag, with_blocks=bool(found[2]) and tag in BLOCKS)
        if not found[2]:
            if tag in BLOCKS:
                copies -= tags.carried_into(tag)
            if tag not in _NEVER_DEEP:
                tags.open(tag, found[0])
            if len(tags.stack) > DEEPEST or copies < 0:
                return True
    return False


class _OpenTags:
    def __init__(self) -> None:
        self.stack: list[tuple[str, str]] = []
        self._blocks = [-1]
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        self._left_open: set[str] = set()

    def open(self, tag: str, written: str) -> None:
        if tag in BLOCKS:
            self._blocks.append(len(self.stack))
        self._places[tag].append(len(self.stack))
        self.stack.append((tag, written))

    def close(self, tag: str, *, with_blocks: bool) -> None:
        places = self._places.get(tag)
        if not places or (places[-1] < self._blocks[-1] and not with_blocks):
            return
        at = places[-1]
        while len(self.stack) > at:
            inner, written = self.stack.pop()
            self._places[inner].pop()
            if inner in _FORMATTING and len(self.stack) > at:
                self._left_open.add(written)
        while self._blocks[-1] >= at:
            self._blocks.pop()

    def carried_into(self, block: str) -> int:
        """How many open tags the parser copies into a new block."""
        in_paragraph = len(self.stack) - self._blocks[-1] - 1 if block == "p" else 0
        return len(self._left_open) + in_paragraph
