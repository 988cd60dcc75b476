"""Filling a form in, for a page or from what was sent."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

import attrs
from attrs import frozen
from flask import abort
from werkzeug.datastructures import MultiDict

from journal.reports.wording.words import N_
from journal.web.desk import visit
from journal.web.fields import REASON, WHO, Field, Form
from journal.web.forms import (
    CIRCUMSTANCES,
    DICE,
    NOTE,
    PICKED,
    POST,
    SECRET,
    SEQ,
    SHARED,
    TOTAL,
    game_forms,
)
from rules import system
from rules.facts import Roll
from rules.findings import Finding


@frozen
class Filled:
    """A form as a page shows it."""

    action: str
    title: str
    main: Sequence[Field]
    dice: Sequence[Field]
    rare: Sequence[Field]
    more: Sequence[Field]
    values: MultiDict[str, str]
    fixed: frozenset[str]
    """The fields that the page has decided, which are not shown."""
    previews: bool
    token: str

    @property
    def fields(self) -> list[Field]:
        return [*self.main, *self.dice, *self.rare, *self.more]

    @property
    def has_more(self) -> bool:
        """Whether something that is folded away has a value. A page names its own day."""
        folded = {field.name for field in (*self.rare, *self.more)} - self.fixed
        is_inline = "fixed" in self.values and "head" not in self.values
        return any(
            self.values.get(name)
            for name in folded
            if not (is_inline and name in ("thread", "day"))
        )

    @property
    def subject(self) -> str:
        """What the page that sent it had decided."""
        fixed = (field for field in self.main if field.name in self.fixed)
        names = {
            f.name: dict(f.choices()).get(self.values.get(f.name, "")) for f in fixed if f.choices
        }
        return names.get("who") or names.get("fight") or ""


def _listed(form: Form) -> list[Field]:
    groups = ([each] if isinstance(each, Field) else each() for each in form.fields)
    return [field for group in groups for field in group]


def _among(fields: list[Field], fight: int | None) -> list[Field]:
    """On a fight's page, only its fighters are offered."""
    going_on = next((each for each in visit().status.fights if each.id == fight), None)
    if going_on is None:
        return fields
    fighters = [(f"#{who}", visit().voice.name(who)) for who in going_on.fighters]
    return [
        attrs.evolve(f, choices=lambda: fighters) if f.choices is WHO.choices else f for f in fields
    ]


def roll_of(kind: str) -> type[Roll] | None:
    verb = system.load(visit().status.names.game).verbs.get(kind)
    return verb.fact if verb and issubclass(verb.fact, Roll) else None


def dice_of(kind: str) -> list[Field]:
    roll = roll_of(kind)
    return [DICE, *([TOTAL] if roll.SUMMED else []), PICKED] if roll else []


def of(action: str, values: MultiDict[str, str]) -> Filled:
    """An amendment is the form of the fact that it amends, which `kind` names."""
    kind = values.get("kind", "") if action == "amend" else action
    form = {**SHARED, **game_forms()}.get(kind) or abort(404)
    main, title = _among(_listed(form), values.get("among", type=int)), form.title
    more: Sequence[Field] = CIRCUMSTANCES if form.is_fact else ()
    if action == "amend":
        main, more, title = [SEQ, *main, REASON], (POST, NOTE, SECRET), N_("Amend")
    fixed, token = frozenset(values.get("fixed", "").split()), secrets.token_urlsafe()
    return Filled(
        action, title, main, dice_of(kind), form.rare, more, values, fixed, form.previews, token
    )


def settling(group: Sequence[Finding], everywhere: bool) -> dict[str, Any]:
    """What `accept` needs for these findings: `everywhere` where they are all of their cause."""
    first = group[0]
    choice = dict.fromkeys(("like", "seqs", "post")) | {"code": first.code}
    if first.seq is None:
        return choice | {"post": None if everywhere else first.values["key"]}
    return choice | (
        {"like": first.seq} if everywhere else {"seqs": [each.seq for each in group if each.seq]}
    )


def _as_sent(value: object) -> list[str]:
    if value is None or isinstance(value, bool):
        return ["yes"] if value else []
    return [*map(str, value)] if isinstance(value, list | tuple) else [str(value)]


def filled(
    action: str,
    fixed: Mapping[str, Any] | None = None,
    was: Mapping[str, Any] | None = None,
    **given: Any,
) -> Filled:
    """For templates. `was` fills fields in as they stand, so that only changes are recorded."""
    values: MultiDict[str, str] = MultiDict({"fixed": " ".join(fixed or ())})
    for name, value in {**(was or {}), **given, **(fixed or {})}.items():
        values.setlist(name, _as_sent(value))
    for name in was or ():
        values[f"was.{name}"] = " ".join(values.getlist(name))
    return of(action, values)
