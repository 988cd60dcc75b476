"""Dicelette: `2d6+3 ⟶ [3, 4]+3 = [10] ⩾ 8`."""

from journal.forum.grammars.dice import pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import TOTAL, WORKING, worked

_TAIL = pattern(rf"[ ]?⟶[ ]?(?P<working>{WORKING})[ ]?=[ ]?\[?{TOTAL}\]?")


def read(scan: Scan) -> None:
    roller = scan.mentioned()
    for dice, tail in scan.after_dice(_TAIL):
        with scan.claim(dice.start(), tail.end()):
            throw = worked(scan.dice(dice[0]), tail["working"], tail["total"])
            scan.add("dicelette", throw, roller=roller)
