"""Avrae: `Damage: 2d8 (3, 8) + 1d6 (2) [fire] = 13`, in a message or an embed."""

import re

from attrs import evolve

from journal.forum.grammars.dice import DIE, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import FACES, TOTAL, interleaved

_NOTE = r"[ ]?\[[^\[\]\n]{0,100}+\]"
_ATOM = rf"""[(~-]{{0,8}}+(?:{DIE}[ ]\({FACES}\)|\d++(?>(?:\.\d++)?)(?![dk]))
    (?>(?:{_NOTE}|,?\)(?:[kp][hl]?\d++)?|~~){{0,12}})"""
_OPERATOR = r"(?://|[-+*/%]|[<>]=?|[=!]=)"
_SUM = pattern(rf"""(?<!\w)(?P<sum>{_ATOM}(?>(?:(?:[ ]?{_OPERATOR}[ ]?\+?|,[ ]){_ATOM})*))
    (?:(?:[ ]=[ ]|\sTotal:[ ]){TOTAL})?""")
_TERM = pattern(rf"(?<!\d)(?P<die>{DIE})[ ]\((?P<faces>{FACES})\)")
_NOTES = pattern(_NOTE)
_TITLE = pattern(r"""^([^\n:]{1,100}?)[ ](?:
    (?:makes[ ]an?|attacks[ ]with|casts|uses|attempts[ ]to)[ ][^\n]{1,200}!$
    |was[ ]added[ ]to[ ]combat)""")
_SAVE = pattern(r"\n(?P<target>[^\n:!]{1,100})\n[a-z]{3}[ ]Save:[ ]\Z")


def read(scan: Scan) -> None:
    roller = scan.mentioned()
    titles = list(_TITLE.finditer(scan.text))[::-1]
    actor = None
    for found in _SUM.finditer(scan.text):
        if not found["total"] or not _TERM.search(found["sum"]):
            continue
        if found[0][0] == "(" and scan.before(found.start(), 2).strip()[-1:].isdigit():
            continue  # typed by hand: "1d20+5 (14) + ..."
        while titles and titles[-1].start() <= found.start():
            actor = titles.pop()[1]
        with scan.claim(*found.span()):
            throw = interleaved(_NOTES.sub("", found["sum"]), _TERM, found["total"])
            if "d%" in found["sum"]:  # the tens die, from 0 to 90
                throw = evolve(throw, sides=None, mixed=())
            scan.add("avrae", throw, roller=roller, character=_character(found, actor))


def _character(found: re.Match[str], actor: str | None) -> str | None:
    """A saving throw is the target's, whose name heads its part of the embed."""
    before = found.string[max(found.start() - 120, 0) : found.start()]
    if not before.endswith(" Save: "):
        return actor
    save = _SAVE.search(before)
    return save["target"] if save else None
