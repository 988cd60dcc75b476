"""Reading one line of a play file."""

import functools
import re
from collections.abc import Mapping
from typing import Any

import click

from journal.campaign.writing.command import ALONE
from journal.commands.actions import Recording, arguments_of
from journal.errors import Refusal
from rules.typed import nearest

LONGEST_LINE = 50_000

_QUOTED = re.compile('["“”„]([^"“”]*)["“”]|«([^»]*)»')
_WORD = re.compile(f'(?P<comment>#(?![0-9]).*)|(?:{_QUOTED.pattern}|[^\\s"“”„«])+|(?P<open>\\S)')
_NEEDS_CARE = re.compile('["“”„«#–—]')
# Word processors turn two hyphens into a dash.
_DASH = re.compile("^[–—]-?(?=[a-z])")

Parsed = tuple[str, dict[str, Any]]
"""An action and its arguments."""


def words_of(line: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        raise Refusal("A line may have at most {most} characters. Shorten it.", most=LONGEST_LINE)
    if not _NEEDS_CARE.search(line):
        return line.split()
    words = []
    for found in _WORD.finditer(line):
        if found["open"]:
            raise Refusal("A quotation mark is opened and never closed. Close it.")
        if not found["comment"]:
            word = _DASH.sub("--", found[0])
            words.append(_QUOTED.sub(lambda q: q[2].strip() if q[1] is None else q[1], word))
    return words


def parse(commands: Mapping[str, click.Command], line: str) -> Parsed | None:
    """None for a line that is empty, or only a comment."""
    words = words_of(line)
    words = words[1:] if words[:1] == ["kronika"] else words
    if not words:
        return None
    command, rest = _find(commands, words)
    given = _plainly(command, rest)
    if given is None:
        given = _by_click(command, rest)
    if given.pop("dry_run", None):
        raise Refusal("--dry-run is for the whole file: give it to run, not to one line.")
    for output in ("as_json", "form", "everything"):
        given.pop(output, None)
    return command.kind, arguments_of(given)


def _find(commands: Mapping[str, click.Command], words: list[str]) -> tuple[Recording, list[str]]:
    command = commands.get(words[0].lower())
    if isinstance(command, click.Group):
        return _find(command.commands, words[1:] or [words[0]])
    if words[0] in ALONE:
        raise Refusal("{action} must be a command of its own.", action=words[0])
    if not isinstance(command, Recording):
        fitting = (
            n
            for n, c in commands.items()
            if isinstance(c, Recording | click.Group) and n not in ALONE
        )
        raise Refusal(
            "“{word}” is no command that a play file can hold. Did you mean {nearest}?",
            word=words[0][:100],
            nearest=nearest(words[0], fitting),
        )
    return command, words[1:]


@functools.cache
def _layout(command: Recording) -> tuple[dict[str, click.Option], list[click.Argument]]:
    options = {o: p for p in command.params if isinstance(p, click.Option) for o in p.opts}
    return options, [param for param in command.params if isinstance(param, click.Argument)]


def _plainly(command: Recording, words: list[str]) -> dict[str, Any] | None:
    """Ten times quicker than click, for the lines with nothing odd in them. None for the rest."""
    options, arguments = _layout(command)
    given: dict[str, Any] = {}
    loose: list[str] = []
    reader = iter(words)
    for word in reader:
        if not word.startswith("-"):
            loose.append(word)
            continue
        option = options.get(word)
        if option is None or option.multiple:
            return None
        value = True if option.is_flag else next(reader, None)
        if value is None:
            return None
        given[option.name or ""] = value
    for argument in arguments:
        taken, loose = (loose, []) if argument.nargs < 0 else (loose[:1], loose[1:])
        if argument.required and not taken:
            return None
        if taken:
            given[argument.name or ""] = tuple(taken) if argument.nargs < 0 else taken[0]
    return None if loose else given


def _by_click(command: Recording, words: list[str]) -> dict[str, Any]:
    try:
        context = command.make_context(command.name, words, help_option_names=[])
    except click.UsageError as error:
        raise Refusal(
            "{cause} For an example, see: kronika {command} --help",
            cause=error.format_message().rstrip(".") + ".",
            command=command.kind.replace("-", " ", 1),
        ) from None
    typed = click.core.ParameterSource.COMMANDLINE
    return {k: v for k, v in context.params.items() if context.get_parameter_source(k) == typed}
