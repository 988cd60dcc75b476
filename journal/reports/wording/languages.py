"""Choosing the reader's language, and loading its catalogue."""

import contextlib
import functools
import gettext
import io
import locale
import os
import sys
from pathlib import Path

from journal import files
from journal.errors import Refusal
from journal.reports.wording.words import catalogue

FOLDER = Path(__file__).parent / "locale"


def of_the_system() -> str:
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next(filter(None, settings), "").split(":")
    if sys.platform == "win32":
        import ctypes

        wanted.append(
            locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
        )
    known = {path.stem for path in FOLDER.glob("*.[mp]o")}
    return next(
        (code for name in wanted if (code := name.split("_")[0].split(".")[0]) in known), "en"
    )


def speak(language: str) -> None:
    catalogue.set(_load(language))


@functools.cache
def _load(language: str) -> gettext.NullTranslations:
    """A wheel holds only compiled catalogues. In a checkout, an edited one is compiled anew."""
    source, compiled = FOLDER / f"{language}.po", FOLDER / f"{language}.mo"
    if source.exists() and not (
        compiled.exists() and compiled.stat().st_mtime >= source.stat().st_mtime
    ):
        from babel.messages import mofile, pofile

        data = io.BytesIO()
        mofile.write_mo(data, pofile.read_po(io.BytesIO(source.read_bytes())))
        with contextlib.suppress(Refusal), files.writing(compiled) as file:
            file.write(data.getvalue())
        return gettext.GNUTranslations(io.BytesIO(data.getvalue()))
    if not compiled.exists():  # a language that a later release has set
        return _load("en")
    return gettext.GNUTranslations(io.BytesIO(compiled.read_bytes()))
