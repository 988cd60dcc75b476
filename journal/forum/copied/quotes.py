"""Quotes in copied text, which shows where each starts and seldom where it ends."""

import re
from collections.abc import Collection, Sequence

from journal.forum import stamps

_LONGEST = 200
"""Lines in a quote."""

START = re.compile(
    r"[^:!?]{1,60} (?:wrote|said|a écrit|a dit|írta|mondta) ?:(?P<words>.*)"
    r"|(?:Quote from|Citation de|Idézetet írta) ?:.*|(?:Originally Posted by|Envoyé par) .*"
    r"|(?:Quote|Citation|Idézet) ?:$",
    re.IGNORECASE,
)
_END = re.compile(r"(?:Click to expand|Cliquez pour agrandir|Kattints a kibontáshoz)\W*$")
# A player's own "Ada said:" starts no quote.
_NARRATED = re.compile(r" (?:said|a dit|mondta) ?:")


class Said:
    """What the page's posts have said so far. A quote goes on for as long as it repeats that."""

    def __init__(self) -> None:
        self._text = ""

    def unquoted(self, lines: Sequence[str], authors: Collection[str]) -> tuple[list[str], bool]:
        """Also: whether a quote's end could not be told."""
        own: list[str] = []
        at, is_open = 0, False
        while at < len(lines):
            end, is_sure = self._quote(lines, at, authors)
            own += lines[at : at + 1] if end == at else []
            at, is_open = max(end, at + 1), is_open or not is_sure
        self._text += "\n".join(lines) + "\n"
        return own, is_open

    def _quote(self, lines: Sequence[str], at: int, authors: Collection[str]) -> tuple[int, bool]:
        """The line after the quote that starts here, and whether that is sure."""
        start = START.match(lines[at])
        if not (start or (lines[at].endswith(":") and lines[at][:-1] in authors)):
            return at, True
        words = (start["words"] or "").strip(" ↑") if start else ""
        for end, line in enumerate(lines[at + 1 : at + _LONGEST], at + 1):
            if _END.match(line) and not words:
                return end + 1, True
            if START.match(line):
                break
        end = at + 1
        if words and stamps.parse(words):
            words = ""
        elif not words and end < len(lines) and stamps.parse(lines[end]):
            end += 1
        first = end
        while end < len(lines) and self._repeats(lines[end], lines[first:end], words):
            end += 1
        if end > first or (words and words in self._text and not _NARRATED.search(lines[at])):
            return end, True
        if not start or _NARRATED.search(lines[at]):
            return at, True
        if end < len(lines) and START.match(lines[end]):
            return end, True
        end += not words
        return end, not any(re.search(r"\d", line) for line in lines[end : end + _LONGEST])

    def _repeats(self, line: str, before: Sequence[str], words: str) -> bool:
        """After its first line it must go on as the original does: the same roll may come twice."""
        previous = before[-1] if before else words
        return (f"{previous}\n{line}" if previous else line) in self._text
