"""Putting facts, changes and findings into words."""

import string
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import attrs

from journal.audit.posts import shown
from journal.campaign.names import Names
from journal.replay import codec
from journal.replay.records import Record
from journal.reports.wording import dates, phrases
from journal.reports.wording.words import (
    _,
    _n,
    at_terminal,
    finding_name,
    item,
    listing,
    slot,
    term,
)
from rules import system
from rules.dice import Pool
from rules.facts import Fact, Roll
from rules.findings import Change, Due, Finding
from rules.pairs import Pairs
from rules.parameters import Choice, Flag, Parameter, Person
from rules.phrases import OF_OWN_ROLLS, SHARED, Phrase, Plural
from rules.verbs import Size
from rules.views import BarePool

Values = Mapping[str, Any]
_WORDS: dict[str, Callable[[Any], object]] = {
    "severity": lambda key: term("wounds", key),
    "care": lambda key: term("care", key),
    "potion": lambda key: term("potions", key),
    "item": lambda key: term("gear", key),
    "attribute": lambda key: term("sheet", key),
    "counter": lambda key: term("sheet", key),
    "effect": lambda key: term("effects", key),
    "lasts": lambda left: what_is_left(*left),
    **dict.fromkeys(("roll", "roll_name", "owed"), lambda key: term("rolls", key)),
    "result": lambda key: term("results", str(key)),
    "figures": lambda figures: listing(f"{name} = {value}" for name, value in figures),
    "keys": lambda keys: listing(term("sheet", key) for key in keys),
    "needs": lambda needs: _(" or ").join(f"{term('sheet', k)} {n}" for k, n in needs.items()),
    "die": lambda name: _die(name),
    "code": finding_name,
    "seqs": lambda seqs: listing(f"#{seq}" for seq in seqs[:20]),
    "posts": len,
    "dating": lambda dating: dates.date(dating.calendar, dating.date),
    "words": listing,
    "rolls": lambda rolls: " | ".join(shown(roll.faces, roll.total) for roll in rolls),
}
"""How the values of these names are put into words."""


