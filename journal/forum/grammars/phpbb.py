"""Two extensions: Studio Dice, `2d6+1: [3, 5] +1 = 9`, and fancydice, `2d6 => 3, 5 => 8`."""

from journal.forum.grammars.dice import Unreadable, number, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import TOTAL, WORKING, faces_of, throw_of, worked

_STUDIO = pattern(rf"[ ]?:\s?(?=\[)(?P<working>{WORKING})\s?=[ ]?{TOTAL}")
_FANCY = pattern(rf"""[ ]=>[ ](?P<faces>\d[-+\d, ]*+)=>[ ]{TOTAL}
    (?:(?P<invalid>[ ]?invalid)|(?![ ]?[^\W\d]))""")


def read(scan: Scan) -> None:
    _read_studio(scan)
    _read_fancydice(scan)


def _read_studio(scan: Scan) -> None:
    summary = None
    for dice, tail in scan.after_dice(_STUDIO):
        with scan.claim(dice.start(), tail.end()):
            throw = worked(scan.dice(dice[0]), tail["working"], tail["total"])
            # A roll is printed tight, then again with its faces spaced out.
            spaced = tail["working"][1].isspace()
            if not (spaced and summary == (throw, dice.start() - 1)):
                scan.add("studio-dice", throw)
            summary = None if spaced else (throw, tail.end())


def _read_fancydice(scan: Scan) -> None:
    for dice, tail in scan.after_dice(_FANCY):
        with scan.claim(dice.start(), tail.end()):
            if tail["invalid"]:  # its checksum failed, so these are not the dice that it rolled
                raise Unreadable
            rolled, faces = scan.dice(dice[0]), faces_of(tail["faces"])
            if rolled.modifier or not rolled.summed:  # it lists the numbers among the faces
                faces = faces[: rolled.count]
            scan.add("fancydice", throw_of(rolled, [faces], number(tail["total"])))
