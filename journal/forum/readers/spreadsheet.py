"""A table of posts in a CSV file, for a forum that no other reader knows."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath

from journal import tables
from journal.errors import Refusal
from journal.forum import addresses
from journal.forum.posts import Notice, Page, Passage, Post
from journal.forum.readers import typed
from journal.forum.readers.source import Source, cut_off, finish, tidy, undated
from rules.typed import loosely

_HEADERS = {
    "id": "id postid messageid number no azonosito sorszam szam identifiant numero n",
    "author": "author user username poster name szerzo felhasznalo nev auteur pseudo membre nom",
    "date": "date time datetime timestamp posted postedat datum ido idopont dateetheure heure",
    "text": "text body content message post szoveg tartalom hozzaszolas uzenet texte contenu",
    "url": "url link permalink address hivatkozas lien adresse",
    "thread": "thread topic szal tema sujet fil",
    "forum": "forum site oldal",
    "edited": "edited szerkesztve szerkesztett modositva modifie edite",
}
_NO = {"", "0", "no", "n", "false", "nem", "hamis", "non", "faux", "-"}
_HTML = re.compile(r"<br ?/?>|</(?:p|div|blockquote|b|i|strong|em|span)>", re.IGNORECASE)


def find_header(text: str) -> tables.Header | None:
    header = tables.find_header(text[:20_000], _is_header)
    return header if _is_header(header.cells) else None


def _is_header(cells: Sequence[str]) -> bool:
    columns = _columns(cells)
    return len(columns) > 2 or {"author", "text"} <= columns.keys()


def has_ids(header: tables.Header) -> bool:
    return not _columns(header.cells).keys().isdisjoint({"id", "url"})


def titles(header: Sequence[str]) -> list[str]:
    return [re.sub(r"\(.{0,40}\)|[\W_]", "", loosely(cell)) for cell in header]


def _columns(header: Sequence[str]) -> dict[str, int]:
    """Of two headers for one column, such as Text and Post, the earlier spelling above wins."""
    names = titles(header)
    columns = {}
    for column, spellings in _HEADERS.items():
        if found := [names.index(word) for word in spellings.split() if word in names]:
            columns[column] = found[0]
    return columns


def read(text: str, header: tables.Header, source: Source) -> list[Page]:
    _check_columns(_columns(header.cells), source)
    notices: list[Notice] = []
    threads: dict[tuple[str, str], list[Post]] = {}
    seen: dict[tuple[str, str], Post] = {}
    for line, row in rows(text, header, source, notices):
        forum, post = _post(row, line, source)
        if seen.setdefault((forum, post.id), post) != post:
            raise Refusal(
                "In {file}, line {line} has the id {id} of another post. Give each its own.",
                file=source.name,
                line=line,
                id=post.id,
            )
        thread = tidy(row["thread"]) or addresses.topic_in(row["url"])
        threads.setdefault((forum, thread), []).append(post)
    pages: list[Page] = []
    for (forum, thread), posts in (threads or {("", ""): []}).items():
        page = Page(
            platform="csv",
            forum=forum,
            # Not as its title, which would rename a known thread that holds the same posts.
            thread=thread or tidy(PurePath(source.name).stem),
            title=thread,
            posts=tuple(posts),
            unbroken=False,
            notices=() if pages else tuple(notices),
        )
        pages.append(finish(page, source))
    return pages


def _check_columns(columns: Mapping[str, int], source: Source) -> None:
    for column in ("author", "text", "url" if "url" in columns else "id"):
        if column not in columns:
            raise Refusal(
                "{file} has no column {column}. A table of posts needs id, author, date and text.",
                file=source.name,
                column=column,
            )


def rows(
    text: str, header: tables.Header, source: Source, notices: list[Notice]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that holds a post, with the line on which it starts."""
    columns = _columns(header.cells)
    width = max(at for at, cell in enumerate(header.cells) if cell.strip()) + 1
    last_line = text.count("\n") + 1
    left_out = []
    for line, cells in _records(text, header, source):
        if cells is None or (line == last_line and len(cells) < width and any(cells[1:])):
            notices.append(cut_off(source))
            break
        if not "".join(cells).strip() or cells == header.cells:
            continue
        if "".join(cells[width:]).strip():
            raise _malformed(line, source)
        row = dict.fromkeys(_HEADERS, "")
        row |= {column: cells[at] for column, at in columns.items() if at < len(cells)}
        if row["author"].strip() or row["text"].strip():
            yield line, row
        else:
            left_out.append(line)
    if left_out:
        notices.append(
            Notice(
                "In {file}, rows with no author and no text were left out, first on line {line}.",
                file=source.name,
                line=left_out[0],
            )
        )


def _records(
    text: str, header: tables.Header, source: Source
) -> Iterator[tuple[int, list[str] | None]]:
    """None stands for a last row that ends inside its quotes."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    try:
        yield from tables.rows(text, header.delimiter, after=header.line)
    except tables.BadQuotes as error:
        if not error.cut_off:
            raise _malformed(error.line, source) from None
        yield error.line, None


def _malformed(line: int, source: Source) -> Refusal:
    return Refusal(
        "In {file}, line {line} does not fit the columns. Put the text of the post in double "
        "quotes, or save the table from a spreadsheet program.",
        file=source.name,
        line=line,
    )


def _post(row: Mapping[str, str], line: int, source: Source) -> tuple[str, Post]:
    url = addresses.absolute(row["url"].strip(), "")
    forum, linked = addresses.locate(row["url"]) or (addresses.host(row["url"]), "")
    post_id = re.sub(r"^[#'p](?=\d+$)|(?<=\d)[.,]0+$", "", tidy(row["id"])) or linked
    if not post_id or not tidy(row["author"]):
        raise Refusal(
            "In {file}, the post on line {line} has no id or no author. Fill it in.",
            file=source.name,
            line=line,
        )
    if re.fullmatch(r"\d(?:[.,]\d+)?E\+\d+", post_id, re.IGNORECASE):
        raise Refusal(
            "In {file}, the id on line {line} was rounded to {id} by a spreadsheet program. "
            "Format that column as text, and enter the ids again.",
            file=source.name,
            line=line,
            id=post_id,
        )
    named = tidy(row["forum"])
    if re.fullmatch(r"(?:https?://)?[\w-]+\.\S+", named):
        named = addresses.host(named) or addresses.host(f"https://{named}")
    return forum or named, Post(
        id=post_id,
        author=tidy(row["author"]),
        passages=tuple(_passages(row["text"], source)),
        url=url,
        time=undated(tidy(row["date"])),
        edited=loosely(row["edited"].strip()) not in _NO,
    )


def _passages(text: str, source: Source) -> list[Passage]:
    text = typed.unquoted(typed.without_bbcode_quotes(text))
    if not _HTML.search(text):
        return typed.lines(text)
    from journal.forum.readers import documents, rendering

    body = documents.parse(text.replace("\n", "<br>"), source.name).body
    return rendering.passages(body, rendering.Style(posters_write_html=True)) if body else []
