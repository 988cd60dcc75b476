"""Reading the files that people save, however they saved them, and writing ours safely."""

import codecs
import contextlib
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from attrs import frozen

from journal.errors import Refusal

MEGABYTE = 1024 * 1024
Saved = str | os.PathLike[str] | tuple[str, bytes]
"""A file, a folder of them, or a file's name with its content."""

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# The letters of each language, and the code pages in which Windows and its console save them.
_ALPHABETS = {"hu": "áéíóöőúüű", "fr": "àâæçéèêëîïôœùûüÿ"}
_CODE_PAGES = {"cp1250": "hu", "cp1252": "fr", "cp852": "hu", "cp850": "fr", "mac_roman": "fr"}
_PUNCTUATION = "„“”‘’«»–—…\xa0°€·•×"


@frozen
class Text:
    text: str
    guessed: str | None = None
    """The code page that was taken, where the bytes fit another just as well."""


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return read_stream(file, limit, str(path))
    except OSError as error:
        raise cannot_read(path, error) from None


def named_bytes(file: Saved, limit: int) -> tuple[str, bytes]:
    return file if isinstance(file, tuple) else (str(file), read_bytes(file, limit))


def cannot_read(path: str | os.PathLike[str], error: OSError) -> Refusal:
    if isinstance(error, FileNotFoundError):
        return Refusal("There is no file {file}. Check its name and folder.", file=path)
    return Refusal(
        "{file} cannot be read: {cause}. Close it in other programs, or name another file.",
        file=path,
        cause=error.strerror,
    )


def read_stream(stream: BinaryIO, limit: int, name: str) -> bytes:
    data = stream.read(limit + 1)
    check_size(data, limit, name)
    return data


def check_size(data: bytes, limit: int, name: str) -> None:
    if len(data) > limit:
        raise Refusal(
            "{file} is larger than the limit of {most} MB. Split it into smaller files.",
            file=name,
            most=limit // MEGABYTE,
        )


def marked_encoding(start: bytes) -> str | None:
    return next((name for mark, name in _MARKS if start.startswith(mark)), None)


def decode(data: bytes, name: str, language: str = "en") -> Text:
    """Text with plain newlines, from UTF-8, UTF-16 or a Hungarian or French code page."""
    guessed = None
    encoding = marked_encoding(data)
    # Without a mark, UTF-16 shows in its zero bytes: every other one, for Latin letters.
    if encoding is None and data[:200].count(0) * 4 > len(data[:200]):
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding is not None:
            raise _no_text(name) from None
        text, guessed = _from_code_page(data, language)
    text = text.rstrip("\x1a")
    if re.search("[\x00-\x08]", text):
        raise _no_text(name)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    return Text(unicodedata.normalize("NFC", text), guessed)


def _no_text(name: str) -> Refusal:
    return Refusal("{file} is not a text file. Save it as plain text (UTF-8).", file=name)


def _from_code_page(data: bytes, language: str) -> tuple[str, str | None]:
    """Take the code page that leaves fewest letters foreign to its language.

    A general detector has too little to go on in a file with two accented names.
    """
    high = {bytes([b]): data.count(b) for b in set(data) if b > 127}

    def foreign(page: str) -> int:
        native = _ALPHABETS[_CODE_PAGES[page]] + _PUNCTUATION
        return sum(n for b, n in high.items() if b.decode(page, "replace").lower() not in native)

    preferred = "cp1252" if language == "fr" else "cp1250"
    best, second = sorted(_CODE_PAGES, key=lambda page: (foreign(page), page != preferred))[:2]
    text = data.decode(best, "replace")
    in_doubt = foreign(best) == foreign(second) and text != data.decode(second, "replace")
    return text, best if in_doubt else None


@contextlib.contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all."""
    final = Path(path).absolute()
    # Not named after the file, whose name may be as long as a name can be.
    partial = final.parent / f".kronika-{os.urandom(8).hex()}.part"
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(final)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def write_new(path: str | os.PathLike[str], data: bytes) -> None:
    if os.path.lexists(path):
        raise Refusal(
            "{file} is there already, and is never overwritten. Choose another name.", file=path
        )
    with writing(path) as file:
        file.write(data)


def cannot_write(path: str | os.PathLike[str], error: OSError) -> Refusal:
    return Refusal(
        "{file} cannot be written: {cause}. Check the folder and the free space.",
        file=path,
        cause=error.strerror,
    )
