"""Numbers in a post that no grammar reads as a roll. Only the rules can tell that they are dice."""

import functools
import re
from collections.abc import Iterable, Sequence

from journal.forum.posts import PostedRoll

LOOSE = "loose"
"""The grammar of such numbers, and of the dice that a GM gives."""

# Not a figure with its unit or its ending: `7 3 9 2 siker`, `8, 4, 7-es`.
_FACE = r"[0-9]{1,3}(?![\w%°]|\s(?:siker|succ))"
_BETWEEN = r"(?:\s*[,;+|·–-]\s*|\s+(?:(?:and|et|és|meg)\s+)?)"
_RUN = re.compile(
    rf"(?<![\w#])(?<![0-9][.,])(?<!\w/)"
    rf"(?:(?P<faces>{_FACE}(?:(?:{_BETWEEN}{_FACE})+|(?:/{_FACE}){{2,}}|(?: / {_FACE})+))"
    rf"|(?<![\w-]-)(?P<lone>{_FACE})(?!/[0-9]|[.,][0-9]))"
    rf"(?:[\s)\]]*(?:=|->|→)\s*(?P<total>{_FACE})(?!\s*[,;+-]?\s*[0-9]+\s*[,;+-]|\s*;\s*[0-9]|\s+[0-9]))?"
)
_NO_DICE = re.compile(
    r"\b[0-9]{0,3}[dk][0-9]{1,3}\b(?:\s*[+-]\s*[0-9]+\b(?=\s*[:=]))?"
    r"|https?://\S+|\b[0-9]{1,2}:[0-9]{2}\b|\b[0-9]{4}[-./] ?[0-9]{1,2}[-./] ?[0-9]{1,2}\b"
    r"|\b[0-9]{1,2}/[0-9]{1,2}/[0-9]{4}\b",
    re.IGNORECASE,
)
_LONGEST_LINE = 5000
_LARGEST_FACE = 20


def numbers_in(text: str) -> list[int]:
    return [int(each) for each in re.findall("[0-9]{1,6}", text)]


def _ends_in_its_sum(text: str, numbers: tuple[int, ...]) -> bool:
    """`5, 3, 9 - 17`. In `5, 3, 8` the last is a face."""
    marks = [each.strip() for each in re.split("[0-9]+", text)[1:-1]]
    is_set_off = marks[-1] in ("-", "–") and marks[0] != marks[-1]
    return numbers[-1] == sum(numbers[:-1]) and (is_set_off or numbers[-1] > _LARGEST_FACE)


@functools.lru_cache(maxsize=4096)
def runs_in(text: str, line: int) -> Sequence[tuple[PostedRoll, int, int]]:
    """Each run of numbers as a roll, with where it starts and ends. A lone one may be a total."""
    runs = []
    plain = _NO_DICE.sub(lambda found: "x" * len(found[0]), text[:_LONGEST_LINE])
    for found in _RUN.finditer(plain):
        if found["lone"]:
            roll = PostedRoll(line=line, grammar=LOOSE, total=int(found["total"] or found["lone"]))
        else:
            faces = tuple(numbers_in(found["faces"]))
            total = int(found["total"]) if found["total"] else None
            # What is less than a face is a count of successes, and no sum.
            total = total if total and total >= max(faces) else None
            if total is None and _ends_in_its_sum(found["faces"], faces):
                faces, total = faces[:-1], faces[-1]
            roll = PostedRoll(line=line, grammar=LOOSE, faces=faces, total=total)
        runs.append((roll, found.start(), found.end()))
    return tuple(runs)


def is_part_of(run: PostedRoll, roll: PostedRoll) -> bool:
    """Whether a roll that has been read accounts for the run."""
    if not run.faces:
        return run.total in (roll.total, roll.count, roll.sides, abs(roll.modifier), *roll.faces)
    own = sorted((*roll.faces, *roll.dropped))
    if own and roll.modifier and run.faces == (*roll.faces, abs(roll.modifier)):
        return True
    # One number more may be its total. Beyond that, the grammar has read only a piece.
    return 0 <= len(run.faces) - len(own) <= bool(own[1:]) and any(
        sorted(run.faces[start : start + len(own)]) == own for start in range(len(run.faces))
    )


def loose_rolls(lines: Sequence[str], read: Iterable[PostedRoll]) -> list[PostedRoll]:
    """The runs that are no part of a roll that has been read."""
    rolls = list(read)
    return [
        run
        for line, text in enumerate(lines)
        for run, _, _ in runs_in(text, line)
        if not any(is_part_of(run, roll) for roll in rolls if roll.native or roll.line == line)
    ]
