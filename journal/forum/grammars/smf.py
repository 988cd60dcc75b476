"""SMF's mods: `Rolled 2d12+5 : 6, 11 + 5, total 22`, and `Rolling 2d6:` over `(1+5): Total = 6`."""

from journal.forum.grammars.dice import pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import FACES, TOTAL, worked

_MODIFIER = r"(?P<modifier>(?>(?:[ ]?[-+][ ]?\d++)*))"
_SHAPES = {
    "Rolled ": pattern(rf"[ ]?:[ ](?P<faces>{FACES}){_MODIFIER},[ ]total[ ]{TOTAL}"),
    "Rolling ": pattern(
        rf":\s\((?P<faces>\d++(?>(?:\+\d++)*))\){_MODIFIER}:[ ]Total[ ]=[ ]{TOTAL}"
    ),
}


def read(scan: Scan) -> None:
    for verb, shape in _SHAPES.items():
        for dice, tail in scan.after_dice(shape):
            if scan.before(dice.start(), len(verb)) == verb:
                with scan.claim(dice.start() - len(verb), tail.end()):
                    working = f"({tail['faces'].replace('+', ',')}){tail['modifier']}"
                    scan.add("smf", worked(scan.dice(dice[0]), working, tail["total"]))
