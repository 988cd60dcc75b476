"""Discourse's rollers: discobot, `🎲 3, 6`, and Dorthu's plugin, `2d6: 3 + 5 = 8` set as code."""

import re

from journal.forum.grammars.dice import Dice, Term, number, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import TOTAL, faces_of, throw_of

_DISCOBOT = pattern(r"^(?:>[ ]?)?🎲[ ]?(?P<faces>\d++(?>(?:,[ ]?\d++)*))$")
_REQUEST = pattern(r"(?<!\w)(\d{1,9})d(\d{1,9})(?!\d)")
_MOST_DICE, _MOST_SIDES = 20, 120
_DORTHU = pattern(rf":[ ](?P<faces>\d++(?>(?:[ ]\+[ ]\d++)*))(?:[ ]=[ ]{TOTAL})?")


def read(scan: Scan) -> None:
    _read_discobot(scan)
    _read_dorthu(scan)


def _read_discobot(scan: Scan) -> None:
    asked = _REQUEST.search(scan.post.request or "")
    for found in _DISCOBOT.finditer(scan.text):
        with scan.claim(*found.span()):
            faces = faces_of(found["faces"])
            term = Term(len(faces), None)
            if asked:  # it rolls fewer or smaller dice when asked for too much
                term = Term(min(int(asked[1]), _MOST_DICE), min(int(asked[2]), _MOST_SIDES))
            scan.add("discobot", throw_of(Dice((term,)), [faces], None))


def _read_dorthu(scan: Scan) -> None:
    """Outside code and its own posts, the same words are a roll typed by hand."""
    code = {
        " ".join(span.split())
        for passage in scan.post.passages
        for span in re.findall(r"`([^`]*+)`", passage.text)
    }
    for dice, tail in scan.after_dice(_DORTHU):
        whole_line = scan.text[tail.end() : tail.end() + 1] in ("", "\n")
        own = whole_line and (scan.post.bot or scan.passage(dice.start()).markup)
        if dice[0].isalnum() and (own or dice[0] + tail[0] in code):
            with scan.claim(dice.start(), tail.end()):
                rolled, faces = scan.dice(dice[0]), faces_of(tail["faces"])
                total = number(tail["total"]) if tail["total"] else None
                scan.add("dorthu", throw_of(rolled, [faces], total))
