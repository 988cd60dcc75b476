"""Writes docs/commands.md from the commands' own help: `python -m tests.docs.reference`."""

import click

import cli
from journal.campaign.writing.circumstances import CIRCUMSTANCES
from journal.commands.actions import DRY_RUN, clicked
from tests.gm import ROOT

COMMON = clicked([*CIRCUMSTANCES, DRY_RUN])
PAGE = ROOT / "docs" / "commands.md"
INTRODUCTION = """# Commands

Generated from `--help` by `python -m tests.docs.reference`.

Exit codes: 0 done; 1 refused, a failed `verify`, or an open finding in `audit`; 2 wrong usage.
Every command takes `--json` ([the shapes](json.md)). A command marked *report* also takes
`--format plain|bbcode|markdown|discord`, which gives text to paste for players, and `--all`.
"""


def leaves(command=cli.kronika, path=()):
    if not isinstance(command, click.Group):
        yield path, command
        return
    context = click.Context(command)
    for name in command.list_commands(context):
        yield from leaves(command.get_command(context, name), (*path, name))


def options(command, params):
    records = filter(None, (param.get_help_record(click.Context(command)) for param in params))
    rows = [f"| `{name.replace('|', ' or ')}` | {text} |" for name, text in records]
    return ["| Option | |", "|---|---|", *rows, ""] if rows else []


def section(path, command):
    names = {param.name for param in command.params}
    marks = [mark for key, mark in (("secret", "records"), ("form", "report")) if key in names]
    shared = {"as_json", "form", "everything"}
    common = {(each.name, each.help, False) for each in COMMON}
    own = [
        p
        for p in command.params
        if (p.name, getattr(p, "help", ""), p.required) not in common and p.name not in shared
    ]
    usage = " ".join([*path, *command.collect_usage_pieces(click.Context(command))[1:]])
    return [
        f"### `{usage}`",
        "",
        " ".join([*command.help.split(), *(f"*({mark})*" for mark in marks)]),
        "",
        *options(command, [param for param in own if isinstance(param, click.Option)]),
        *(f"    kronika {line}" for line in command.example.splitlines()),
        "",
    ]


def page():
    lines = [INTRODUCTION, "## Before the command's name", ""]
    lines += options(cli.kronika, cli.kronika.params)
    lines += ["## On every command that records", "", *options(cli.kronika, COMMON)]
    lines += ["## The commands", ""]
    return "\n".join(lines + [line for leaf in leaves() for line in section(*leaf)])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
