"""Holding an action's arguments against the function that takes them."""

import functools
import inspect
import os
from collections.abc import Callable, Collection, Mapping
from typing import Any

from journal.errors import Refusal
from rules import system
from rules.system import System, Verb


@functools.cache
def parameters(function: Callable[..., Any], skip: int = 1) -> dict[str, bool]:
    """Each parameter after the first `skip`, and whether it is required."""
    own = list(inspect.signature(function).parameters.values())[skip:]
    return {p.name: p.default is p.empty for p in own if p.kind is not p.VAR_KEYWORD}


def listed(given: Any) -> list[Any]:
    """A lone value is a list of one, or a text would be taken letter by letter."""
    return [given] if isinstance(given, str | int | os.PathLike) else list(given)


def option(name: str) -> str:
    # `with` can be no parameter's name in Python.
    return "--with" if name == "using" else "--" + name.replace("_", "-")


def check(action: str, given: Collection[str], taken: Mapping[str, bool]) -> None:
    for name in given:
        if name not in taken:
            raise Refusal(
                "{action} takes no {option}. Leave it out.", action=action, option=option(name)
            )
    for name, required in taken.items():
        if required and name not in given:
            raise Refusal("{action} needs {what}. Add it.", action=action, what=name.upper())


def verb_for(game: System, action: str) -> Verb:
    if action not in game.verbs:
        _refuse_foreign(game, action.replace("-", " "), lambda other: action in other.verbs)
        raise Refusal("There is no action {action}. See: kronika --help", action=action)
    return game.verbs[action]


def check_for_game(
    game: System,
    action: str,
    given: Collection[str],
    function_of: Callable[[System], Callable[..., Any] | None],
) -> None:
    """As `check`, but it knows an option of another game when it sees one."""

    def takes(each: System) -> dict[str, bool]:
        function = function_of(each)
        return parameters(function) if function else {}

    taken = takes(game)
    stranger = next((name for name in given if name not in taken), None)
    if stranger is not None:
        _refuse_foreign(game, f"{action} {option(stranger)}", lambda each: stranger in takes(each))
    check(action, given, taken)


def _refuse_foreign(game: System, what: str, has_it: Callable[[System], bool]) -> None:
    for name in system.names():
        if name != game.name and has_it(system.load(name)):
            raise Refusal(
                "“{what}” belongs to the game {other}, and this campaign plays {game}. "
                "See: kronika --help",
                what=what,
                other=name,
                game=game.name,
            )
