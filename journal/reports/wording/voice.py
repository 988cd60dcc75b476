"""Putting facts, changes and findings into words."""

import functools
import importlib
from collections.abc import Callable, Mapping
from typing import Any

import attrs
from attrs import frozen

from journal.campaign.names import Names
from journal.replay.records import Record
from journal.reports.wording.words import _, item, listing, slot, term
from rules.dice import Pool
from rules.facts import Fact, Roll
from rules.findings import Change, Due, Finding
from rules.views import BarePool

Values = Mapping[str, Any]
Phrase = str | Callable[["Voice", Any], str]
"""A template to fill with `Voice.say`, or a function of the fact or of its values."""

_TERMS = {"severity": "wounds", "care": "care", "treat": "care", "potion": "potions"}
_TERMS |= {"item": "gear", "attribute": "sheet"}


@frozen
class Phrases:
    facts: Mapping[str, Phrase]
    changes: Mapping[str, Phrase]
    findings: Mapping[str, Phrase]
    due: Mapping[str, str]
    outcomes: Mapping[str, str]
    """The rows of the odds."""


@functools.cache
def phrases_for(game: str) -> Phrases:
    shared = importlib.import_module("journal.reports.wording.phrases").PHRASES
    own = importlib.import_module(f"journal.reports.games.{game}").PHRASES
    names = attrs.fields_dict(Phrases)
    return Phrases(**{name: {**getattr(shared, name), **getattr(own, name)} for name in names})


class Voice:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.phrases = phrases_for(names.game)

    def name(self, who: int | None) -> str:
        return _("someone") if who is None else self.names.by_id.get(who, f"#{who}")

    def say(self, template: str, values: Values, /, **more: Any) -> str:
        return _(template, **self.worded({**values, **more}))

    def worded(self, values: Values) -> dict[str, Any]:
        """Ids become names, and the words of the rules are translated."""
        words = dict(values)
        for key, value in values.items():
            if key in ("who", "other", "target", "fight") and isinstance(value, int):
                words[key] = self.name(value)
            elif key == "members":
                words[key] = listing(map(self.name, value))
            elif key in _TERMS and value is not None:
                words[key] = term(_TERMS[key], value)
        return words

    def fact(self, fact: Fact | Record) -> str:
        phrase = self.phrases.facts[fact.KIND]
        text = self.say(phrase, fields(fact)) if isinstance(phrase, str) else phrase(self, fact)
        if not isinstance(fact, Roll) or not fact.thrown:
            return text
        dice = listing(fact.faces) if fact.total is None else _("total {total}", total=fact.total)
        if fact.source == "rolled":
            dice = _("{dice} (rolled by Krónika)", dice=dice)
        return _("{label}: {text}", label=text, text=dice)

    def change(self, change: Change) -> str:
        return self._phrase(self.phrases.changes[change.rule], {"who": change.who, **change.values})

    def finding(self, finding: Finding) -> str:
        if "bare" in finding.values:
            return _(
                "It concerns {name}, whose numbers are the GM's.",
                name=self.name(finding.values["who"]),
            )
        return self._phrase(self.phrases.findings[finding.code], finding.values)

    def _phrase(self, phrase: Phrase, values: Values) -> str:
        return self.say(phrase, values) if isinstance(phrase, str) else phrase(self, values)

    def due(self, due: Due) -> str:
        dice = self.pool(due.pool) if due.pool.sides else _("their dice")
        return self.say(self.phrases.due[due.action], fields(due), dice=dice, bonus=due.pool.bonus)

    def pool(self, pool: Pool) -> str:
        """`5d10 (melee 4, weapon +3, crowd -2)`."""
        text = str(pool) if pool.count or pool.bonus else _("no dice")
        text = with_details(text, _terms(pool.terms))
        if pool.counting != "sum" and not isinstance(pool, BarePool):
            text = _COUNTINGS[pool.counting](text, pool.target)
        return with_details(text, _terms(pool.modifiers))


_COUNTINGS: dict[str, Callable[[str, int], str]] = {
    "at-least": lambda dice, n: _("{dice} against target {number}", dice=dice, number=n),
    "at-most": lambda dice, n: _("{dice} at difficulty {number}", dice=dice, number=n),
    "above": lambda dice, n: _("{dice} against protection {number}", dice=dice, number=n),
}


def _terms(terms: tuple[tuple[str, int], ...]) -> str:
    return listing(
        f"{term('sheet', why)} {number:{'+' if place else '-'}}"
        for place, (why, number) in enumerate(terms)
        if number or not place
    )


def fields(value: Any) -> dict[str, Any]:
    return attrs.asdict(value, recurse=False)


def with_details(text: str, *details: object) -> str:
    """Add those of the details that apply, in brackets."""
    extra = listing(detail for detail in details if detail)
    return f"{text} ({extra})" if extra else text


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def pairs(table: Mapping[str, object]) -> str:
    return listing(
        f"{term('sheet', key) if type(value) is int else slot(key)} {item(key, _word(value))}"
        for key, value in table.items()
    )
