"""What a form is made of, and reading one that was sent."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from attrs import frozen
from werkzeug.datastructures import MultiDict

from journal.reports.wording.words import N_, _, item, term
from journal.web.desk import visit

Choices = Sequence[tuple[str, str]]
"""Each value, with its label."""
Kind = Literal["text", "number", "prose", "flag", "choice", "choices", "files"]


@frozen
class Field:
    name: str
    """That of the action's argument. `sheet.hp` is a key of its table `sheet`."""
    label: str
    kind: Kind = "text"
    choices: Callable[[], Choices] | None = None
    required: bool = False
    hint: str = ""
    goes_with: str | None = None
    """Where that field changes, this one is sent as it stands; where that is emptied, it is not."""
    empty: str = ""
    """What is sent where it was emptied."""
    translated: bool = False
    """Its label and hint are in the reader's language already."""

    @property
    def title(self) -> str:
        return self.label if self.translated else _(self.label)

    @property
    def advice(self) -> str:
        return self.hint if self.translated else _(self.hint)


@frozen
class Form:
    title: str
    fields: Sequence[Field | Callable[[], Iterable[Field]]]
    rare: Sequence[Field] = ()
    """Folded away until they are wanted."""
    is_fact: bool = True
    """It has a place in the story, and so can go on an earlier day."""
    previews: bool = False


def _people() -> Choices:
    everyone = visit().status.characters
    active = sorted(
        (c for c in everyone if c.activity != "retired"),
        key=lambda c: (c.condition == "dead", c.npc),
    )
    return [(f"#{each.id}", each.name) for each in active]


def person(name: str, label: str) -> Field:
    return Field(name, label, "choice", _people, required=True)


def people(name: str, label: str) -> Field:
    return Field(name, label, "choices", _people)


def words(table: str, keys: Iterable[str]) -> Callable[[], Choices]:
    return lambda: [(key, term(table, key)) for key in keys]


def rows(table: str, context: str = "") -> Callable[[], Choices]:
    """Those of a table of the rules."""
    return lambda: words(context or table, visit().vocabulary.choices(table))()


def items(slot: str) -> Callable[[], Choices]:
    return lambda: [(key, item(slot, key)) for key in visit().vocabulary.choices(slot)]


WHO = person("who", N_("Who"))
TARGET = person("target", N_("Target"))
PART = Field("part", N_("Body part"))
RANGED = Field("ranged", N_("A shot or a throw"), "flag")
DISTANCE = Field("distance", N_("Distance in metres"), "number")
AGAINST = Field("against", N_("Number of the roll that it answers"), "number")
REASON = Field("reason", N_("Reason"), required=True, hint=N_("Players may see it."))


def read(fields: Iterable[Field], sent: MultiDict[str, str]) -> dict[str, Any]:
    """An action's arguments. Where the form says what a field was, only a change counts."""
    arguments: dict[str, Any] = {}
    for field in fields:
        value: Any = sent.get(field.name, "")
        if field.kind == "files":
            continue
        if field.kind == "choices":
            value = " ".join(sent.getlist(field.name))
        value = value if field.kind == "prose" else value.strip()
        was, leader = sent.get(f"was.{field.name}", ""), field.goes_with
        if leader and sent.get(leader, "") != sent.get(f"was.{leader}", ""):
            was = "" if sent.get(leader) else value
        if value == was:
            continue
        converted = {"flag": bool(value), "choices": value.split()}.get(
            field.kind, value or field.empty
        )
        table, dot, key = field.name.partition(".")
        if dot:
            arguments.setdefault(table, {})[key] = converted
        else:
            arguments[field.name] = converted
    return arguments
