"""Dice that a site draws as pictures, each box turned into the line that `grammars.boxes` reads."""

import html
import re

from journal.forum.posts import Passage
from journal.forum.readers.documents import Node, attribute, outermost, text_of
from journal.forum.readers.source import tidy

_TOOLTIP = re.compile(r"Rolling (.{1,200}) = (.+)")
_TAG = re.compile(r"<[^<>]*>")
_DROPPED = re.compile(r'<span class="[^"<>]*\bdropped\b[^"<>]*">(\d+)</span>')
# Roll20's labels, and its marks for the faces that it colours.
_DECORATION = re.compile(r"\[[^\[\]]*\]|c[sf][<>=]?\d+")


def xenforo(body: Node) -> dict[int, Passage]:
    """The dice add-on of Sufficient Velocity. A picture is one die, with its face as its title."""
    found = {}
    for box in outermost(body, "fieldset.dice_container"):
        said = [text_of(each) for each in box.css("legend > b")]
        faces = [text_of(each) for each in box.css("svg > title")]
        if len(said) >= 3 and faces:
            name, sides, *reason, total = said
            line = _line(f"{len(faces)}d{sides}", f"({', '.join(faces)})", total)
            found[box.mem_id] = Passage(" ".join([name, line, *reason]), markup=True)
    return found


def roll20(body: Node) -> dict[int, Passage]:
    found = {}
    for roll in outermost(body, ".inlinerollresult"):
        tooltip = _DROPPED.sub(r"~~\1~~", attribute(roll, "original-title", "title"))
        shown = _TOOLTIP.match(tidy(html.unescape(_TAG.sub("", tooltip))))
        if shown and re.search(r"d\d", shown[1], re.IGNORECASE):
            found[roll.mem_id] = _roll20(shown[1], shown[2], text_of(roll))
    formula, working = body.css_first(".formula"), body.css_first(".formattedformula")
    if formula is not None and working is not None:
        for die in working.css(".diceroll.dropped .didroll"):
            die.replace_with(f"~~{text_of(die)}~~")
        dice, total = text_of(formula).removeprefix("rolling "), text_of(body.css_first(".rolled"))
        found[body.mem_id] = _roll20(dice, text_of(working), total)
    return found


def _roll20(dice: str, working: str, total: str) -> Passage:
    dice, working = (tidy(_DECORATION.sub("", each)) for each in (dice, working))
    working = re.sub(r"\([^()]*\)", lambda group: group[0].replace("+", ", "), working)
    return Passage(_line(dice, tidy(working.replace(" ,", ",")), total), markup=True)


def _line(dice: str, working: str, total: str) -> str:
    return f"threw {dice} ▸ {working} = {total}"
