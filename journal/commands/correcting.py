"""The commands that fix mistakes."""

import click

from journal.commands.actions import Action, Recording
from journal.commands.app import argument, option
from journal.commands.facts import all_facts

_SEQ = argument("seq", "SEQ")
_REASON = option("--reason", "TEXT", "Why, for the record. Players may see it.", required=True)


def _amendments() -> list[click.Parameter]:
    """An option for all that any fact can say, whether its command takes it as one or not."""
    params: dict[str | None, click.Parameter] = {}
    for action in all_facts():
        for param in action.params:
            if param.name not in ("sheet", "gear"):
                params.setdefault(param.name, _as_option(param))
    return list(params.values())


def _as_option(param: click.Parameter) -> click.Parameter:
    name = (param.name or "").replace("_", "-")
    if isinstance(param, click.Argument):
        if param.nargs < 0:
            return option("--member", "NAME", "Give it once for each of them.", name, multiple=True)
        return option(f"--{name}", param.metavar or "", f"In place of the fact's {name}.")
    assert isinstance(param, click.Option)
    if param.required:
        return option(param.opts[0], param.metavar or "", param.help or "")
    if param.is_flag and name != "roll":
        return click.Option([f"--{name}/--no-{name}"], default=None, help=param.help)
    return param


_ACTIONS = [
    Action(
        "void",
        "Strike an event from the story. Voiding a void restores it.",
        'void 12 --reason "posted in the wrong thread"',
        [_SEQ, _REASON],
    ),
    Action(
        "amend",
        "Replace what a fact says. It keeps its number, its place, and all that is not named.",
        'amend 12 --dice 7,2,9,4,10,3,5 --reason "mistyped"\namend 2 hp=16 --reason "wrong sheet"',
        [_SEQ, argument("pairs", "[KEY=VALUE...]"), _REASON, *_amendments()],
    ),
    Action("undo", "Take back the last command. Repeat it to go further back.", "undo"),
    Action(
        "accept",
        "Settle findings: they stand as played.",
        'accept 12 --reason "we agreed on it"\naccept --code wrong-pool --reason "old rules"',
        [
            argument("seqs", "[SEQ...]"),
            option("--code", "CODE", "All the open findings with this code."),
            option("--like", "SEQ", "Those with the same cause as that event's."),
            _REASON,
        ],
    ),
]

COMMANDS = [Recording(action) for action in _ACTIONS]
