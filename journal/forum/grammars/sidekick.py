"""Sidekick: `@Ede: 4d6k3+1 a comment = (6+~~1~~+4+3)+1 = 14`."""

from attrs import evolve

from journal.forum.grammars.dice import EXPRESSION, Dice, Term, Unreadable, dice_of, number, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import TOTAL, Face, faces_of, throw_of

_LINE = pattern(rf"""^<?@!?(?P<name>[^\n:>]{{1,100}}+)>?:[ ](?P<request>[^\n]{{1,300}}?)
    [ ]=[ ](?P<working>[^\n=]{{1,6000}}+)=[ ]{TOTAL}""")
_EXPRESSION = pattern(rf"(?<!\w){EXPRESSION}")
_FACE = r"[~*_]{0,4}+\d++[~*_]{0,4}+"
_GROUP = pattern(rf"""\([ ]?(?P<faces>{_FACE}(?>(?:[+ ]{_FACE})*))
    (?P<counted>,[ ]-?\d++[ ](?:success|failure|botch)[^()\n]{{0,40}}+)?\)""")


def read(scan: Scan) -> None:
    for found in _LINE.finditer(scan.text):
        asked, printed = _EXPRESSION.search(found["request"]), _GROUP.findall(found["working"])
        if not (asked and printed):
            continue
        pool = any(counted for _, counted in printed)
        try:
            dice, shown = dice_of(asked[0]), dice_of(_GROUP.sub("d1", found["working"]))
            # In a pool it strikes the dice that missed, which were thrown all the same.
            groups = [faces_of(faces.replace("~", "") if pool else faces) for faces, _ in printed]
            total = number(found["total"])
        except Unreadable:
            scan.give_up(*found.span())
            continue
        if not _fits(dice, groups):
            continue  # typed by hand: "@GM: 1d20+5 = (14+5) = 19"
        summed = dice.summed and shown.summed and not pool
        dice = evolve(dice, modifier=shown.modifier, summed=summed, pool=pool)
        if len(groups) == 1:
            term, faces = _with_lost_marks(dice.terms[0], groups[0], total - dice.modifier)
            dice, groups = evolve(dice, terms=(term,)), [faces]
        with scan.claim(*found.span()):
            scan.add("sidekick", throw_of(dice, groups, total), roller=found["name"])


def _fits(dice: Dice, groups: list[list[Face]]) -> bool:
    return len(groups) == len(dice.terms) and all(
        term.altered or len(faces) == term.thrown
        for term, faces in zip(dice.terms, groups, strict=True)
    )


def _with_lost_marks(term: Term, faces: list[Face], points: int) -> tuple[Term, list[Face]]:
    """`2d6k1!` keeps and then explodes, so more dice may count than it keeps."""
    if term.keep is None or not term.altered or any(face.dropped for face in faces):
        return term, faces
    # An explosion stands at the end or, since 2019, right after its die.
    places = range(len(faces))
    unexploded = [at for at in places if not at or faces[at - 1].value != term.sides]
    for thrown in (places[: term.thrown], unexploded):
        dropped = sorted(thrown, key=lambda at: faces[at].value, reverse=not term.lowest)
        out = set(dropped[term.keep :])
        marked = [evolve(face, dropped=at in out) for at, face in enumerate(faces)]
        if sum(face.value for face in marked if not face.dropped) == points:
            return evolve(term, keep=None), marked
    return term, faces
