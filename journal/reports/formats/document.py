"""A report before it has a format. All text in it is plain: each format escapes its own way."""

import re
from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from journal.errors import Advice

Tone = Literal["plain", "strong", "good", "warn", "bad", "dim", "struck"]

BAR_WIDTH = 10


@frozen
class Heading:
    text: str


@frozen
class Line:
    text: str
    tone: Tone = "plain"
    indent: bool = False
    url: str | None = None
    bar: "Bar | None" = None


@frozen
class Bar:
    hp: int
    most: int

    @property
    def tone(self) -> Tone:
        return (
            "good" if self.hp * 3 > self.most * 2 else "warn" if self.hp * 3 > self.most else "bad"
        )

    def __str__(self) -> str:
        # Only the whole have a full bar, and only the fallen an empty one.
        full = min(max(self.hp * BAR_WIDTH // self.most, self.hp > 0), BAR_WIDTH)
        return f"{'█' * full}{'░' * (BAR_WIDTH - full)} {self.hp}/{self.most}"


Cell = str | Line | Bar


@frozen
class Column:
    title: str
    right: bool = False
    labelled: bool = False
    """Its cells make no sense without the title, where a format has no tables."""


@frozen
class Table:
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]

    @property
    def is_wordy(self) -> bool:
        """Too much so for its columns to stand side by side on a phone."""
        return any(sum(len(text_of(cell)) for cell in row) > 45 for row in self.rows)

    def trimmed(self) -> "Table":
        """Without the columns that are empty throughout."""
        kept = [n for n in range(len(self.columns)) if any(text_of(row[n]) for row in self.rows)]
        return Table([self.columns[n] for n in kept], [[row[n] for n in kept] for row in self.rows])


@frozen
class Verbatim:
    """Lines that must stay as they are: a ruleset, or the text of a post."""

    text: str


@frozen
class Hint:
    """A command for the GM to type. Forum formats leave it out, and so does the desk."""

    text: str
    command: str = ""
    advice: Advice | None = None
    """What the desk offers in the command's place, as a button after the text."""


Block = Heading | Line | Table | Verbatim | Hint
Document = list[Block]


def text_of(cell: Cell) -> str:
    if not isinstance(cell, Line):
        return str(cell)
    return f"{cell.text} {cell.bar}" if cell.bar else cell.text


def quoted(word: str) -> str:
    """A name as it is typed in a command."""
    return word if re.fullmatch(r"[\w./-]+", word) else f'"{word}"'
