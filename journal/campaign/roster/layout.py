"""Finding the table in a file: its worksheet, its header, and what each column holds."""

import re
from collections.abc import Mapping, Sequence

from attrs import frozen

from journal.campaign.roster.assumptions import Assumptions
from journal.campaign.roster.cells import Grid, Row, letter
from journal.campaign.roster.vocabulary import CURRENT, HP, NAME, Field, Vocabulary, says_maximum
from journal.errors import Advice, Refusal
from journal.tables import HEADER_WITHIN
from rules.typed import LONGEST_LABEL, NOTHING, choose, is_whole, loosely

MOST_COLUMNS = 500

_BLANK = frozenset({"", "-", "--", "–", "—", "n/a"})
# Not three zeros: 1.000 may be a thousand.
_ROUND_NUMBER = re.compile(r"([+−-]?[0-9]+)[.,](?:00?|0{4,})")
_SPACED = re.compile(r"[+−-]?[0-9]{1,3}(?:\s[0-9]{3})+")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]+)?[Ee]\+0?[0-9]")


def value_of(cell: str) -> str:
    """A dash is an empty cell, and `15,0` and `1.5E+01` are 15. `1 250` is 1250."""
    if _SPACED.fullmatch(cell):
        return "".join(cell.split())
    if _SCIENTIFIC.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):.15g}"
    if number := _ROUND_NUMBER.fullmatch(cell):
        return number[1]
    return "" if cell.lower() in _BLANK else cell


def is_error(cell: str) -> bool:
    """Such as #REF!, in any language."""
    return cell.startswith("#") and cell.isupper() and " " not in cell


def is_comment(cell: str) -> bool:
    return re.match("#(?![0-9])", cell) is not None and not is_error(cell)


def is_remark(row: Row, name: str) -> bool:
    return is_comment(name or next(filter(None, row.cells)))


class Lookalike(Refusal):
    """An unknown column, whose title may be a slip for one that is missing."""


@frozen
class Unknown:
    """A column that the rules do not have, but could."""

    place: int
    title: str
    is_text: bool
    kept: str | None
    """The table of the rules that it is to be added to."""

    @property
    def column(self) -> str:
        return letter(self.place)


@frozen
class Layout:
    header: Row
    places: Mapping[Field, int]
    body: Sequence[Row]
    unknown: Sequence[Unknown]


def find(
    grids: Sequence[Grid],
    file: str,
    worksheet: str | None,
    words: Vocabulary,
    noted: Assumptions,
    wishes: Sequence[tuple[str, str]],
) -> Layout:
    """`wishes` names the unknown columns that are to be kept."""
    grid = _choose_grid(grids, file, worksheet, words)
    header = _header(grid, words)
    if header is None:
        raise Refusal(
            "{file} has no header row. Above the characters, title the columns, with at least"
            " “name” and “hp”.",
            Advice("For a file to fill in:", "character-import", template="roster.xlsx"),
            file=file,
        )
    if grid.code_page:
        noted.add("code-page", page=grid.code_page)
    for other in grids:
        if other is not grid and other.rows:
            noted.add("worksheet-ignored", worksheet=other.worksheet)
    body = []
    for row in grid.rows:
        first = next(filter(None, row.cells))
        if row.number < header.number and not is_comment(first):
            noted.add("above-header", row=row.number, text=first[:LONGEST_LABEL])
        elif row.number > header.number and row.cells != header.cells:
            body.append(row)
    if grid.worksheet is None:
        _refuse_overflow(header, body)
    columns = _Columns(header, body, words, noted)
    return Layout(header, columns.places(file, _kept(header, wishes)), body, columns.unknown)


def _kept(header: Row, wishes: Sequence[tuple[str, str]]) -> dict[int, str]:
    kept: dict[int, str] = {}
    for name, table in wishes:
        for place in _titled(header, name):
            if kept.setdefault(place, table) != table:
                raise Refusal(
                    "“{title}” cannot be both a counter and a value. Choose one.",
                    title=_title(header[place]),
                )
    return kept


def _title(cell: str) -> str:
    return " ".join(cell.split())[:LONGEST_LABEL].strip()


def _titled(header: Row, name: str) -> list[int]:
    """By their title, or else by a letter."""
    titles = {n: _title(cell) for n, cell in enumerate(header.cells) if cell and cell[0] != "#"}
    found = [n for n in titles if loosely(titles[n]) == loosely(name)]
    found = found or [n for n in titles if letter(n) == name.upper()]
    meant = None if found else choose(name, titles.values(), {})
    return found or [n for n in titles if titles[n] == meant]


def _header(grid: Grid, words: Vocabulary) -> Row | None:
    best = max(grid.rows[:HEADER_WITHIN], key=lambda row: words.score(row.cells), default=None)
    if best is None or not words.score(best.cells) or sum(map(bool, best.cells)) < 2:
        return None
    return best


def _choose_grid(grids: Sequence[Grid], file: str, title: str | None, words: Vocabulary) -> Grid:
    titled = {grid.worksheet: grid for grid in grids if grid.worksheet}
    if title is not None and titled:
        return titled[choose(title, titled, {})]
    headed = [(grid, header) for grid in grids if (header := _header(grid, words))]
    rosters = [
        grid
        for grid, header in headed
        if {*_needed(words)} <= {field for cell in header.cells for field in words.meanings(cell)}
    ]
    if len(rosters) > 1:
        raise Refusal(
            "{file} has characters on several worksheets: {choices}.",
            Advice("Import one at a time, with: --worksheet NAME"),
            file=file,
            choices=", ".join(str(grid.worksheet) for grid in rosters),
        )
    return next(iter(rosters or [grid for grid, _ in headed]), Grid([]))


