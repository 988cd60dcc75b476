"""Commands that record one action. The command line and play files share them."""

import copy
import functools
import importlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs
import click
from attrs import frozen

from journal.campaign.writing.receipt import Receipt
from journal.commands.app import App, Command, flag, group, option
from journal.errors import Refusal
from journal.reports import receipts
from journal.reports.wording.voice import Voice
from rules import system


@frozen
class Action:
    kind: str
    """`fight-start` is the command `fight start`."""
    help: str
    example: str
    params: Sequence[click.Parameter] = ()
    report: bool = False


DICE = [
    option("--dice", "FACES", "The faces thrown, such as 3,9,5."),
    option("--total", "N", "Their sum, where the roll is summed and the faces are not known."),
    flag("--roll", "Let Krónika roll."),
]

CIRCUMSTANCES = [
    option("--post", "REF", "The forum post, by id or address; REF:2 is its second roll."),
    option("--note", "TEXT", "A note for the GM. Players never see it."),
    option("--by", "GM", "Who records it. Default: KRONIKA_GM.", envvar="KRONIKA_GM"),
    flag("--secret", "Keep it from the players."),
    option("--day", "N", "Record it on an earlier day, as its last event.", type=int),
    option("--thread", "NAME", "Put it on the day that this thread has reached."),
    option("--after", "SEQ", "Put it straight after that event."),
    flag("--force", "Record it although the rules object. Needs --reason."),
    option("--reason", "TEXT", "Why, for the record. Players may see it."),
    flag("--dry-run", "Show what would happen, and record nothing."),
    flag("--yes", "Answer yes where it would ask first."),
]

_TABLES = ("sheet", "gear", "pairs")


def circumstances(*names: str) -> list[click.Option]:
    return [each for each in CIRCUMSTANCES if each.name in names]


def arguments_of(given: Mapping[str, Any]) -> dict[str, Any]:
    """Click's values, as the campaign takes them."""
    stated = {key: value for key, value in given.items() if value is not None and value != ()}
    for key in _TABLES:
        if key in stated:
            stated[key] = dict(map(_pair, stated[key]))
    return stated


def _pair(word: str) -> tuple[str, str]:
    key, equals, value = word.partition("=")
    if not (key and equals):
        raise Refusal(
            "“{word}” should be KEY=VALUE, with no spaces. A name with spaces needs double quotes.",
            word=word,
        )
    return key, value


def show_receipt(app: App, done: Receipt) -> None:
    voice = Voice(done.names)
    app.show(lambda: receipts.receipt(voice, done), lambda: receipts.answer(voice, done))


class Recording(Command):
    def __init__(self, action: Action) -> None:
        own = {param.name for param in action.params}
        super().__init__(
            action.kind.split("-", 1)[-1],
            callback=self._record,
            params=[*action.params, *(each for each in CIRCUMSTANCES if each.name not in own)],
            help=action.help,
            example=action.example,
            report=action.report,
        )
        self.kind = action.kind

    def _record(self, app: App, /, **given: Any) -> None:
        stated = arguments_of(given)
        app.record(self.kind, **stated)


@functools.cache
def of_games(attribute: str) -> dict[str, Action]:
    """The games' actions by kind. Where games share one, it has the options of them all."""
    found: dict[str, dict[str, Action]] = {}
    for game in system.names():
        for action in getattr(importlib.import_module(f"journal.commands.games.{game}"), attribute):
            found.setdefault(action.kind, {})[game] = action
    return {kind: _merged(versions) for kind, versions in found.items()}


def _tag(games: Iterable[str], among: Iterable[str]) -> str:
    listed = list(games)
    return "" if listed == list(among) else f"[{', '.join(listed)}] "


def _merged(versions: Mapping[str, Action]) -> Action:
    params: dict[str | None, click.Parameter] = {}
    for action in versions.values():
        for param in action.params:
            own = params[param.name] = copy.copy(params.get(param.name, param))
            games = [g for g, a in versions.items() if param.name in (p.name for p in a.params)]
            if isinstance(own, click.Option) and len(games) < len(versions):
                own.help = _tag(games, versions) + (own.help or "")
    first = next(iter(versions.values()))
    return attrs.evolve(
        first,
        help=_tag(versions, system.names()) + first.help,
        example="\n".join(dict.fromkeys(action.example for action in versions.values())),
        params=list(params.values()),
    )


def grouped(actions: Iterable[Action], helps: Mapping[str, str]) -> dict[str, click.Command]:
    """Top-level commands, with `fight-start` and its kin under their group."""
    commands: dict[str, click.Command] = {}
    for action in actions:
        name, dash, _ = action.kind.partition("-")
        if not dash:
            commands[name] = Recording(action)
            continue
        parent = commands.setdefault(name, group(name, helps[name]))
        assert isinstance(parent, click.Group)
        parent.add_command(Recording(action))
    return commands
