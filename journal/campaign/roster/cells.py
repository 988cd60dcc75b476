"""The cells of a CSV file or a workbook, as text. Knows nothing of characters."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath

from attrs import frozen

from journal import files, tables
from journal.campaign.roster import workbooks
from journal.errors import Refusal

LARGEST = 5 * files.MEGABYTE
MOST_ROWS = 20_000

_FOREIGN = (".xls", ".xlsb", ".ods", ".fods", ".numbers")
_OLD_OFFICE_OR_PDF = (b"\xd0\xcf\x11\xe0", b"%PDF")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\xad]")
# The two ways in which people keep Excel from turning 12/15 into a date, or text into a formula.
_PROTECTED = re.compile(r"""="(.*)"|'('*(?:[0-9/ -]+|[=+@-].*))""")
_LIKE_A_FORMULA = re.compile(r"(?!-[0-9]+$)[=+@-]")


@frozen
class Row:
    number: int
    """As a spreadsheet shows it."""
    cells: Sequence[str]

    def __getitem__(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


@frozen
class Grid:
    rows: Sequence[Row]
    """Only those with something in them."""
    worksheet: str | None = None
    """None for a text file."""
    code_page: str | None = None


def letter(place: int) -> str:
    """A column as a spreadsheet names it: 0 is A, and 26 is AA."""
    return (letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def read(
    data: bytes, name: str, language: str, score: tables.Score, encoding: str | None = None
) -> list[Grid]:
    """One grid for a text file, and one for each visible worksheet of a workbook."""
    files.check_size(data, LARGEST, name)
    if data.startswith(_OLD_OFFICE_OR_PDF) or PurePath(name).suffix.lower() in _FOREIGN:
        raise workbooks.unreadable(name)
    if data.startswith(b"PK\x03\x04"):
        sheets = workbooks.read(data, name)
        return [Grid(_filled(rows, name), title) for title, rows in sheets.items()]
    text = files.decode(data, name, language, encoding)
    return [Grid(_filled(_records(text.text, name, score), name), code_page=text.code_page)]


def _filled(records: Iterable[Sequence[str]], name: str) -> list[Row]:
    rows = []
    for number, record in enumerate(records, 1):
        if any(record) and any(cells := [*map(_tidy, record)]):
            rows.append(Row(number, cells))
        if len(rows) > MOST_ROWS:
            raise Refusal(
                "{file} has more than {most} rows. Copy the characters into a new file.",
                file=name,
                most=MOST_ROWS,
            )
    return rows


def _tidy(cell: str) -> str:
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).strip()
    protected = _PROTECTED.fullmatch(text)
    return (protected[1] or protected[2] or "").strip() if protected else text


def _records(text: str, name: str, score: tables.Score) -> Iterator[list[str]]:
    header = tables.find_header(text, lambda cells: score([*map(_tidy, cells)]))
    done = 0
    try:
        for _, record in tables.rows(text, header.delimiter):
            yield record
            done += 1
    except tables.BadQuotes:
        raise Refusal(
            "Row {row} of {file} has a quotation mark that is not closed at the end of its cell, "
            "or a cell that is far too long. Correct it, or save the file as .xlsx.",
            row=done + 1,
            file=name,
        ) from None


def _as_text(cell: str, is_csv: bool) -> str:
    """A workbook marks a cell as text itself. In CSV only an apostrophe can."""
    is_misread = _PROTECTED.fullmatch(cell) or (is_csv and _LIKE_A_FORMULA.match(cell))
    return f"'{cell}" if is_misread else cell


def write(rows: Sequence[Sequence[str]], name: str) -> bytes:
    """A file of the kind that its name says. The first row is the header."""
    suffix = PurePath(name).suffix.lower()
    if suffix == ".xlsx":
        return workbooks.write([[_as_text(cell, False) for cell in row] for row in rows])
    if suffix != ".csv":
        raise Refusal("The name of a roster must end in .xlsx or .csv, unlike {file}.", file=name)
    # No sep=; line: with one, Excel ignores the BOM and garbles the accents.
    text = io.StringIO()
    rows = [[_as_text(cell, True) for cell in row] for row in rows]
    padded = ([*row, *[""] * (len(rows[0]) - len(row))] for row in rows)
    csv.writer(text, delimiter=";").writerows(padded)
    return text.getvalue().encode("utf-8-sig")
