"""Filling a form in, for a page or from what was sent."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs
from attrs import frozen
from flask import abort
from werkzeug.datastructures import MultiDict

from journal.campaign.actions import OWN
from journal.campaign.writing import circumstances
from journal.campaign.writing.dice import DICE, TOTAL
from journal.reports import posts
from journal.reports.wording.words import _
from journal.web.desk import visit
from journal.web.fields import Choices, Field, fields_of, people
from rules.actions import Action, Verb
from rules.facts import Roll
from rules.findings import Finding
from rules.pairs import Pairs
from rules.parameters import Parameter

_LAST_ROLLS = 40


@frozen
class Filled:
    """A form as a page shows it."""

    action: str
    """As its address names it."""
    declared: Action
    main: Sequence[Field]
    dice: Sequence[Field]
    rare: Sequence[Field]
    more: Sequence[Field]
    values: MultiDict[str, str]
    fixed: frozenset[str]
    """The fields that the page has decided, which are not shown."""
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


def _listed(parameters: Iterable[Parameter], *, rare: bool = False) -> list[Field]:
    shown = (each for each in parameters if each.label or isinstance(each, Pairs))
    return [field for each in shown if each.rare == rare for field in fields_of(each)]


def _among(fields: list[Field], fight: int | None) -> list[Field]:
    """On a fight's page, only its fighters are offered."""
    going_on = next((each for each in visit().status.fights if each.id == fight), None)
    if going_on is None:
        return fields
    fighters = [(f"#{who}", visit().voice.name(who)) for who in going_on.fighters]
    return [attrs.evolve(f, choices=lambda: fighters) if f.choices is people else f for f in fields]


def _waiting() -> Choices:
    listed = reversed(visit().view.inbox(slice(-_LAST_ROLLS, None)).rolls)
    return [
        (r.ref, f"{r.result.roller or '?'} · {posts.dice_of(r.result)} · {r.ref}")
        for r, _played in listed
    ]


def _dice(action: Action) -> list[Field]:
    if not isinstance(action, Verb) or not issubclass(action.fact, Roll):
        return []
    picked = Field("picked", _("Or a roll from the inbox"), "choice", _waiting)
    return [*_listed([DICE, *([TOTAL] if action.fact.SUMMED else [])]), picked]


def of(action: str, values: MultiDict[str, str]) -> Filled:
    """An amendment is the form of the fact that it amends, which `kind` names."""
    known = {**visit().game.verbs, **OWN, "roster": OWN["character-import"]}
    declared = known.get(action)
    subject = visit().game.verbs.get(values.get("kind", "")) if action == "amend" else declared
    if not (declared and subject and subject.label):
        abort(404)
    parameters = [*declared.parameters, *declared.shared]
    more: Sequence[Parameter] = circumstances.CIRCUMSTANCES if isinstance(declared, Verb) else ()
    if subject is not declared:
        parameters[1:1] = subject.parameters
        more = circumstances.POST, circumstances.NOTE, circumstances.SECRET
    return Filled(
        action,
        declared,
        _among(_listed(parameters), values.get("among", type=int)),
        _dice(subject),
        _listed(parameters, rare=True),
        _listed(more),
        values,
        frozenset(values.get("fixed", "").split()),
        secrets.token_urlsafe(),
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
