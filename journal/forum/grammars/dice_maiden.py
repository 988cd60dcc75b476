"""Dice Maiden: `Bence Request: [3d6] Roll: [6, 3, 1] Result: 10`, or `= 10` since its rewrite."""

import re
from collections import Counter

from attrs import evolve

from journal.forum.grammars.dice import Dice, Term, Unreadable, dice_of, number, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import GROUP, Face, PrintedDice, faces_of, throw_of

_REQUEST = pattern(r"""^(?:🎲[ ]?(?P<private>Private[ ]Roll)[ ](?!Request:)
        |(?:🎲[ ]?)?(?P<name>[^\n]{0,300}?)(?-i:Request:)[ ])
    (?P<spec>[^\n]{1,200}?)(?:[ ](?=(?-i:Rolls?:|Result:)|=[ ])(?:Rolls:$)?|$)""")
_REROLLS = r"(?:Rerolls:[ ]\d++[ ])?"
_NAME_ALONE = pattern(rf"""^(?P<name>[^\n\0]{{1,100}}?)[ ](?-i:
    (?=Roll:[ ](?>(?:{GROUP}[ ]?)+){_REROLLS}Result:)|Roll[ ](?=Result:)
    |Rolls:(?=\n(?>(?:{GROUP}[ ]?)*)Result:))""")
_LAST_REQUEST = pattern(r"[ ]Request:[ ]\[(?P<spec>[^\[\]\n]{1,200}+)\]\Z")
_RESULT = pattern(rf"""(?:Set[ ]\d++:[ ])?(?:Rolls?:[ ]?)?
    (?P<groups>(?>(?:(?:~~)?{GROUP}(?:~~)?[-+*/ ]{{0,3}}+)*)){_REROLLS}
    (?:(?:Result:|=)[ ](?P<total>-?\d++)(?P<unit>[ ](?:success|damage))?)?(?P<rest>[^\n]*+)
    (?>(?:\n[*_]?(?-i:Note:)[ ][^\n]*+)*)""")
_NEXT = pattern(r"\n(?=Set[ ]\d++:|Roll:[ ]\[|\[[\d, ]++\]|Result:[ ])")
_AFTER_A_SET = pattern(r"(?:\n(?:Results[ ])?Total:[^\n]*+)?(?:\nReason:[^\n]*+)?")
_GROUP = pattern(rf"(?P<lead>~~|(?<=[\]~][ ]))?{GROUP}")
_FLAGS = pattern(r"\A(?>(?:(?:s|nr|p|ul|\d++)[ ](?![-+*/]))+)")
_SPACED_OPTION = pattern(r"(?<=\w)[ ](?=[a-z]{1,3}\d*+\b)")
_ADVANTAGE = pattern(r"\A([-+])(d\d++)")
_MOST_GROUPS = 100


def read(scan: Scan) -> None:
    roller = None
    for head in _REQUEST.finditer(scan.text):
        if results := _results(scan.text, head.end()):
            roller = (head["name"] or "").strip() or roller  # several requests share one name
            _add(scan, head, results, roller, head["spec"], bool(head["private"]))


def read_old(scan: Scan) -> None:
    """Before version 8.3 the request came last, if the server showed it at all."""
    for head in _NAME_ALONE.finditer(scan.text):
        if results := _results(scan.text, head.end()):
            request = _LAST_REQUEST.search(results[0]["rest"])
            _add(scan, head, results, head["name"], request["spec"] if request else "", False)


def _add(
    scan: Scan,
    head: re.Match[str],
    results: list[re.Match[str]],
    roller: str | None,
    spec: str,
    private: bool,
) -> None:
    spec = spec.strip("[] ").partition("!")[0].strip()
    scan.hide(head.start(), results[0].start())
    for result in results:
        with scan.claim(*result.span()):
            throw = _throw(_dice(spec), result)
            scan.add("dice-maiden", throw, roller=roller, private=private or spec.startswith("p "))
    if after := _AFTER_A_SET.match(scan.text, results[-1].end()):
        scan.hide(*after.span())


def _results(text: str, at: int) -> list[re.Match[str]]:
    """The one on the line of the request, or those of a set, one a line."""
    first = _RESULT.match(text, at)
    if first and text[at : at + 1] not in ("", "\n"):
        return [first] if first["total"] or first[0].startswith("Roll: [") else []
    results = []
    while _NEXT.match(text, at) and "Request:" not in text[at : at + 320].split("\n")[1]:
        result = _RESULT.match(text, at + 1)
        assert result  # all of its parts are optional
        results.append(result)
        at = result.end()
    return results


def _dice(spec: str) -> Dice:
    spec = _ADVANTAGE.sub(lambda m: f"2{m[2]}k{'l' * (m[1] == '-')}1", _FLAGS.sub("", spec))
    dice = dice_of(_SPACED_OPTION.sub("", spec))
    # Any other word is the short name of some game's rule.
    known = dice.terms and (dice.summed or dice.pool or re.search(r"[-*/]", spec))
    return dice if known else dice.with_altered_faces()


def _throw(dice: Dice, result: re.Match[str]) -> PrintedDice:
    printed = [(each["lead"], faces_of(each[0])) for each in _GROUP.finditer(result["groups"])]
    if result["rest"].startswith("[") or len(printed) > _MOST_GROUPS:
        raise Unreadable
    total = number(result["total"]) if result["total"] else None
    groups = _groups(dice, printed, total)
    if not dice.terms:
        dice = evolve(dice, terms=tuple(Term(len(g), None, altered=True) for g in groups))
    if result["unit"]:
        dice = evolve(dice, summed=False, pool="success" in result["unit"])
    return throw_of(dice, groups, total)


def _groups(
    dice: Dice, printed: list[tuple[str | None, list[Face]]], total: int | None
) -> list[list[Face]]:
    """Dropped dice are printed twice: in their group, and struck after it."""
    keeps = any(term.keep is not None for term in dice.terms)
    groups: list[list[Face]] = []
    for lead, faces in printed:
        # Copied from the screen, the struck group is one that no sign joins to the others.
        rest = _sum([face for group in groups for face in group]) - _sum(faces)
        was_struck = lead == "" and (keeps or (rest > 0 and rest + dice.modifier == total))
        if groups and (lead or was_struck):
            _strike(dice, groups, faces)
        else:
            groups.append([Face(face.value) for face in faces])
    return groups


def _sum(faces: list[Face]) -> int:
    return sum(face.value for face in faces if not face.dropped)


def _strike(dice: Dice, groups: list[list[Face]], struck: list[Face]) -> None:
    left = Counter(face.value for face in struck)
    keeping = [g for term, g in zip(dice.terms, groups, strict=False) if term.keep is not None]
    # The last dice's own come first, and those of the first dice at the very end.
    for group in [*reversed(keeping), *groups]:
        if left < Counter(f.value for f in group) and not any(f.dropped for f in group):
            for at, face in reversed(list(enumerate(group))):
                group[at] = evolve(face, dropped=left[face.value] > 0)
                left[face.value] -= 1
            return
    groups[0] += [evolve(face, dropped=True) for face in struck]
