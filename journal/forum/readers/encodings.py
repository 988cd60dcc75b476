"""Text from the bytes of a saved file, which may be cut short or name the wrong encoding."""

import codecs
import contextlib
import re

from journal import files
from journal.errors import Refusal
from journal.forum.posts import Notice

_DECLARED = re.compile(rb"<(?:meta|\?xml)[^<>]{0,200}(?:charset|encoding)=[\"']?([\w-]+)", re.I)
_CONTROLS = bytes(range(9))
_STRAY = re.compile("[\udc80-\udcff]")
# What Hungarian and French letters turn into, when read in each other's code page.
_MISREAD = {"cp1252": "[õûÕÛ]", "iso8859-15": "[õûÕÛ]", "cp1250": "[ŕčę]", "iso8859-2": "[ŕčę]"}


def decode(data: bytes, name: str, language: str, charset: str) -> tuple[str, tuple[Notice, ...]]:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Refusal(
            "{file} is a workbook, a document or an archive. Save a thread from the browser as "
            '"HTML only", and a table of posts as CSV.',
            file=name,
        )
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or data[:200].count(0) > 20:
        return files.decode(data[: len(data) // 2 * 2], name).text, ()
    data = _without_controls(data)
    if (text := _utf8(data)) is not None:
        return files.decode(text.encode(), name).text, ()
    declared = _DECLARED.search(data, 0, 8000)
    codec, said = _as_declared(data, charset or (declared[1].decode() if declared else ""))
    if said and not re.search(_MISREAD.get(codec, "\ufffd"), said):
        return files.decode(said.encode(errors="replace"), name).text, ()
    hint = {"cp1252": "fr", "cp1250": "hu", "iso8859-2": "hu"}.get(codec, language)
    found = files.decode(data.removeprefix(codecs.BOM_UTF8), name, hint)
    if not found.guessed or said:
        return found.text, ()
    doubt = Notice(
        "{file} does not say its encoding, and was read as {encoding}. "
        "If accented letters look wrong, save it as UTF-8.",
        file=name,
        encoding=found.guessed,
    )
    return found.text, (doubt,)


def _without_controls(data: bytes) -> bytes:
    """A broken download ends in zeros, and a post may hold a stray one. Many mean no text."""
    data = data.rstrip(b"\0")
    clean = data.translate(None, _CONTROLS)
    return clean if (len(data) - len(clean)) * 200 < len(data) else data


def _utf8(data: bytes) -> str | None:
    """UTF-8, even if it is cut inside a letter or has a few bytes of an older page in it."""
    text = data.decode(errors="surrogateescape")
    strays = len(data) - len(text.encode(errors="ignore"))
    if not strays:
        return text
    letters = len(text) - len(text.encode("ascii", "ignore")) - strays
    if letters <= strays:
        return None
    return _STRAY.sub(lambda stray: bytes([ord(stray[0]) & 255]).decode("cp1252", "replace"), text)


def _as_declared(data: bytes, charset: str) -> tuple[str, str]:
    with contextlib.suppress(LookupError, ValueError):
        codec = codecs.lookup(charset).name
        if codec in ("iso8859-1", "ascii"):  # as browsers do
            codec = "cp1252"
        if re.match("cp|iso|koi|mac|gb|big|euc|shift", codec):
            return codec, data.decode(codec, "replace")
    return "", ""
