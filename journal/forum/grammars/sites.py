"""The rollers of play-by-post sites whose whole format is one pattern."""

from journal.forum.grammars.dice import Dice, Term, number, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import FACES, TOTAL, WORKING, faces_of, throw_of, worked

_WORKED = rf"(?P<working>{WORKING})[ ]?=[ ]?{TOTAL}"
# The grammar, what stands right before the dice, and what follows them.
_SHAPES = (
    ("gamers-plane", "(", pattern(rf"\)\s?(?=\(){_WORKED}")),
    ("tangled-web", "(", pattern(rf"\)[ ]?(?=\[){_WORKED}")),
    ("tangled-web", "(", pattern(rf"\)[ ]?\[{TOTAL}\](?![ ]?[-+=][ ]?\d)")),
    ("en-world", "", pattern(rf"[ ]=[ ](?=\[){_WORKED}")),
    ("orokos", ": ", pattern(rf"[ ]{TOTAL}$")),
)
_MYTH_WEAVERS = pattern(rf"\sd\d++[ ]Results:[ ](?P<faces>{FACES})(?:[ ]\(Total[ ]=[ ]{TOTAL}\))?")
_XENFORO = pattern(rf"""^(?P<name>[^\n]{{1,100}}?)[ ]threw[ ](?P<count>\d++)[ ]
    (?P<sides>\d++)-faced[ ]dic?e\.[^\n]{{0,300}}?\sTotal:[ ]{TOTAL}""")


def read(scan: Scan) -> None:
    for grammar, opening, shape in _SHAPES:
        for dice, tail in scan.after_dice(shape):
            if scan.before(dice.start(), len(opening)) == opening:
                with scan.claim(dice.start(), tail.end()):
                    working = tail.groupdict().get("working", "")
                    scan.add(grammar, worked(scan.dice(dice[0]), working, tail["total"]))
    for dice, tail in scan.after_dice(_MYTH_WEAVERS):
        with scan.claim(dice.start(), tail.end()):
            total = number(tail["total"]) if tail["total"] else None
            scan.add("myth-weavers", throw_of(scan.dice(dice[0]), [faces_of(tail["faces"])], total))
    for found in _XENFORO.finditer(scan.text):
        with scan.claim(*found.span()):
            thrown = Dice((Term(number(found["count"]), number(found["sides"])),))
            scan.add("xenforo", throw_of(thrown, [], number(found["total"])), roller=found["name"])