class Voice:
    def __init__(self, names: Names) -> None:
        self.names = names
        game = system.load(names.game)
        self._verbs, own = game.verbs, game.phrases
        self._changes = {**SHARED.changes, **own.changes}
        self._due = {**SHARED.due, **own.due}
        self.findings = {**SHARED.findings, **phrases.FINDINGS, **own.findings}
        self.outcomes = {**SHARED.outcomes, **own.outcomes}

    def name(self, who: int | None) -> str:
        return self.names.by_id.get(who or 0, f"#{who}")

    def listing(self, people: Iterable[int]) -> str:
        return listing(map(self.name, people))

    def say(self, phrase: Phrase, values: Values) -> str:
        if isinstance(phrase, str):
            return _(phrase, **self._worded(values)) if phrase else ""
        if isinstance(phrase, Plural):
            return _n(phrase.one, phrase.many, values[phrase.count], **self._worded(values))
        if isinstance(phrase, tuple):
            details = (self.say(each, values) for each in phrase[1:] if _is_filled(each, values))
            return with_details(self.say(phrase[0], values), *details)
        return self.say(phrase(values), values)

    def _worded(self, values: Values) -> dict[str, Any]:
        """Ids become names, and the words of the rules are translated."""
        words = {"id": values.get("who"), "kind": wound_name(values), **values}
        for key, value in values.items():
            if key in ("who", "other", "target", "fight", "character", "debtor") and isinstance(
                value, int
            ):
                words[key] = self.name(value)
            elif key == "members":
                words[key] = self.listing(value)
            elif key == "language":
                words[key] = term("language", value or "system")
            elif key in _WORDS and value is not None:
                words[key] = _WORDS[key](value)
        return words

    def fact(self, fact: Fact | Record) -> str:
        if isinstance(fact, Record):
            return self.say(phrases.RECORDS[fact.KIND], fields(fact))
        verb, stated = self._verbs[fact.KIND], codec.stated(fact)
        details = (self._detail(p, stated[p.name]) for p in verb.parameters if p.name in stated)
        text = with_details(self.say(verb.told, fields(fact)), *details)
        if not isinstance(fact, Roll) or not fact.thrown:
            return text
        faces = (term(f"faces.{getattr(fact, 'roll_name', '')}", str(face)) for face in fact.faces)
        dice = listing(faces) if fact.total is None else _("total {total}", total=fact.total)
        if fact.source == "rolled":
            dice = _("{dice} (rolled by Krónika)", dice=dice)
        return _("{label}: {text}", label=text, text=dice)

    def _detail(self, parameter: Parameter, value: Any) -> str:
        if isinstance(parameter, Pairs):
            is_asked = parameter.name == "asked"
            return pairs(
                {
                    k: term("sheet", v) if is_asked and isinstance(v, str) else v
                    for k, v in value.items()
                }
            )
        if not parameter.is_option and (parameter.told is None or not value):
            return ""
        if isinstance(parameter, Choice):
            value = item(parameter.terms or parameter.table, value)
        elif isinstance(parameter, Size):
            value = term("wounds", str(value))
        elif isinstance(parameter, Person):
            value = self.name(value)
        if parameter.told is not None:
            return self.say(parameter.told, {"value": value, "name": term("sheet", parameter.name)})
        if isinstance(parameter, Flag):
            return _(parameter.label)
        return _("{label}: {text}", label=_(parameter.label), text=value)

    def change(self, change: Change) -> str:
        if change.rule == "roll":
            return self._roll(**change.values)
        return self.say(self._changes[change.rule], {"who": change.who, **change.values})

    def _roll(self, pool: Pool, faces: tuple[int, ...], total: int | None, score: int) -> str:
        if total is None:
            pool = pool.as_thrown(faces) if faces else attrs.evolve(pool, count=0)
        if pool.formula or pool.names or pool.offset:
            shown = (pool.names[f - 1] if f <= len(pool.names) else f for f in faces)
            values = {"dice": self.pool(pool), "faces": listing(shown) or total or 0}
            return with_details(
                _("{dice}: {faces}, for a score of {score}", score=score, **values), pool.formula
            )
        if pool.counting != "sum":
            dice = self.pool(pool)
            return _n("{dice}: {count} success", "{dice}: {count} successes", score, dice=dice)
        parts = [*(faces or [total or 0]), *([pool.bonus] if pool.bonus else [])]
        sum_of = " + ".join(map(str, parts)).replace("+ -", "- ")
        text = f"{sum_of} = {score}" if parts[1:] else score
        return _("{label}: {text}", label=self.pool(pool), text=text)

    def finding(self, finding: Finding) -> str:
        values = finding.values
        if "bare" in values:
            name = self.name(values["who"])
            return _("It concerns {name}, whose numbers are the GM's.", name=name)
        more = {"character": values.get("name")}
        if "due" in values:
            more["dice"] = f"{values['due']}d{values['sides']}"
        known = OF_OWN_ROLLS if "owed" in values else self.findings
        return self.say(known[finding.code], {**more, **values})

    def due(self, due: Due) -> str:
        dice = self.pool(due.pool) if due.pool.sides else _("their dice")
        return self.say(
            self._due[due.action], fields(due) | {"dice": dice, "bonus": due.pool.bonus}
        )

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


def _die(field: str) -> str:
    """A terminal's reader also needs the option that gives it."""
    named = {"mishap_die": _("the mishap die"), "blast_die": _("the blast die")}
    option = "--" + field.replace("_", "-") if field in named else "--dice"
    return listing([named.get(field, _("the faces thrown")), option if at_terminal.get() else ""])


def _is_filled(phrase: Phrase, values: Values) -> bool:
    names = (name for _text, name, *_rest in string.Formatter().parse(str(phrase)) if name)
    return all(values.get(name) for name in names)


def what_is_left(days: int | None, rounds: int | None, rolls: int | None) -> str:
    """Of an effect."""
    return listing(
        [
            _n("{count} day", "{count} days", days) if days else "",
            _n("{count} round", "{count} rounds", rounds) if rounds else "",
            _n("{count} roll", "{count} rolls", rolls) if rolls else "",
        ]
    )


def hp(number: int) -> str:
    return _("{number} HP", number=number)


def wound_name(values: Values) -> str:
    severity = values.get("severity")
    return _("{severity} wound", severity=term("wounds", severity)) if severity else _("wound")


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
        if value != ""
    )
