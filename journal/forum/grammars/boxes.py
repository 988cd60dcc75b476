"""A drawn box of dice, as the readers write it out: `Bori threw 2d10 ▸ (8, 7) = 15 Swimming`."""

from journal.forum.grammars.dice import EXPRESSION, Unreadable, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import TOTAL, WORKING, worked

_LINE = pattern(r"""^(?:(?P<name>[^\n]{1,100}?)[ ])?threw[ ](?P<dice>[^\n▸]{1,200}+)▸[ ]
    (?P<rest>[^\n]*+)""")
_DICE = pattern(rf"{EXPRESSION}(?=[ ])")
_RESULT = pattern(rf"(?P<working>{WORKING})[ ]?=[ ]{TOTAL}")


def read(scan: Scan) -> None:
    for line in _LINE.finditer(scan.text):
        with scan.claim(*line.span()):
            dice, result = _DICE.match(line["dice"]), _RESULT.match(line["rest"])
            if not dice or not result:
                raise Unreadable
            throw = worked(scan.dice(dice[0]), result["working"], result["total"])
            scan.add("dice-box", throw, roller=line["name"])
