"""RPBot, which never names its dice: `@Ede rolled 12. (3 + 4 = 7, 5)`."""

from attrs import evolve

from journal.forum.grammars.dice import Dice, Term, number, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import PrintedDice, faces_of, throw_of

_TERM = r"(?:\d++(?>(?:[ ]\+[ ]\d++)+)[ ]=[ ]-?\d++|-?\d++)"
_TERMS = rf"(?P<terms>{_TERM}(?>(?:,[ ]{_TERM})*))"
_NAME = r"^<?@!?(?P<name>[^\n>]{1,100}?)>?(?<![ ]I)[ ]"
_SHAPES = (
    pattern(rf"{_NAME}rolled[ ](?P<total>-?\d++)\.(?:[ ]\({_TERMS}\))?$"),
    pattern(rf"""{_NAME}has[ ](?:succeeded|failed)\.[ ]\(Rolled[ ](?P<total>-?\d++),[ ]
        (?:not[ ])?(?:greater|less)[ ]than[ ]\d++(?:;[ ]{_TERMS})?\)$"""),
)
_POOL = pattern(rf"""{_NAME}has[ ](?:succeeded[ ]\d++[ ]times?|failed)\.[ ]
    \((?P<faces>\d++(?>(?:,[ ]\d++)+))\)$""")


def read(scan: Scan) -> None:
    for shape in _SHAPES:
        for found in shape.finditer(scan.text):
            with scan.claim(*found.span()):
                throw = _throw(found["terms"], number(found["total"]))
                scan.add("rpbot", throw, roller=found["name"])
    for found in _POOL.finditer(scan.text):
        with scan.claim(*found.span()):
            faces = faces_of(found["faces"])
            pool = Dice((Term(len(faces), None),), summed=False, pool=True)
            scan.add("rpbot", throw_of(pool, [faces], None), roller=found["name"])


def _throw(printed: str | None, total: int) -> PrintedDice:
    if not printed:
        return throw_of(Dice(), [], total)
    terms = [term.partition("=")[0] for term in printed.split(", ")]
    modifier = sum(number(term) for term in terms if term.startswith("-"))
    groups = [faces_of(term) for term in terms if not term.startswith("-")]
    dice = Dice(tuple(Term(len(faces), None) for faces in groups), modifier)
    throw = throw_of(dice, groups, total)
    if len(terms) == 1:
        return throw
    # A term may have been subtracted, and a lone number may be a bonus as well as a die.
    return evolve(throw, summed=sum(throw.faces) + modifier == total, plain=False)
