"""The small TOML file in which a GM describes their forum."""

import tomllib
import unicodedata
from collections.abc import Collection, Mapping

from journal.errors import Complaint, Refusal
from journal.forum.posts import ForumSettings
from rules.typed import nearest

_KEYS = ("selectors", "dice", "images", "k")
_PARTS = ("post", "id", "author", "date", "body", "quote", "signature", "edited", "link", "private")
_HIGHEST = 1_000_000


def read_settings(text: str, name: str) -> ForumSettings:
    try:
        # French word processors put a no-break space beside punctuation.
        document = tomllib.loads(text.removeprefix("\ufeff").replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        raise Refusal(
            "{file} is not valid TOML: {cause}. Write each setting once, as name = value. "
            "Put straight quotes around each selector, each name of a die and each address, "
            "and none around a number.",
            file=name,
            cause=Complaint(error),
        ) from None
    tables = {key: _table(document, key, name) for key in _KEYS[:3]}
    _check_keys(document, _KEYS, name)
    if any(table.get("k") in ("die", "keep") for table in tables.values()):
        raise Refusal("In {file}, k stands inside a section. Move it to the first line.", file=name)
    k = document.get("k", "die")
    if k not in ("die", "keep"):
        raise Refusal('In {file}, k is {value}. Write "die" or "keep".', file=name, value=k)
    _check_keys(tables["selectors"], _PARTS, name)
    return ForumSettings(
        selectors={key: _selector(key, value, name) for key, value in tables["selectors"].items()},
        dice=_numbers(tables["dice"], 2, name),
        images=_numbers(tables["images"], 0, name),
        k=k,
    )


def _table(document: Mapping[str, object], key: str, name: str) -> dict[str, object]:
    table = document.get(key, {})
    if not isinstance(table, dict):
        raise Refusal(
            "In {file}, {key} must be a section. Write [{key}] on a line of its own.",
            file=name,
            key=key,
        )
    return table


def _check_keys(table: Mapping[str, object], known: Collection[str], name: str) -> None:
    for key in table:
        if key in known:
            continue
        if key in _PARTS:
            raise Refusal(
                "In {file}, {key} is a selector. Move it below a line [selectors].",
                file=name,
                key=key,
            )
        raise Refusal(
            "{file} has an unknown key {key}. Did you mean {nearest}? The keys there are {known}.",
            file=name,
            key=key,
            nearest=nearest(key, known),
            known=", ".join(known),
        )


def _selector(key: str, value: object, name: str) -> str:
    # Only a forum with a theme of its own pays for the parser.
    from selectolax.lexbor import LexborHTMLParser, SelectolaxError

    try:
        if isinstance(value, str):
            LexborHTMLParser("<p>").css(value)
            return value.strip()
    except SelectolaxError:
        pass
    raise Refusal(
        'In {file}, {key} is {value}, which is no CSS selector. Write one such as "div.post".',
        file=name,
        key=key,
        value=repr(value),
    )


def _numbers(table: Mapping[str, object], lowest: int, name: str) -> dict[str, int]:
    numbers = {}
    for key, value in table.items():
        if isinstance(value, dict):  # TOML reads a bare face1.png as a table face1
            raise Refusal(
                "In {file}, the name that starts with {key} has a dot in it. Put it in quotes.",
                file=name,
                key=key,
            )
        if type(value) is not int or not lowest <= value <= _HIGHEST:
            raise Refusal(
                "In {file}, {key} is {value}. Write a whole number from {least} to {most}, "
                "with no quotes.",
                file=name,
                key=key,
                value=repr(value),
                least=lowest,
                most=_HIGHEST,
            )
        numbers[unicodedata.normalize("NFC", key).strip()] = value
    return numbers
