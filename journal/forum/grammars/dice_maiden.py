"""Dice Maiden: `Bence Request: [3d6] Roll: [6, 3, 1] Result: 10`, or `= 10` since its rewrite."""

import re

from attrs import evolve

from journal.forum.grammars.dice import Dice, Term, Unreadable, dice_of, number, pattern
from journal.forum.grammars.scan import Scan
from journal.forum.grammars.throws import GROUP, PrintedDice, faces_of, throw_of

_REQUEST = pattern(r"""^(?:🎲[ ]?)?(?P<name>[^\n]{0,300}?)(?-i:Request:)[ ]
    (?P<spec>[^\n]{1,200}?)(?:[ ](?=(?-i:Rolls?:|Result:)|=[ ])(?:Rolls:$)?|$)""")
_RESULT = pattern(rf"""(?:Set[ ]\d++:[ ])?(?:Rolls?:[ ]?)?
    (?P<groups>(?>(?:(?:~~)?{GROUP}(?:~~)?[-+*/ ]{{0,3}}+)*))(?:Rerolls:[ ]\d++[ ])?
    (?:(?:Result:|=)[ ](?P<total>-?\d++)(?P<unit>[ ](?:success|damage))?)?(?P<rest>[^\n]*+)""")
_NEXT = pattern(r"\n(?=Set[ ]\d++:|Roll:[ ]\[|\[[\d, ]++\])")
_SUM_OF_SETS = pattern(r"\n(?:Results[ ])?Total:[^\n]*+")
_STRUCK = pattern(rf"~~{GROUP}~~")
_GROUP = pattern(GROUP)
_FLAGS = pattern(r"\A(?>(?:(?:s|nr|p|ul|\d++)[ ](?![-+*/]))+)")
_SPACED_OPTION = pattern(r"(?<=\w)[ ](?=[a-z]{1,3}\d*+\b)")


def read(scan: Scan) -> None:
    roller = None
    for request in _REQUEST.finditer(scan.text):
        results = _results(scan.text, request.end())
        if not results:
            continue
        roller = request["name"].strip() or roller  # only the first of several requests is named
        spec = request["spec"].strip("[] ").partition("!")[0].strip()
        scan.hide(request.start(), results[0].start())
        for result in results:
            with scan.claim(*result.span()):
                throw = _throw(_dice(spec), result)
                scan.add("dice-maiden", throw, roller=roller, private=spec.startswith("p "))
        if sum_of_sets := _SUM_OF_SETS.match(scan.text, results[-1].end()):
            scan.hide(*sum_of_sets.span())


def _results(text: str, at: int) -> list[re.Match[str]]:
    """The one on the line of the request, or those of a set, one a line."""
    first = _RESULT.match(text, at)
    if first and first[0]:
        return [first] if first["total"] or first[0].startswith("Roll: [") else []
    results = []
    while _NEXT.match(text, at) and "Request:" not in text[at : at + 320].split("\n")[1]:
        result = _RESULT.match(text, at + 1)
        assert result  # all of its parts are optional
        results.append(result)
        at = result.end()
    return results


def _dice(spec: str) -> Dice:
    dice = dice_of(_SPACED_OPTION.sub("", _FLAGS.sub("", spec)))
    # Any other word is the short name of some game's rule.
    known = dice.terms and (dice.summed or dice.pool or re.search(r"[-*/]", spec))
    return dice if known else dice.with_altered_faces()


def _throw(dice: Dice, result: re.Match[str]) -> PrintedDice:
    if result["rest"].startswith("["):
        raise Unreadable
    # Dropped dice are printed twice, in their group and struck after it. The request tells which.
    groups = [faces_of(group) for group in _GROUP.findall(_STRUCK.sub("", result["groups"]))]
    if any(term.keep is not None for term in dice.terms):
        groups = groups[: len(dice.terms)]
    if not dice.terms:
        dice = evolve(dice, terms=tuple(Term(len(g), None, altered=True) for g in groups))
    if result["unit"]:
        dice = evolve(dice, summed=False, pool="success" in result["unit"])
    return throw_of(dice, groups, number(result["total"]) if result["total"] else None)
