"""Dice expressions, such as `2d20kh1 + 1d4 - 1`."""

import re

from attrs import evolve, frozen

MAX_DIGITS = 6
MAX_FACES = 1000

_OPTION = r"""(?:(?:k[hlm]?|d[hl]?|p[hl]?|r[roa]?|i[re]|m[ia]|c[sf]|[eotfb])(?:[<>]=?)?\d++
    |[kd][hl]|ns|i?e(?!\w)|-[LH](?!\w)|!{1,2}+p?(?:[<>]?\d++)?|[<>]=?\d++)"""
DIE = rf"(?:\d*+[dk](?:\d++|%|F(?!\w))(?>{_OPTION}{{0,6}}))"
"""Like every piece of pattern in this package, it is written for `pattern`."""
EXPRESSION = rf"""(?:(?:\d++[ ]?\+[ ]?)?{DIE}(?>(?:
    (?![ ]-[ ]\d++(?:,[ ]?|[ ])\d++(?![dk]))    # the dash of "3d10 - 4, 5, 6" is no minus
    [ ]?[-+*/x×][ ]?-?(?:{DIE}|\d++)
    |[ ]?\+[ ]?[^\W\d]{{2,15}}+(?=[ ]?[=:+])    # a bonus by its name
)*))"""


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.MULTILINE | re.VERBOSE)


_TOKEN = pattern(rf"(?P<signs>[-+ ]*+)(?:(?P<die>{DIE})|(?P<constant>\d++)|(?P<other>.)|$)")
_PARTS = pattern(r"(\d*)([dk])(\d+|%|F)(.*)")
_OPTIONS = pattern(_OPTION)
_KEEP = pattern(r"(k[hl]?|[dp][hl]|d|-[lh])(\d*)")
_ALTERS = pattern(r"!(?!!?p)|i?e|o|i?r|m[ia]|[kp][<>\d]")
_COUNTS = pattern(r"[tfb]|c[sf]")


class Unreadable(Exception):
    """The text is a roll, but what was rolled cannot be told from it."""


def number(digits: str) -> int:
    if len(digits.lstrip("+-")) > MAX_DIGITS:
        raise Unreadable
    return int(digits)


@frozen
class Term:
    """Dice of one kind."""

    count: int | None
    """None where none is written: `d10` is one die, or just the kind of several."""
    sides: int | None
    keep: int | None = None
    lowest: bool = False
    """Whether the lowest are kept."""
    altered: bool = False
    """Exploded, rerolled or raised, so that a face may be one that the die lacks."""
    explodes_from: int | None = None
    """None where only the highest face does."""

    @property
    def thrown(self) -> int:
        return 1 if self.count is None else self.count


@frozen
class Dice:
    terms: tuple[Term, ...] = ()
    modifier: int = 0
    summed: bool = True
    pool: bool = False
    """The result is a count of successes."""

    @property
    def count(self) -> int:
        return sum(term.thrown for term in self.terms)

    @property
    def sides(self) -> int | None:
        kinds = {term.sides for term in self.terms}
        return kinds.pop() if len(kinds) == 1 else None

    def with_altered_faces(self) -> "Dice":
        """For a roller that did something to them which is not understood here."""
        terms = tuple(evolve(term, altered=True) for term in self.terms)
        return evolve(self, terms=terms, summed=False)


def dice_of(expression: str, *, k_keeps: bool = False) -> Dice:
    """Anything in it but a sum of dice and numbers makes the dice not `summed`."""
    terms: list[Term] = []
    modifier, summed, pool, scaled = 0, True, False, False
    for token in _TOKEN.finditer(expression):
        negative = token["signs"].count("-") % 2 == 1
        if token["die"]:
            one = _die(token["die"], k_keeps)
            terms += one.terms
            summed &= one.summed and not negative
            pool |= one.pool
        elif token["constant"]:
            modifier += number(token["constant"]) * (-1 if negative else 1)
        elif token["other"] and (negative or token["other"] not in "()"):
            scaled = True
    return Dice(tuple(terms), 0 if scaled else modifier, summed and not scaled, pool)


def _die(text: str, k_keeps: bool) -> Dice:
    count, letter, size, options = _PARTS.findall(text.lower())[0]
    sides = {"%": 100, "f": None}[size] if size in "%f" else number(size)
    term = Term(number(count) if count else None, sides)
    summed, pool = True, False
    if k_keeps and letter == "k" and term.count and sides and sides <= term.count:
        # Tens explode in such games, and the player may keep other dice than the highest.
        term, summed = Term(term.count, 10, keep=sides, altered=True), False
    for option in _OPTIONS.findall(options):
        if keep := _KEEP.fullmatch(option):
            term = _keeping(term, keep[1], number(keep[2] or "1"))
        elif _COUNTS.match(option) or option[0] in "<>":
            summed, pool = False, pool or option[0] not in "<>" or term.thrown > 1
        elif option != "ns":
            term = evolve(term, altered=True)
            if option[0] == "!" and option[1:].isdecimal():
                term = evolve(term, explodes_from=number(option[1:]))
            summed &= bool(_ALTERS.match(option))
    return Dice((term,), 0, summed, pool)


def _keeping(term: Term, how: str, many: int) -> Term:
    if how.startswith("k"):
        return evolve(term, keep=many, lowest=how == "kl")
    return evolve(term, keep=max(term.thrown - many, 0), lowest=how.endswith("h"))
