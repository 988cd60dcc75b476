"""A document to paste into a forum: plain text, BBCode or Markdown."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import quote

from attrs import frozen

from journal.reports.formats.document import (
    Bar,
    Block,
    Cell,
    Document,
    Heading,
    Hint,
    Line,
    Table,
    text_of,
)
from journal.reports.formats.terminal import printable
from journal.reports.wording.words import _

_BREAK = "\u200b"
"""A zero-width space. No forum has an escape that all the others know, but this stops them all."""


def _defuse(text: str) -> str:
    """No tag opens and no one is mentioned."""
    return re.sub(r"[\[@]|<(?![0-9])", rf"\g<0>{_BREAK}", printable(text))


def _escape_markdown(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]<>|~&]|^[#+=-]", r"\\\g<0>", _defuse(text).lstrip())
    return re.sub(r"^(\d+)([.)]) ", r"\1\\\2 ", escaped)


def safe_url(url: str | None) -> str | None:
    if url and re.match(r"https?://", url, re.IGNORECASE):
        return quote(url, safe=":/?#&=%+,;", errors="replace")
    return None


@frozen
class _Markup:
    escape: Callable[[str], str]
    strong: str
    struck: str
    link: str
    quote: Callable[[list[str]], list[str]]
    table: Callable[["_Markup", Table], list[str]]
    line_end: str = ""

    def cell(self, cell: Cell) -> str:
        text = self.escape(" ".join(text_of(cell).split()))
        if isinstance(cell, str | Bar) or not text:
            return text
        if url := safe_url(cell.url):
            text = url if cell.text == cell.url else self.link.format(text=text, url=url)
        wrap = {"strong": self.strong, "bad": self.strong, "struck": self.struck}
        return wrap.get(cell.tone, "{}").format(text)

    def lines(self, block: Block) -> list[str]:
        if isinstance(block, Heading):
            return ["", self.cell(Line(block.text, "strong")), ""]
        if isinstance(block, Line):
            return ["· " * block.indent + self.cell(block) + self.line_end]
        if isinstance(block, Table):
            return ["", *self.table(self, block.trimmed()), ""]
        if isinstance(block, Hint):
            return []
        return ["", *self.quote([self.escape(line) for line in block.text.splitlines()]), ""]


def _rows(markup: _Markup, table: Table) -> Iterator[str]:
    for row in table.rows:
        cells = [(c, markup.cell(cell)) for c, cell in zip(table.columns, row, strict=True)]
        yield " · ".join(
            _("{label}: {text}", label=markup.escape(column.title), text=text)
            if column.labelled
            else text
            for column, text in cells
            if text
        )


def _grid(markup: _Markup, table: Table) -> list[str]:
    titles = [markup.escape(column.title) for column in table.columns]
    rule = ["---:" if column.right else "---" for column in table.columns]
    rows = [titles, rule, *([markup.cell(cell) for cell in row] for row in table.rows)]
    return [f"| {' | '.join(row)} |" for row in rows]


_MARKUPS = {
    "plain": _Markup(
        _defuse,
        strong="{}",
        struck="{}",
        link="{text} {url}",
        quote=lambda lines: [f"> {line}" for line in lines],
        table=lambda markup, table: [f"- {row}" for row in _rows(markup, table)],
    ),
    # Only tags that a stock phpBB has: no tables and no strike-through.
    "bbcode": _Markup(
        _defuse,
        strong="[b]{}[/b]",
        struck="[i]{}[/i]",
        link="[url={url}]{text}[/url]",
        quote=lambda lines: ["[quote]" + "\n".join(lines) + "[/quote]"],
        table=lambda markup, table: [
            "[list]",
            *(f"[*]{r}" for r in _rows(markup, table)),
            "[/list]",
        ],
    ),
    "markdown": _Markup(
        _escape_markdown,
        strong="**{}**",
        struck="~~{}~~",
        link="[{text}]({url})",
        quote=lambda lines: [f"> {line}  " for line in lines],
        table=_grid,
        line_end="  ",
    ),
}
FORMATS = tuple(_MARKUPS)


def render(document: Document, form: str) -> str:
    text = "\n".join(line for block in document for line in _MARKUPS[form].lines(block))
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"
