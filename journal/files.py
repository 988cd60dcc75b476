"""Reading the files that people save, however they saved them, and writing ours safely."""

import contextlib
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from attrs import frozen

from journal.errors import Refusal

MEGABYTE = 1024 * 1024
Saved = str | os.PathLike[str] | tuple[str, bytes]
"""A file, a folder of them, or a file's name with its content."""

_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp850", "cp852", "mac-roman")
_OWN_PAGES = {"hu": ("cp1250", "cp852"), "fr": ("cp1252", "cp850", "mac-roman")}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_SHORT = 64 * 1024
ENCODINGS = ("utf-8", "utf-16", *_CODE_PAGES)
"""Those that a user may choose."""


@frozen
class Text:
    text: str
    code_page: str | None = None
    """The one that was detected. A few accents are little to go on, so the user is to be told."""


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


def _telling(data: bytes) -> bytes:
    """A short file's words alone: a table's numbers and separators would drown out its names."""
    is_markup, is_utf16 = data.lstrip().startswith(b"<"), b"\0" in data
    if len(data) > _SHORT or is_markup or is_utf16:
        return data
    return re.sub(rb"[^A-Za-z\x80-\xff]+", b" ", data)


def detect(data: bytes, code_pages: Sequence[str] = ()) -> str:
    import chardet  # slow to import

    found = chardet.detect(
        _telling(data.rstrip(b"\0\x1a")),
        max_bytes=len(data) + 1,
        include_encodings=[*_UNICODE, *code_pages],
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]
    return found if found and found != "ascii" else "utf-8"


def decode(data: bytes, name: str, language: str = "en", encoding: str | None = None) -> Text:
    """Text with plain newlines, in the encoding that was chosen, or else in the likeliest."""
    if encoding and encoding not in ENCODINGS:
        raise Refusal(
            "“{value}” is no encoding that can be read. Choose one of: {choices}.",
            value=encoding,
            choices=", ".join(ENCODINGS),
        )
    taken = encoding or detect(data, _OWN_PAGES.get(language, _CODE_PAGES))
    # A broken download ends in zeros, and a post may hold a stray control. Many mean no text.
    text, controls = re.subn("[\0-\x08]", "", data.decode(taken, "replace").rstrip("\0\x1a"))
    # Rich text, which TextEdit and WordPad save unasked, would pass with its accents garbled.
    if controls * 200 > len(text) or text.startswith("{\\rtf"):
        raise Refusal("{file} is not a text file. Save it as plain text (UTF-8).", file=name)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    code_page = taken if not encoding and taken in _CODE_PAGES else None
    return Text(unicodedata.normalize("NFC", text), code_page)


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


def write_new(path: str | os.PathLike[str], data: bytes | Iterator[bytes]) -> None:
    if os.path.lexists(path):
        raise Refusal(
            "{file} is there already, and is never overwritten. Choose another name.", file=path
        )
    with writing(path) as file:
        file.writelines([data] if isinstance(data, bytes) else data)


def cannot_write(path: str | os.PathLike[str], error: OSError) -> Refusal:
    return Refusal(
        "{file} cannot be written: {cause}. Check the folder and the free space.",
        file=path,
        cause=error.strerror,
    )
