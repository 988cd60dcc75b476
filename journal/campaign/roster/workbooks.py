"""Reading and writing .xlsx files. openpyxl is slow to import, so each function loads it."""

import contextlib
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

from journal.errors import Refusal
from journal.files import MEGABYTE

LARGEST_UNPACKED = 25 * MEGABYTE
MOST_CELLS = 3_000_000

# These stand for a cell that cannot be used, as Excel's own #REF! does.
DATE = "#DATE!"
UNCALCULATED = "#FORMULA!"

_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)""")


def unreadable(name: str) -> Refusal:
    return Refusal(
        "{file} is not a workbook that Krónika can read. Open it in your spreadsheet program, "
        "and save it as .xlsx or CSV, with no password.",
        file=name,
    )


def _too_large(name: str) -> Refusal:
    return Refusal(
        "{file} unpacks to far more than a roster needs. Copy the characters into a new workbook.",
        file=name,
    )


def read(data: bytes, name: str) -> dict[str, list[list[str]]]:
    """The rows of each visible worksheet, by its title."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _worksheets(_unpacked(data, name), name)
    except Refusal:
        raise
    except Exception:  # a damaged workbook makes openpyxl raise nearly anything
        raise unreadable(name) from None


def _unpacked(data: bytes, name: str) -> bytes:
    """The same archive with no compression, so that no part can outgrow the size it states."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(plain, "w") as copy:
        if sum(part.file_size for part in packed.infolist()) > LARGEST_UNPACKED:
            raise _too_large(name)
        for part in packed.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise unreadable(name)
            with packed.open(part) as content:
                copy.writestr(part.filename, content.read(part.file_size))
    return plain.getvalue()


def _worksheets(data: bytes, name: str) -> dict[str, list[list[str]]]:
    sheets: dict[str, list[list[str]]] = {}
    room = MOST_CELLS
    # openpyxl gives a formula or its saved value, and both are needed to see that one is missing.
    both = zip(_rows(data, values=True), _rows(data, values=False), strict=True)
    for (title, values), (_, formulas) in both:
        room -= len(values) + 1
        if room < 0:
            raise _too_large(name)
        sheets.setdefault(title, []).append([*map(_text, values, formulas)])
    for title, place, top, bottom in _merged(data):
        rows = sheets.get(title, [])[top - 1 : bottom]
        room -= len(rows) * (place + 1)
        if room < 0:
            raise _too_large(name)
        _fill_down(rows, place)
    return sheets


def _merged(data: bytes) -> Iterator[tuple[str, int, int, int]]:
    """Each one's worksheet, first column, and first and last row. `read_only` leaves them out."""
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.utils import column_index_from_string

    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    for sheet, part in reader.parser.find_sheets():
        if part.target in reader.valid_files:
            for column, top, bottom in _MERGED.findall(reader.archive.read(part.target)):
                place = column_index_from_string(column.decode()) - 1
                yield sheet.name, place, int(top), int(bottom)


def _fill_down(rows: Sequence[list[str]], place: int) -> None:
    """A merged cell is stored in its first row, and holds for each that has anything in it."""
    if rows and place < len(rows[0]):
        for row in filter(any, rows[1:]):
            row += [""] * (place + 1 - len(row))
            row[place] = rows[0][place]


def _rows(data: bytes, *, values: bool) -> Iterator[tuple[str, Sequence[Any]]]:
    import openpyxl

    book: Any = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=values, keep_links=False
    )
    with contextlib.closing(book):
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs state them wrongly
                yield from ((sheet.title, row) for row in sheet.iter_rows())


def _text(cell: Any, formula: Any) -> str:
    value = cell.value
    if value is None:
        return UNCALCULATED if formula.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DATE
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def write(rows: Sequence[Sequence[str]]) -> bytes:
    import openpyxl
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Krónika", "B2"
    for number, row in enumerate(rows, 1):
        for place, text in enumerate(row, 1):
            cell = sheet.cell(number, place, text or None)
            if text:
                cell.data_type = "s"  # or one that starts with = is a formula
            if number == 1 or row[0].startswith("#"):
                cell.font = Font(bold=True) if number == 1 else Font(italic=True, color="666666")
            cell.number_format = "@"
    for place in range(1, len(rows[0]) + 1):
        column = sheet.column_dimensions[get_column_letter(place)]
        column.width = max(len(row[place - 1]) for row in rows if len(row) > 1) + 4
        column.number_format = "@"  # or Excel takes 12/15 for a date
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
