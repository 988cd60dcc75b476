"""Where a roll typed by hand may start, and where its numbers would then stand."""

import re

from attrs import frozen

from journal.forum.grammars import words
from journal.forum.grammars.dice import EXPRESSION, Dice, Term, number, pattern
from journal.forum.grammars.results import ARROW, ENDING
from journal.forum.grammars.scan import Scan

_DICE = rf"""
    (?:(?P<many>\d{{1,2}}(?=[ ]?(?:db|darab|[x×]|{words.DICE}))|1[0-2]|[1-9])
        [ ]?(?:db|darab|[x×]|{words.DICE})?[ ]?\(?(?=[dk]\d))?
    (?P<expression>{EXPRESSION})
    (?:(?:(?P<using>-?[a-z]{{0,2}}[ae]l)|-[^\W\d]{{1,6}}|[aeoö]?[st])?(?!\w)|(?P<stuck>))
    |(?P<count>\d{{1,3}}|une?|egy|(?=dé\b))[ ]?(?:db[ ])?(?:dés?|dice|(?P<using_>kockával))(?!\w)
    (?:[ ](?:à[ ]|de[ ])?(?P<sides>4|6|8|10|12|20|100)(?:[ ]faces|(?=[ ]?[:=])))?"""
_CUE = pattern(rf"""(?<!\w)(?:
    (?P<dice>{_DICE})
    |(?P<first>(?=(?>(?:\d{{1,9}}{ENDING}?(?:,[ ]?|[ ]és[ ])(?:egy[ ])?){{0,20}})
        (?:\d{{1,9}}{ENDING}|{words.IN_LETTERS})(?<=t)(?:[ ]is)?[ ]dob(?:tam|tál|ott|tunk|tak)\b)\w)
    |(?P<rolled>{words.ROLLED})|(?P<rolls>{words.ROLLS})|(?P<got>{words.GOT})
    |(?P<roll>{words.ROLL})|(?P<result>{words.RESULT})|(?P<plural>{words.DICE})
    |(?P<action>{words.ACTION})
    |(?P<also>{words.AND}(?=[ ](?:{words.ARTICLE}[ ])?\d{{1,3}}{ENDING}?[ ]{words.FOR}))
    |(?P<list>(?:^|(?<=:)|(?<=:[ ]))(?=[(\[]?\d{{1,3}}[ ,;+]{{1,3}}\d).)
)""")
_DICE_HERE = pattern(_DICE)
_ODD_SIDES = pattern(r"(?:\d*+k|d)(?!(?:[23468]|10|12|20|30|100)(?!\d)|%)")

_SEPARATOR = rf"(?:{ARROW}|[:=–—…]|(?<=[ ])-(?=[ ])|\.\.\.)"
_ASIDE = r"\((?:(?![dk]\d)[^()\n]){0,40}?[^\W\d]{2}(?>(?:(?![dk]\d)[^()\n]){0,40})\)"
_TARGET = rf"""(?:(?>(?:{words.TARGET}[ ]?:?[ ]?){{1,2}})\d{{1,3}}(?!\d)
    |\d{{1,2}}{ENDING}[ ]{words.TARGET})"""
_LINK = rf"(?:{_SEPARATOR}|{words.GIVES}|{words.ROLLED}|{words.RESULT}|{words.SUM})"
_NEXT_LINE = rf"(?P<newline>[ ]?\n{_SEPARATOR}?)?[ ]?"
_GAP = pattern(rf"""(?>(?:[ ]?(?:{_TARGET}|(?P<link>{_LINK}|for(?=[ ]\d++[ ]damage))
    |{_ASIDE}|{words.FILLER}|[)\]]|,(?!\d))){{0,10}}){_NEXT_LINE}""")
_WORD_GAP = pattern(rf"""(?>(?:[ ]?(?:{_TARGET}|(?P<link>{_SEPARATOR}|was|donne|{words.RESULT})
    |{_ASIDE}|(?:and|et|és)[ ]{words.GIVES}|{words.SUM}|is|est(?:[ ]de)?)){{0,6}}){_NEXT_LINE}""")
_LABEL = pattern(rf"""(?P<label>(?>(?:{_ASIDE}|{_TARGET}|[^\n\d:=.!?;(\0]){{1,50}}))
    (?P<link>[:=]>?){_NEXT_LINE}""")
_STARTS = pattern(rf"[(\[{{~ -]{{0,3}}(?:{words.ARTICLE}[ ])?\d")
_NOT_A_PURPOSE = pattern(rf",|(?<!\w)(?:{words.STATISTIC}|{words.ESTIMATE}|{words.TARGET}[ ]?\Z)")
_PURPOSE = pattern(rf"[ )]*+(?:{words.FOR}|{words.ACTION}|(?:\w++[ ])?{words.ROLL})")
_TEST_DIE = pattern(r"1?[dk](?:20|100)(?!\d)")


@frozen
class Cue:
    kind: str
    """The name of its group in `_CUE`."""
    match: re.Match[str]
    result: int
    """Where the numbers would start."""
    linked: bool = False
    """A colon, an equals sign or a word such as "gives" leads to them."""
    next_line: bool = False
    doubtful: bool = False
    """Words stand between that may be what the numbers are about, as in "1d8, range: 30"."""

    @property
    def instrumental(self) -> bool:
        """Hungarian "3d10-zel", "with 3d10", needs nothing more before its result."""
        return bool(self.match["using"] or self.match["using_"])

    @property
    def gap(self) -> str:
        return self.match.string[self.match.end() : self.result]

    def dice(self, scan: Scan) -> Dice:
        if self.kind != "dice":
            return Dice()
        if self.match["expression"]:
            return scan.dice((self.match["many"] or "") + self.match["expression"])
        count, sides = self.match["count"], self.match["sides"]
        return Dice((Term(number(count) if count.isdigit() else 1, int(sides) if sides else None),))


def next_cue(scan: Scan, at: int) -> Cue | None:
    while found := _CUE.search(scan.text, at):
        at = found.end()
        kind = found.lastgroup or ""
        if kind in ("first", "list"):
            return Cue(kind, found, found.start())
        odd = scan.settings.k == "die" and _ODD_SIDES.match(found["expression"] or "")
        if odd or found["stuck"] is not None:
            continue  # a camera, a video game or a serial number
        cue = _with_gap(kind, found)
        if kind == "dice" or not _DICE_HERE.match(scan.text, cue.result):
            return cue
    return None


def _with_gap(kind: str, found: re.Match[str]) -> Cue:
    text = found.string
    gap = (_GAP if kind == "dice" else _WORD_GAP).match(text, found.end())
    assert gap  # it may be empty
    cue = Cue(kind, found, gap.end(), bool(gap["link"]), bool(gap["newline"]))
    if cue.linked or _STARTS.match(text, gap.end()) or kind not in ("dice", "rolled", "roll"):
        return cue
    label = _LABEL.match(text, found.end())
    if not label:
        return cue
    purpose = (
        kind == "roll"
        or _PURPOSE.match(label["label"])
        or _TEST_DIE.match(found["expression"] or "")
    )
    doubtful = not purpose or bool(_NOT_A_PURPOSE.search(label["label"]))
    return Cue(kind, found, label.end(), True, bool(label["newline"]), doubtful)
