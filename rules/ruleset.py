"""Ruleset files: reading, checking, merging, comparing and printing them."""

import json
import re
import tomllib
import types
import typing
from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, Literal

import attrs
import msgspec

from rules.typed import NOTHING, BadInput, fold, label, match, nearest

Ruleset = dict[str, Any]
"""A ruleset, or part of one, as plain data."""


@attrs.frozen
class Setting:
    path: tuple[str, ...]
    value: Any
    choices: tuple[Any, ...]
    is_number: bool


_TOKEN = re.compile(r"""#.*|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|(?P<bare>[\w-]+)""")


def _quote_accents(token: re.Match[str]) -> str:
    """TOML takes `kötözés` as a key only in quotes."""
    return f'"{token[0]}"' if token["bare"] and not token[0].isascii() else token[0]


def parse(text: str) -> Ruleset:
    # Word processors and phones curl the quotes that TOML needs straight.
    straight = re.sub("[“”„]", '"', text).replace("\xa0", " ")
    try:
        return tomllib.loads(_TOKEN.sub(_quote_accents, straight))
    except (ValueError, RecursionError) as error:
        raise BadInput(
            "This is no ruleset file: {cause}. For the layout, see: kronika rules show",
            cause=error,
        ) from None


def merge(base: Ruleset, changes: Ruleset) -> Ruleset:
    merged = dict(base)
    for key, value in changes.items():
        both = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = merge(base[key], value) if both else value
    return merged


def rename_rows(changes: Ruleset, base: Ruleset, aliases: Mapping[str, dict[str, str]]) -> Ruleset:
    """Let `kötözés = 2` change the bandage, rather than add a second kind of care."""
    renamed = dict(changes)
    for table, words in aliases.items():
        if isinstance(changes.get(table), dict):
            rows = {
                name: _rename_sheet_keys(row, aliases.get("sheet", {}))
                for name, row in changes[table].items()
            }
            renamed[table] = _rename_keys(rows, base.get(table, {}), words)
    return renamed


def _rename_sheet_keys(row: Any, words: Mapping[str, str]) -> Any:
    """A table inside a row, such as what a piece of gear needs, is keyed by the sheet."""
    if not isinstance(row, dict):
        return row
    inner = {key: table for key, table in row.items() if isinstance(table, dict)}
    return row | {k: _rename_keys(table, set(words.values()), words) for k, table in inner.items()}


def _rename_keys(table: Ruleset, known: Collection[str], words: Mapping[str, str]) -> Ruleset:
    renamed: Ruleset = {}
    for key, value in table.items():
        renamed = merge(renamed, {match(key, known, words) or key: value})
    return renamed


def flatten(ruleset: Ruleset, prefix: str = "") -> dict[str, Any]:
    flat = {}
    for key, value in ruleset.items():
        if isinstance(value, dict):
            flat.update(flatten(value, f"{prefix}{key}."))
        elif value is not None:
            flat[prefix + key] = value
    return flat


def differences(before: object, after: object) -> Iterator[tuple[str, Any, Any]]:
    """Each key in which two built rulesets differ, with its old and new value."""
    old, new = (flatten(msgspec.to_builtins(rules)) for rules in (before, after))
    for key in old | new:
        pair = old.get(key), new.get(key)
        # A switch that is off in a new row is no news.
        if pair[0] != pair[1] and not all(value is None or value is False for value in pair):
            yield key, *pair


