"""Rollem, which prints the total first: `14 ⟵ [6, 3, 3] 3d6 + 2`."""

from attrs import evolve

from journal.forum.grammars.dice import DIE, Unreadable, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import FACES, PrintedDice, interleaved

_VALUE = r"-?\d++(?>(?:\.\d++)?)"
_LINE = pattern(rf"""(?<![\d.])(?P<total>{_VALUE})
    (?:(?P<compared>[ ][<>=]=?[ ])(?P<against>{_VALUE}))?[ ]?⟵[ ]?(?P<sum>[^\n]*+)""")
_TERM = pattern(rf"\[(?P<faces>{FACES})\][ ]?(?P<die>{DIE})")
_DIE = pattern(rf"(?<!\w){DIE}")
_CRITICAL_RANGE = pattern(r"(?<=[\d!])c\d++")
_RAISED_FACES = pattern(r"\[[-\d., ]++\][ ]{0,2}⟵")


def read(scan: Scan) -> None:
    for found in _LINE.finditer(scan.text):
        if not _DIE.search(found["sum"]):  # it also does plain arithmetic
            continue
        # A comparison has a value for each side, and either may have dice.
        sides = found["sum"].split(found["compared"] or "\n", 1)
        with scan.claim(*found.span()):
            for side, total in zip(sides, (found["total"], found["against"]), strict=False):
                if _DIE.search(side):
                    scan.add("rollem", _throw(side, total))


def _throw(printed: str, total: str) -> PrintedDice:
    """`++` and `--` change each die, and print the new values before the faces."""
    printed, raised = _RAISED_FACES.subn("", _CRITICAL_RANGE.sub("", printed))
    if "⟵" in printed:
        raise Unreadable
    throw = interleaved(printed, _TERM, total)
    if raised:
        throw = evolve(throw, modifier=0, summed=False)
    return evolve(throw, total=None) if ">>" in printed or "<<" in printed else throw
