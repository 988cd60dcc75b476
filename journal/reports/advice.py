"""Advice as a command to type."""

from collections.abc import Iterator, Mapping

from journal.campaign.actions import OWN
from journal.errors import Advice
from journal.reports.formats.document import quoted
from rules import system
from rules.actions import Action


def action_of(advice: Advice) -> Action | None:
    """None for a report."""
    known = [OWN, *(system.load(game).verbs for game in system.names())]
    return next((actions[advice.action] for actions in known if advice.action in actions), None)


def command_of(advice: Advice) -> str:
    return " ".join(_words(advice)) if advice.action else ""


def _words(advice: Advice) -> Iterator[str]:
    """What is needed and not known stands as in `--help`."""
    name, action, given = advice.action or "", action_of(advice), dict(advice.arguments)
    yield "kronika " + (name if name.startswith("-") else name.replace("-", " "))
    for each in (*action.parameters, *action.shared) if action and "help" not in given else ():
        if each.is_option or each.name not in given:
            if each.is_needed and each.name not in given and "[" not in each.word:
                yield '--reason "..."' if each.name == "reason" else each.word
        elif isinstance(value := given.pop(each.name), Mapping):
            yield from (f"{key}={quoted(str(word))}" for key, word in value.items())
        else:
            yield from (quoted(str(v)) for v in (value if isinstance(value, list) else [value]))
    for key, value in given.items():
        yield f"--{key}" if value is True else f"--{key} {quoted(str(value))}"
