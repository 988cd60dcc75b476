"""The GM's own words as cues: those of their rolls, asks, word dice and sheet values."""

import functools
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from journal.drafting.lexicon import Lexicon, Mention, Token
from journal.drafting.script import OWN
from rules.guesses import cue_of
from rules.tables import Rules
from rules.typed import loosely

_FILLER = re.compile(
    "an?|az|the|of|to|es|l[ea]?|les|d[eu]?|des|aux?|en|roll|check|test|jet|dobas|proba"
)
_ENDING = re.compile(
    r"(?<=\w{3})(?:proba|dobas)$|(?<=\w{4})(?:[ae]s|ing|ement|ation|ion|age|er|[ae])$"
)
_PREVERBS = ("meg", "fel", "fol", "le", "be", "ki", "el", "at", "ra", "oda", "vissza")
_BEFORE_A_FIGURE = ("", "_:", "_=", "_de", "_of", "_(")

_Tables = Sequence[tuple[str, Sequence[str]]]


def _stems(spelling: str) -> list[str]:
    """`Mászás` is also in `mászom`, and `Escalade` in `escalader`."""
    words = re.findall(r"[^\W\d_]+", loosely(spelling))
    telling = [each for each in words if not _FILLER.fullmatch(each)] or words
    return [_ENDING.sub("", each) + "*" * (len(each) > 2) for each in telling]


def _patterns(stems: Sequence[str]) -> list[str]:
    whole = "_~_".join(stems)
    is_a_verb = len(stems) == 1 and len(whole) > 4
    return [whole, *(each + whole for each in _PREVERBS if is_a_verb)] if stems else []


def _of_rolls(rules: Rules) -> Iterator[tuple[str, list[str]]]:
    spelt = {name: [*map(_stems, rules.house.spellings("rolls", name))] for name in rules.rolls}
    uses = Counter(stem for own in spelt.values() for stem in {s for each in own for s in each})
    for name, own in spelt.items():
        # One word of several is enough, where no other roll has it.
        parts = [[stem] for each in own for stem in each if uses[stem] == 1 and stem[4:]]
        yield cue_of(OWN, name), [word for each in (*own, *parts) for word in _patterns(each)]
        faces = (re.findall(r"[^\W\d_]+", loosely(each)) for each in rules.rolls[name].faces or ())
        yield cue_of("face", name), ["_".join(each) for each in faces if each]


def _tables(rules: Rules) -> Iterator[tuple[str, list[str]]]:
    yield from _of_rolls(rules)
    for key in rules.sheet:
        spelt = map(_stems, rules.house.spellings("sheet", key))
        yield cue_of("sheet", key), ["_~_".join(each) for each in spelt if each]
    for key in {key for roll in rules.rolls.values() for key in roll.asks}:
        leads = ["_".join(_stems(key)) + each for each in _BEFORE_A_FIGURE if _stems(key)]
        yield cue_of("ask", key), [lead + figure for lead in leads for figure in ("_#", "_+_#")]
        yield cue_of("ask-minus", key), [f"{lead}_-_#" for lead in leads]


def _is_within(part: Mention, whole: Mention) -> bool:
    is_shorter = part.end - part.start < whole.end - whole.start
    return is_shorter and whole.start <= part.start and part.end <= whole.end


class Labels:
    def __init__(self, tables: _Tables, answers: Sequence[tuple[str, str | None]]) -> None:
        """`answers` has each of the GM's rolls, with the one that answers it."""
        self.rolls = frozenset(cue_of(OWN, name) for name, _ in answers)
        self.answers = {cue_of(OWN, name): cue_of(OWN, it) for name, it in answers if it}
        self._lexicon = Lexicon(tables) if tables else None

    def cues(self, tokens: Sequence[Token]) -> list[Mention]:
        """Whatever the accents. `Power attack` does not name the roll `Attack` too."""
        if self._lexicon is None:
            return []
        folded = [e if e.word.isascii() else replace(e, word=loosely(e.word)) for e in tokens]
        found = [*{(m.cue, m.start, m.end): m for m in self._lexicon.cues(folded)}.values()]
        rolls = [each for each in found if each.cue in self.rolls]
        return [m for m in found if m not in rolls or not any(_is_within(m, e) for e in rolls)]


_labels = functools.lru_cache(maxsize=8)(Labels)


def labels_of(rules: Rules) -> Labels:
    """The same object for the same words, so that what it has read need not be read again."""
    tables = tuple((cue, tuple(dict.fromkeys(words))) for cue, words in _tables(rules))
    return _labels(tables, tuple((name, roll.answer) for name, roll in rules.rolls.items()))
