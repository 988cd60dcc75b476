"""Findings, one by one or grouped by their cause."""

from collections.abc import Iterable, Sequence
from typing import Any

from journal.audit.findings import by_cause
from journal.errors import Advice
from journal.reports.formats.document import Document, Hint, Line, quoted
from journal.reports.wording.voice import Voice, with_details
from journal.reports.wording.words import _, _n, finding_name, listing, term
from rules.findings import Finding

_SHOWN = 3
_NUMBERS = 12


def line(voice: Voice, finding: Finding, *, numbered: bool = True) -> Line:
    post = _("post {post}", post=finding.post) if finding.post else ""
    place = listing([f"#{finding.seq}" if finding.seq else "", post])
    kind = finding_name(finding.code)
    placed = _("{place} {finding}", place=place, finding=kind) if numbered else kind
    label = with_details(placed, finding.accepted and _("accepted"))
    text = _("{label}: {text}", label=label, text=voice.finding(finding))
    url = finding.values.get("url")
    return Line(text, "dim" if finding.accepted else "warn", indent=True, url=url)


def grouped(voice: Voice, findings: Iterable[Finding], *, in_full: bool = False) -> Document:
    """Each group of open findings comes with the command that settles it."""
    document: Document = []
    for group in by_cause(each for each in findings if not each.accepted).values():
        if len(group) > 1:
            document.append(Line(title(group), "strong"))
        spelt_out = group if in_full or len(group) <= _SHOWN + 1 else group[:_SHOWN]
        document += [line(voice, each) for each in spelt_out]
        if rest := group[len(spelt_out) :]:
            numbers = listing(f"#{each.seq}" if each.seq else each.post for each in rest[:_NUMBERS])
            more = _("and {count} more: {numbers}", count=len(rest), numbers=numbers)
            document.append(Line(more + "…" * (len(rest) > _NUMBERS), "dim", indent=True))
        advice = Advice(
            "To let it stand as played:", "accept", **choice(group, bool(group[_NUMBERS:]))
        )
        document.append(Hint(_(advice.template), settling(group), advice))
    return document


def choice(group: Sequence[Finding], everywhere: bool) -> dict[str, Any]:
    """What `accept` needs for these findings: `everywhere` where they are all of their cause."""
    first = group[0]
    chosen = dict.fromkeys(("like", "seqs", "post")) | {"code": first.code}
    if first.seq is None:
        return chosen | {"post": None if everywhere else first.values["key"]}
    return chosen | (
        {"like": first.seq} if everywhere else {"seqs": [each.seq for each in group if each.seq]}
    )


def settling(group: Sequence[Finding]) -> str:
    first = group[0]
    if first.seq is None:
        post = "" if group[1:] else f" --post {quoted(first.values['key'])}"
        choice = f"--code {first.code}{post}"
    elif len(group) == 1:
        choice = f"{first.seq} --code {first.code}"
    else:
        choice = f"--code {first.code} --like {first.seq}"
    return f'kronika accept {choice} --reason "..."'


def title(group: Sequence[Finding]) -> str:
    code, values = group[0].code, group[0].values
    if code != "wrong-pool" or values.get("thrown") is None:
        return _("{label}: {text}", label=term("finding", code), text=len(group))
    excess = values["thrown"] - values["due"]
    item = values["item"] and term("gear", values["item"])
    rolls = listing([term("roll", values["roll"]), item or ""])
    if values["roll"].startswith("roll"):
        rolls = term("rolls", values["item"] or "")
    if excess < 0:
        return _n(
            "{number} rolls ({rolls}) were one die short",
            "{number} rolls ({rolls}) were {count} dice short",
            -excess,
            number=len(group),
            rolls=rolls,
        )
    return _n(
        "{number} rolls ({rolls}) had one die too many",
        "{number} rolls ({rolls}) had {count} dice too many",
        excess,
        number=len(group),
        rolls=rolls,
    )
