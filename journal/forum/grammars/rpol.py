"""RPoL: `18:33, Today: Ede rolled 17,6 using 2d10+1,1d6 with rolls of 9,7,6. – [roll=1.2.3]`."""

import hashlib
import re
from itertools import islice, zip_longest

from attrs import evolve

from journal.forum.grammars.dice import EXPRESSION, Unreadable, dice_of, number, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import PrintedDice, faces_of, throw_of

_ROLL = pattern(rf"""[ ]rolled[ ](?P<totals>-?\d++(?>(?:,[ ]?-?\d++)*))(?P<pool>[ ]success(?:es)?)?
    [ ]using[ ](?P<dice>{EXPRESSION}(?>(?:,[ ]?{EXPRESSION})*))
    (?P<options>(?:,|[ ]with[ ](?!rolls))(?>(?:(?![ ]with[ ]rolls|[ ]rolled[ ])[^.\n]){{0,200}}))?
    (?:[ ]with[ ]rolls[ ]of[ ](?P<faces>[\d, +()]*+))?""")
_MARKS = r"(?:(?P<secret>Secret[ ]Roll:[ ])|(?P<fudged>\(Fudged[^()]{0,20}\)[ ])){0,2}"
_WHEN = pattern(r"(?P<hour>\d?\d):(?P<minute>\d\d),[ ](?P<day>[^:\n]{5,20})")
_STAMPED = pattern(rf"{_WHEN.pattern}:[ ]{_MARKS}(?P<name>(?>(?:(?!:[ ]).)+))\Z")
_FROM_THE_LOG = pattern(rf"{_MARKS}(?P<name>.+)")
# With no time and no id, the line must start with a name, or it is a sentence of the player's.
_BARE = pattern(rf"""(?:\A|(?<=:[ ])){_MARKS}(?!(?:I|you|s?he|we|they)\b)
    (?P<name>(?:(?-i:[^\W\da-z])[\w'’-]{{0,30}}+[ ]?){{1,4}})\Z""")
_REASON = pattern(r"(?P<words>[^\n]*?)(?:\[roll=(?P<id>[\d.]{1,60})\]|$)")


def read(scan: Scan) -> None:
    rolls = list(_ROLL.finditer(scan.text))
    for found, following in zip_longest(rolls, rolls[1:]):
        stop = following.start() if following else len(scan.text)
        reason = _REASON.match(scan.text, found.end(), stop)
        assert reason  # it ends with the line, if not sooner
        before = scan.before(found.start(), 300)
        head = _STAMPED.search(before) or (None if scan.post.bot else _BARE.search(before))
        if not head and (scan.post.bot or reason["id"]):
            head = _FROM_THE_LOG.match(before)
        if not head:
            continue
        with scan.claim(found.start() - len(head[0]), reason.end()):
            throws = _throws(found)
            for place, throw in enumerate(throws, 1):
                # One id covers all the expressions of a line.
                ref = reason["id"] or ""
                ref += f"#{place}" if ref and len(throws) > 1 else ""
                if scan.post.bot or not ref:
                    ref += _likeness(scan, head, found["dice"], place, reason["words"])
                scan.add(
                    "rpol",
                    evolve(throw, plain=False) if head["fudged"] else throw,
                    roller=head["name"],
                    character=head["name"],
                    ref=ref or None,
                    private=bool(head["secret"]),
                )


def _likeness(scan: Scan, head: re.Match[str], dice: str, place: int, reason: str) -> str:
    """`@DIGEST@DAY`, by which a line that was copied without its id is found in the log.

    The digest is of the minute, the roller, the dice and the reason, and not of the result.
    The day is that of the month, and is empty for "Today".
    """
    logged = scan.post.time if scan.post.bot else None
    when = head if head.re is _STAMPED else _WHEN.match(logged.raw) if logged else None
    if not when:
        return ""
    day = logged.moment.day if logged and logged.moment else re.sub(r"[^0-9]", "", when["day"])[:2]
    # The player's own words may follow in the same line.
    words = re.findall(r"\w+", re.split(r"[.!?]", reason.lstrip(". "), maxsplit=1)[0])
    parts = [int(when["hour"]), when["minute"], head["name"], dice.replace(" ", ""), place, words]
    digest = hashlib.sha256(ascii(parts).lower().encode()).hexdigest()[:8]
    return f"@{digest}@{str(day).lstrip('0')}"


def _throws(found: re.Match[str]) -> list[PrintedDice]:
    totals = [number(total.strip()) for total in found["totals"].split(",")]
    rolled = [dice_of(expression) for expression in found["dice"].split(",")]
    faces = faces_of(found["faces"] or "")
    if len(totals) != len(rolled):
        raise Unreadable
    if found["pool"]:
        rolled = [evolve(dice, summed=False, pool=True) for dice in rolled]
    if re.search(r"reroll|drop|keep|explod|open", found["options"] or "", re.I):
        rolled = [dice.with_altered_faces() for dice in rolled]
    elif found["options"]:
        rolled = [evolve(dice, summed=False) for dice in rolled]
    if len(rolled) == 1:
        return [throw_of(rolled[0], [faces], totals[0])]
    if faces and len(faces) != sum(dice.count for dice in rolled):
        raise Unreadable
    rest = iter(faces)
    return [
        throw_of(dice, [list(islice(rest, dice.count))], total)
        for dice, total in zip(rolled, totals, strict=True)
    ]
