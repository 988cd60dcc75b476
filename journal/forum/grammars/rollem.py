"""Rollem, which prints the total first: `14 ⟵ [6, 3, 3] 3d6 + 2`."""

from attrs import evolve

from journal.forum.grammars.dice import DIE, Unreadable, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import FACES, interleaved

_LINE = pattern(r"(?<![\d.])(?P<total>-?\d++(?>(?:\.\d++)?))[ ]?⟵[ ]?(?P<sum>[^\n]*+)")
_TERM = pattern(rf"\[(?P<faces>{FACES})\][ ]?(?P<die>{DIE})")
_DIE = pattern(rf"(?<!\w){DIE}")


def read(scan: Scan) -> None:
    for found in _LINE.finditer(scan.text):
        if not _DIE.search(found["sum"]):  # it also does plain arithmetic
            continue
        with scan.claim(*found.span()):
            if "⟵" in found["sum"]:
                raise Unreadable
            throw = interleaved(found["sum"], _TERM, found["total"])
            counts = ">>" in found["sum"] or "<<" in found["sum"]
            scan.add("rollem", evolve(throw, total=None) if counts else throw)