def _needed(words: Vocabulary) -> list[Field]:
    return [NAME, HP] if words.needs_hp else [NAME]


def _refuse_overflow(header: Row, body: Sequence[Row]) -> None:
    for row in body:
        if any(row.cells[len(header.cells) :]) and not is_comment(row[0]):
            raise Refusal(
                "Row {row} has more cells than the header, so its values may have slipped. "
                "Put double quotes around any cell that holds a semicolon or a comma.",
                row=row.number,
            )


class _Columns:
    def __init__(
        self, header: Row, body: Sequence[Row], words: Vocabulary, noted: Assumptions
    ) -> None:
        self._header, self._words, self._noted = header, words, noted
        name = next((n for n, title in enumerate(header.cells) if NAME in words.meanings(title)), 0)
        rows = [row for row in body if not is_remark(row, row[name])]
        self._values: dict[int, list[tuple[int, str]]] = {}
        for row in rows:
            for place, cell in enumerate(row.cells):
                if cell and (value := value_of(cell)):
                    self._values.setdefault(place, []).append((row.number, value))
        self._places: dict[Field, int] = {}
        self.unknown: list[Unknown] = []

    def places(self, file: str, kept: Mapping[int, str]) -> dict[Field, int]:
        used = sorted({*self._values, *(n for n, title in enumerate(self._header.cells) if title)})
        if len(used) > MOST_COLUMNS:
            raise Refusal(
                "{file} has more than {most} columns. Copy the ones that matter into a new file.",
                file=file,
                most=MOST_COLUMNS,
            )
        meanings = {place: self._words.meanings(self._header[place]) for place in used}
        for place, fields in meanings.items():
            if len(fields) == 1:
                self._take(fields[0], place)
        self._settle({n: fields for n, fields in meanings.items() if len(fields) > 1})
        for place in (place for place in used if not meanings[place]):
            if place in kept:
                self._offer(place, kept[place])
            elif place in self._values:
                self._leave_out(place)
        for field in _needed(self._words):
            if field not in self._places:
                self._refuse_turned(field, file)
                raise Refusal(
                    "The header in row {row} has no column “{key}”. Add one, or retitle one.",
                    row=self._header.number,
                    key=field.key,
                )
        return self._places

    def _refuse_turned(self, missing: Field, file: str) -> None:
        first = min(self._values, default=0)
        if any(missing in self._words.meanings(cell) for _, cell in self._values.get(first, [])):
            raise Refusal(
                "{file} has its titles down the side, and a roster needs one character a row. "
                "Copy the table, and paste it into a new file with Paste Special and Transpose.",
                file=file,
            )

    def _named(self, place: int) -> dict[str, str]:
        return {"column": letter(place), "title": self._header[place][:LONGEST_LABEL]}

    def _take(self, field: Field, place: int) -> None:
        other = self._places.setdefault(field, place)
        if other == place:
            return
        plain = [n for n in (other, place) if not says_maximum(self._header[n])]
        if field == HP and len(plain) == 1:
            self._places[HP] = other if plain[0] == place else place
            self._noted.add("read-as-current", **self._named(plain[0]))
            self._take(CURRENT, plain[0])
            return
        raise Refusal(
            "Columns {other} and {column} (“{title}”) both hold {key}. Retitle one, "
            "or start its title with # to leave it out.",
            other=letter(other),
            key=field.key,
            **self._named(place),
        )

    def _settle(self, twofold: Mapping[int, Sequence[Field]]) -> None:
        """A title that fits the sheet and the gear: numbers are for one, words for the other."""
        taken = {}
        for place, (on_sheet, as_gear) in twofold.items():
            values = [
                each for each in self._values.get(place, []) if loosely(each[1]) not in NOTHING
            ]
            words = [each for each in values if not is_whole(each[1]) and not is_error(each[1])]
            if words and len(words) < len(values) and as_gear not in self._places:
                raise Refusal(
                    "Column {column} (“{title}”) mixes numbers with words, such as “{value}” in "
                    "row {row}. Keep the numbers of the sheet here, and move the gear to a column "
                    "titled “{key} (gear)”.",
                    row=words[0][0],
                    value=words[0][1][:LONGEST_LABEL],
                    key=as_gear.key,
                    **self._named(place),
                )
            if values:
                is_gear = bool(words) and as_gear not in self._places
                taken[place] = as_gear if is_gear else on_sheet
                self._take(taken[place], place)
        for place, field in taken.items():
            if not all(each in self._places for each in twofold[place]):
                self._noted.add(f"read-as-{field.table}", key=field.key, **self._named(place))

    def _offer(self, place: int, kept: str | None = None) -> None:
        cells = (cell for _, cell in self._values.get(place, []) if loosely(cell) not in NOTHING)
        is_text = not all(is_whole(cell) or is_error(cell) for cell in cells)
        self.unknown.append(Unknown(place, _title(self._header[place]), is_text, kept))

    def _leave_out(self, place: int) -> None:
        title = self._header[place]
        alike = [] if title.startswith("#") else self._words.resembles(title)
        if missing := [field for field in alike if field not in self._places]:
            raise Lookalike(
                "Column {column} is titled “{title}”. Did you mean {nearest}? Correct the title, "
                "or start it with # to leave the column out.",
                Advice("If it is something else, keep it with --value COLUMN or --counter COLUMN."),
                nearest=missing[0].key,
                column=letter(place),
                title=_title(title),
            )
        if title and not title.startswith("#"):
            self._offer(place)
        self._noted.add("column-ignored" if title else "column-untitled", **self._named(place))
