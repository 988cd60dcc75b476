"""Paizo's boards: `Stealth: 1d20 + 6 ⇒ (13) + 6 = 19`, and `1d20 ⇒ 9` for a lone die."""

import re

from journal.forum.grammars.dice import EXPRESSION, number, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import WORKING, throw_of, worked

_DICE = pattern(rf"(?<!\w){EXPRESSION}")
_ROLL = pattern(rf"""(?P<dice>{EXPRESSION})[ ]⇒[ ]
    (?:(?P<working>{WORKING})[ ]=[ ])?(?P<total>-?\d++)""")
_MORE_NUMBERS = pattern(r"(?:[ ]?[-+,;/][ ]?|[ .])\d++(?![dk]\d)")


def read(scan: Scan) -> None:
    at = 0
    while dice := _DICE.search(scan.text, at):
        at = dice.end()
        found = _ROLL.match(scan.text, dice.start())
        while found and (found["working"] or not _MORE_NUMBERS.match(scan.text, found.end())):
            fused = _fused(found)
            at = fused.start() if fused else found.end()
            with scan.claim(found.start(), at):
                rolled, total = scan.dice(found["dice"]), scan.text[found.start("total") : at]
                if found["working"]:
                    scan.add("paizo", worked(rolled, found["working"], total))
                else:
                    scan.add("paizo", throw_of(rolled, [], number(total)))
            found = fused


def _fused(found: re.Match[str]) -> re.Match[str] | None:
    """Copied as text, `= 25` and `1d10` run together. The next faces tell where to cut."""
    following = _ROLL.match(found.string, found.end())
    if not following:
        return None
    count = str((following["working"] or "").partition(")")[0].count(",") + 1)
    if found["total"].endswith(count) and found["total"].lstrip("-") != count:
        return _ROLL.match(found.string, found.end() - len(count))
    return following
