"""Telling facts, changes and findings to one audience: the GM, or the players."""

import functools
import importlib
from collections.abc import Callable, Mapping
from typing import Any

import attrs
from attrs import frozen

from journal.campaign.cast import Cast, Secrets
from journal.replay.records import Record
from journal.reports.words import _, item, listing, slot, term
from rules.dice import Pool
from rules.facts import Fact, Roll
from rules.findings import Change, Due, Finding
from rules.views import CharacterView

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
    shared = importlib.import_module("journal.reports.phrases").PHRASES
    own = importlib.import_module(f"journal.reports.games.{game}").PHRASES
    names = attrs.fields_dict(Phrases)
    return Phrases(**{name: {**getattr(shared, name), **getattr(own, name)} for name in names})


class Voice:
    def __init__(self, cast: Cast, secrets: Secrets | None = None) -> None:
        """With `secrets`, it speaks to the players, and keeps those from them."""
        self.cast = cast
        self.secrets = secrets
        self.phrases = phrases_for(cast.game)

    @property
    def to_players(self) -> bool:
        return self.secrets is not None

    def hides(self, *seqs: int | None) -> bool:
        return self.secrets is not None and not self.secrets.seqs.isdisjoint(seqs)

    def hides_numbers(self, *people: int | None) -> bool:
        if self.secrets is None:
            return False
        return self.hides(*people) or not self.secrets.npcs.isdisjoint(people)

    def hides_change(self, change: Change) -> bool:
        return self.hides(change.seq, change.who, change.values.get("wound"))

    def hides_finding(self, finding: Finding) -> bool:
        named = (finding.values.get(key) for key in ("who", "other", "character", "first"))
        return self.hides(finding.seq, *named) or (self.to_players and "private" in finding.values)

    def hides_outlook(self, character: CharacterView) -> bool:
        """What is coming would give away a secret wound, or a secret fight."""
        if self.secrets is None:
            return False
        fights = (seq for seq, name in self.cast.names.items() if name == character.fight)
        return self.hides_numbers(character.id) or self.hides(
            *fights, *(w.id for w in character.wounds)
        )

    def hides_thread(self, name: str) -> bool:
        return self.secrets is not None and name in self.secrets.threads

    def name(self, who: int | None) -> str:
        if who is None or self.hides(who):
            return _("someone")
        heard = self.secrets.names.get(who) if self.secrets else None
        return heard or self.cast.names.get(who, f"#{who}")

    def view(self, character: CharacterView) -> CharacterView:
        """A character without what secret events did to them. Their HP stay true."""
        if self.secrets is None:
            return character
        wounds = tuple(wound for wound in character.wounds if not self.hides(wound.id))
        parts = {wound.part for wound in wounds}
        disabled = tuple(part for part in character.disabled if part in parts)
        name = self.name(character.id)
        return attrs.evolve(
            character, name=name, wounds=wounds, disabled=disabled, fight=None, owed_dawns=0
        )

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
        if self.hides_numbers(who := finding.values.get("who")):
            return _("It concerns {name}, whose numbers are the GM's.", name=self.name(who))
        return self._phrase(self.phrases.findings[finding.code], finding.values)

    def _phrase(self, phrase: Phrase, values: Values) -> str:
        return self.say(phrase, values) if isinstance(phrase, str) else phrase(self, values)

    def due(self, due: Due) -> str:
        dice = _("their dice") if self.hides_numbers(due.who) else self.pool(due.pool)
        return self.say(self.phrases.due[due.action], fields(due), dice=dice, bonus=due.pool.bonus)

    def pool(self, pool: Pool, who: int | None = None) -> str:
        """`5d10 (melee 4, weapon +3, crowd -2)`. Give `who` to tell players the reasons too."""
        text = str(pool) if pool.count or pool.bonus else _("no dice")
        is_told = not self.to_players or (who is not None and not self.hides_numbers(who))
        if is_told and (why := _terms(pool.terms)):
            text = f"{text} ({why})"
        # Protection is the victim's number, who may be an NPC.
        if pool.counting != "sum" and not (self.to_players and pool.counting == "above"):
            text = _COUNTINGS[pool.counting](text, pool.target)
        if is_told and (why := _terms(pool.modifiers)):
            text = f"{text} ({why})"
        return text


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
