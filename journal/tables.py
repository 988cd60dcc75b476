"""Reading CSV as people save it. Knows nothing of what the columns mean."""

import contextlib
import csv
import io
import itertools
import re
from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

HEADER_WITHIN = 30
"""How many filled rows are searched for the header."""

Score = Callable[[Sequence[str]], int]
"""How much a row looks like the header."""

_SEP_LINE = re.compile(r'\s*"?sep=([^\w"\n])"?[;,\t ]*\n', re.IGNORECASE)


@frozen
class Header:
    delimiter: str
    cells: Sequence[str] = ()
    line: int = 0
    """The one on which it ends."""


class BadQuotes(Exception):
    def __init__(self, line: int, cut_off: bool) -> None:
        self.line, self.cut_off = line, cut_off


def find_header(text: str, score: Score) -> Header:
    """Counting delimiters would be misled by a title, and by the punctuation inside cells."""
    stated = _SEP_LINE.match(text)
    delimiters = stated[1] if stated else ";\t,|"
    found = [Header(delimiters[0])]
    for delimiter in delimiters:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        with contextlib.suppress(csv.Error):
            for cells in itertools.islice(filter(any, reader), HEADER_WITHIN):
                found.append(Header(delimiter, cells, reader.line_num))
    return max(found, key=lambda header: (score(header.cells), -header.line))


def rows(text: str, delimiter: str, after: int = 0) -> Iterator[tuple[int, list[str]]]:
    """The rows after a line, each with the line on which it starts. `sep=` makes no row."""
    if stated := _SEP_LINE.match(text):
        after = max(after, stated[0].count("\n"))
    # People type spaces after a closing quote, which the strict reader would refuse.
    quoted = f'((?:^|{re.escape(delimiter)}) *+"(?:[^"]++|"")*+")[ \xa0]*'
    text = re.sub(quoted, r"\1", "".join(text.split("\n", after)[after:]), flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = after + 1
    try:
        for cells in reader:
            yield line, cells
            line = after + 1 + reader.line_num
    except csv.Error as error:
        raise BadQuotes(line, "end of data" in str(error)) from None
