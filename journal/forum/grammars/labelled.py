"""A sum typed by hand that says which of its numbers are dice: `9 (die) + 4 (skill) = 13`."""

import re

from journal.forum.grammars import words
from journal.forum.grammars.dice import DIE, Dice, Term, number, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import TOTAL, Face, PrintedDice, faces_of, throw_of

_NUMBERS = r"\d++(?>(?:,[ ]\d++)*)"
_LABEL = r"[ ]?[(\[][^()\[\]\n]{1,30}+[)\]]"
_PART = rf"{_NUMBERS}(?:{_LABEL}|[ ][^\W\d]{{2,15}}+(?=[ ]?[-+=]))?"
_SUM = pattern(rf"""(?<![\w.])(?P<sum>(?>{_PART})(?>(?:[ ]?[-+][ ]?{_PART})*))
    (?:[ ]?=[ ]?{TOTAL}(?![ ]?(?:{words.UNIT}|[-+=][ ]?\d|d\d)))?""")
_PARTS = pattern(rf"(?P<sign>[-+]?)[ ]?(?P<numbers>{_NUMBERS})(?P<label>{_LABEL})?")
_OF_A_DIE = pattern(rf"""[ ]?.(?:(?:{words.WITH}[ ])?(?:{words.THE}[ ])?
    (?:(?P<die>{DIE})|{words.THROWN})(?:[ ]{words.THROWN})?).""")
_DIE = pattern(rf"(?<!\w){DIE}")


def read(scan: Scan) -> None:
    for found in _SUM.finditer(scan.text):
        parts = [(p, _OF_A_DIE.fullmatch(p["label"] or "")) for p in _PARTS.finditer(found["sum"])]
        if not (found["total"] and parts[1:] and any(label for _, label in parts)):
            continue
        before = scan.before(found.start(), 40)
        if _DIE.search(before) or before.rstrip().endswith(("*", "/", "×", "+", "(")):
            continue  # part of a longer roll
        with scan.claim(*found.span()):
            scan.add("typed", _throw(scan, parts, number(found["total"])), native=False)


def _throw(
    scan: Scan, parts: list[tuple[re.Match[str], re.Match[str] | None]], total: int
) -> PrintedDice:
    terms: list[Term] = []
    groups: list[list[Face]] = []
    modifier, summed = 0, True
    for part, label in parts:
        faces = faces_of(part["numbers"])
        if label:
            terms += scan.dice(label["die"]).terms if label["die"] else [Term(len(faces), None)]
            groups.append(faces)
            summed &= part["sign"] != "-"
        else:
            modifier += faces[-1].value * (-1 if part["sign"] == "-" else 1)
    if any(len(faces) < term.thrown for term, faces in zip(terms, groups, strict=True)):
        groups = []  # "7 (2d6)" is their sum
    return throw_of(Dice(tuple(terms), modifier, summed), groups, total)