def validate(value: Any, kind: Any, path: str) -> None:
    """Hold plain data against a type. msgspec would pass over a misspelt key."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (typing.Union, types.UnionType):
        validate(value, arguments[0], path)
    elif origin is Annotated:
        low, high = arguments[1].ge, arguments[1].le
        if type(value) is not int or not low <= value <= high:
            raise BadInput(
                "{what} must be a whole number from {low} to {high}, not “{value}”.",
                what=path,
                low=low,
                high=high,
                value=to_toml_value(value),
            )
    elif origin is Literal or kind is bool:
        choices = arguments or (True, False)
        if not any(type(value) is type(choice) and value == choice for choice in choices):
            raise BadInput(
                "{what} must be one of {choices}, not {value}.",
                what=path,
                choices=", ".join(map(to_toml_value, choices)),
                value=to_toml_value(value),
            )
    elif kind is str:
        if not isinstance(value, str):
            raise BadInput("{what} must be text in double quotes.", what=path)
    elif not isinstance(value, dict):
        raise BadInput("{what} must be a table. See: kronika rules show", what=path)
    elif origin is dict:
        _validate_rows(value, *arguments, path=path)
    else:
        _validate_table(value, kind, path)


def _validate_rows(rows: Ruleset, key_kind: Any, row_kind: Any, *, path: str) -> None:
    for name, row in rows.items():
        allowed = typing.get_args(key_kind)
        if allowed and name not in allowed:
            raise _unknown(f"{path}.", name, allowed)
        if label(name) != name or fold(name) in NOTHING:
            raise BadInput("{what} cannot name a row. Choose another name.", what=f"{path}.{name}")
        validate(row, row_kind, f"{path}.{name}")


def _validate_table(table: Ruleset, kind: Any, path: str) -> None:
    hints = typing.get_type_hints(kind, include_extras=True)
    prefix = f"{path}." if path else ""
    for key, value in table.items():
        if key not in hints:
            raise _unknown(prefix, key, _paths(hints))
        validate(value, hints[key], prefix + key)
    for field in attrs.fields(kind):
        if field.default is attrs.NOTHING and field.name not in table:
            raise BadInput(
                "{what} is missing. A new row needs it; if you meant to change a row, "
                "check how its name is spelt in: kronika rules show",
                what=prefix + field.name,
            )


def _paths(hints: Mapping[str, Any]) -> list[str]:
    """A table's keys and those one level down, for a key that was put under no heading."""
    inner = [
        f"{key}.{field.name}"
        for key, kind in hints.items()
        if attrs.has(kind)
        for field in attrs.fields(kind)
    ]
    return [*hints, *inner]


def _unknown(prefix: str, key: str, known: typing.Iterable[str]) -> BadInput:
    return BadInput(
        "The rules have no key {key}. Did you mean {nearest}?",
        key=prefix + key,
        nearest=f"{prefix}{nearest(key, known)}",
    )


def settings(value: Any, kind: Any, path: tuple[str, ...] = ()) -> Iterator[Setting]:
    """Each key of built rules as plain data, with the values that it can take if they are few.

    A table that takes new rows ends with a blank one, whose name is empty.
    """
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (typing.Union, types.UnionType):
        yield from settings(value, arguments[0], path)
    elif origin is dict:
        takes_rows = len(path) == 1 and arguments[0] is str
        for name, row in {**(value or {}), **({"": None} if takes_rows else {})}.items():
            yield from settings(row, arguments[1], (*path, name))
    elif attrs.has(kind):
        for name, hint in typing.get_type_hints(kind, include_extras=True).items():
            yield from settings(value and value[name], hint, (*path, name))
    else:
        choices = (True, False) if kind is bool else arguments if origin is Literal else ()
        yield Setting(path, value, choices, origin is Annotated)


def to_toml(ruleset: Ruleset) -> str:
    """Print a ruleset with one row a line, the way a GM would write it."""
    lines = [_assignment(k, v) for k, v in ruleset.items() if not isinstance(v, dict)]
    for name, table in ruleset.items():
        if isinstance(table, dict):
            lines += ["", f"[{name}]", *(_assignment(k, v) for k, v in table.items())]
    return "\n".join(lines) + "\n"


def to_toml_value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_assignment(k, v) for k, v in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False, default=str)


def _assignment(key: str, value: Any) -> str:
    name = key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else to_toml_value(key)
    return f"{name} = {to_toml_value(value)}"
