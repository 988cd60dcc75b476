"""A document on a terminal, or in a pipe."""

import re
import unicodedata
from collections.abc import Iterator
from typing import TextIO

from journal.reports.formats.document import (
    Bar,
    Block,
    Cell,
    Document,
    Heading,
    Hint,
    Line,
    Table,
    Verbatim,
    text_of,
)

# Escape sequences in a forum post must not reach the terminal.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
# Browsers send CRLF, and a word processor has breaks of its own.
_BREAK = re.compile("\r\n?|[\x0b\x0c\x85]")
_ASCII = str.maketrans(
    {"█": "#", "░": ".", "→": "->", "“": '"', "”": '"', "„": '"', "·": "-", "–": "-", "…": "..."}
)
_STYLES = {
    "plain": "",
    "strong": "bold",
    "good": "green",
    "warn": "yellow",
    "bad": "bold red",
    "dim": "dim",
    "struck": "dim strike",
}


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", _BREAK.sub("\n", text))


def encodable(text: str, stream: TextIO) -> str:
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return "".join(_nearest_letter(each, encoding) for each in text.translate(_ASCII))
    return text


def _nearest_letter(letter: str, encoding: str) -> str:
    bare = unicodedata.normalize("NFKD", letter)[0]
    return (letter.encode(encoding, "ignore") or bare.encode(encoding, "replace")).decode(encoding)


def show(document: Document, stream: TextIO) -> None:
    if stream.isatty():
        _show_rich(document, stream)
    else:
        stream.write(encodable(as_text(document), stream))


def as_text(document: Document) -> str:
    lines = [line for block in _spaced(document) for line in _lines(block)]
    return printable("".join(f"{line.rstrip()}\n" for line in lines))


def _spaced(document: Document) -> Iterator[Block]:
    previous: Block | None = None
    for block in document:
        apart = isinstance(block, Heading | Table) or isinstance(previous, Table)
        if apart and previous and not isinstance(previous, Heading):
            yield Line("")
        yield (previous := block.trimmed() if isinstance(block, Table) else block)


def _full_text(cell: Cell) -> str:
    url = cell.url if isinstance(cell, Line) and cell.url != cell.text else None
    return " ".join(f"{text_of(cell)} {url or ''}".split())


def _lines(block: Block) -> list[str]:
    if isinstance(block, Table):
        grid = [[c.title for c in block.columns], *([*map(_full_text, r)] for r in block.rows)]
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        grid.insert(1, ["-" * width for width in (*widths[:-1], min(widths[-1], 40))])
        pads = [str.rjust if column.right else str.ljust for column in block.columns]
        return ["  ".join(p(t, w) for p, t, w in zip(pads, r, widths, strict=True)) for r in grid]
    if isinstance(block, Hint):
        return [line for line in (block.text, f"    {block.command}") if line.strip()]
    if isinstance(block, Line):
        return ["  " * block.indent + _full_text(block)]
    return block.text.splitlines()


def _show_rich(document: Document, stream: TextIO) -> None:
    from rich import box, console, padding, table, text  # a pipe does without this import

    screen = console.Console(file=stream, highlight=False, markup=False, emoji=False)

    def styled(words: str, style: str = "") -> text.Text:
        return text.Text(encodable(printable(words), stream), style)

    def cell(value: Cell) -> text.Text:
        return styled(_full_text(value), "" if isinstance(value, str) else _STYLES[value.tone])

    for block in _spaced(document):
        if isinstance(block, Table):
            grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
            for n, column in enumerate(block.columns):
                whole = column.right or any(isinstance(row[n], Bar) for row in block.rows)
                side: console.JustifyMethod = "right" if column.right else "left"
                grid.add_column(styled(column.title), justify=side, no_wrap=whole, overflow="fold")
            for row in block.rows:
                grid.add_row(*map(cell, row))
            screen.print(grid)
        elif isinstance(block, Line):
            screen.print(padding.Padding.indent(cell(block), 2 * block.indent))
        else:
            style = {Heading: "bold", Hint: "cyan", Verbatim: ""}[type(block)]
            screen.print(styled("\n".join(_lines(block)), style), soft_wrap=True)
