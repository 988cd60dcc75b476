"""The kinds of roll that a campaign has: its game's, and the GM's own."""

import functools
from collections.abc import Iterator

from attrs import frozen

from journal.drafting.lexicon import Lexicon, lexicon_of, tokens_of
from journal.drafting.script import OWN
from rules.actions import Verb
from rules.facts import Answer, OpeningRoll, Roll
from rules.findings import Due
from rules.guesses import Guesser, cue_of, plain
from rules.house.rolls import guesses as own
from rules.house.rolls.facts import Aimed, OwnRoll
from rules.system import System
from rules.tables import Rules

_COMMON = frozenset({"attack", "shot", "defend", "own-damage"})


@frozen(eq=False)
class Kind:
    verb: Verb
    guesser: Guesser
    cues: tuple[str, ...]
    """Its own first."""
    roll_name: str | None = None
    stance: own.Stance = "hostile"

    @property
    def action(self) -> str:
        return OWN if self.roll_name else self.verb.name

    @functools.cached_property
    def is_an_answer(self) -> bool:
        return issubclass(self.verb.fact, Answer)

    @functools.cached_property
    def is_an_opening(self) -> bool:
        return issubclass(self.verb.fact, OpeningRoll)

    @functools.cached_property
    def is_a_blow(self) -> bool:
        """One of the GM's that needs no fight, and belongs in one that the thread tells of."""
        is_aimed = self.verb.fact is Aimed and self.stance == "hostile"
        return bool(self.roll_name) and (is_aimed or not {"attack", "shot"}.isdisjoint(self.cues))

    def settles(self, due: Due) -> bool:
        return due.action == self.verb.name and due.roll_name == self.roll_name

    def may_have(self, sides: int | None) -> bool:
        """The sides of the GM's dice are known only once the roller is."""
        fact: type[Roll] = self.verb.fact  # type: ignore[assignment]
        return bool(self.roll_name) or sides in (None, fact.SIDES)


def rolls_of(system: System) -> list[Verb]:
    """The game's own."""
    verbs = system.verbs.values()
    return [v for v in verbs if issubclass(v.fact, Roll) and not issubclass(v.fact, OwnRoll)]


def _kin(lexicon: Lexicon, rules: Rules, name: str, is_alone: bool) -> list[str]:
    """By what it is called, or else by what it does. A game's own blows keep their words."""
    if name in (roll.answer for roll in rules.rolls.values()):
        return ["defend"]
    if name in rules.house.owed:
        return ["own-damage"] if own.wounds(rules, name) else []
    called = tokens_of(" ".join(rules.house.spellings("rolls", name)))
    found = sorted(_COMMON.intersection(each.cue for each in lexicon.cues(called)))
    return (found or ["attack"] * own.wounds(rules, name)) if is_alone else []


def _of_the_gm(system: System, rules: Rules) -> Iterator[Kind]:
    lexicon = lexicon_of(system, frozenset({"en", "hu", "fr"}), True)
    for name in rules.rolls:
        kin = _kin(lexicon, rules, name, is_alone=not rolls_of(system))
        yield Kind(
            system.verbs[own.fact_of(rules, name).KIND],
            functools.partial(own.guesses, name, kin),
            (cue_of(OWN, name), *kin),
            name,
            own.stance_of(rules, name),
        )


def kinds_of(system: System, rules: Rules) -> list[Kind]:
    """Answers first: they are the likeliest, and once one is found, less is worth weighing."""
    found = [
        Kind(verb, system.guesses.get(verb.name) or functools.partial(plain, verb), (verb.name,))
        for verb in rolls_of(system)
    ]
    found += _of_the_gm(system, rules) if rules.rolls else ()
    return sorted(found, key=lambda kind: not kind.is_an_answer)
