"""Why nothing was recorded, and the way out."""

from journal.campaign.refusals import NeedsConsent, Objection, Peril
from journal.errors import Advice, Refusal
from journal.reports import characters, findings
from journal.reports.advice import command_of
from journal.reports.formats.document import Document, Hint, Line, quoted
from journal.reports.wording.voice import Voice
from journal.reports.wording.words import _, listing
from rules.phrases import N_

_LOSSES = {
    "campaign": N_("{file} is the export of another campaign, which would be lost."),
    "events": N_("{file} holds events that this journal lacks, which would be lost."),
    "unknown": N_("{file} is no export, or a damaged one. What it holds would be lost."),
}


def message(refusal: Refusal, *, advised: bool = True) -> str:
    """A page has no use for commands, and shows the advice as `buttons`."""
    values = {
        key: message(value, advised=advised) if isinstance(value, Refusal) else value
        for key, value in refusal.values.items()
    }
    ways = (f"{_(each.template, **values)} {command_of(each)}".strip() for each in refusal.advice)
    return " ".join([_(refusal.template, **values), *(ways if advised else ())])


def buttons(refusal: Refusal) -> Document:
    return [Hint("", advice=each) for each in innermost(refusal).advice if each.action]


def innermost(refusal: Refusal) -> Refusal:
    """The refusal of a play file holds that of its line."""
    inner = refusal.values.get("cause")
    return innermost(inner) if isinstance(inner, Refusal) else refusal


def explained(refusal: Refusal) -> Document:
    cause = innermost(refusal)
    headline = Line(message(refusal), "bad")
    if isinstance(cause, NeedsConsent):
        return [*question(cause), headline]
    if not isinstance(cause, Objection):
        return [headline]
    way_out = Hint(_('Correct it, or let it stand with: --force --reason "..."'))
    return [headline, *objections(cause), way_out]


def objections(objection: Objection) -> Document:
    voice = Voice(objection.names)
    # The fact's own number was never given out, but an unanswered roll's was.
    return [findings.line(voice, f, numbered=f.code == "unanswered") for f in objection.findings]


def question(asking: NeedsConsent) -> Document:
    asked = asking.question
    if asked.overwrite:
        return [Line(_(_LOSSES[asked.overwrite.loss], file=asked.overwrite.file), "warn")]
    assert asking.names is not None
    voice = Voice(asking.names)
    document: Document = []
    for peril in asked.perils:
        document.append(characters.fate_line(voice, peril.fate, supposed=True))
        document += _rescue(voice, peril)
    if asked.keys:
        text = _(
            "These keys would change too, though the file does not name them: {keys}",
            keys=listing(asked.keys),
        )
        document.append(Line(text, "warn"))
    return document + other_gm(asked.other_gm)


def other_gm(name: str | None) -> Document:
    return [Line(_("The last command was recorded by {name}.", name=name), "warn")] if name else []


def _rescue(voice: Voice, peril: Peril) -> Document:
    fate = peril.fate
    if not fate.dies or peril.care is None:
        return []
    name, care = voice.name(fate.who), peril.care
    first = N_("To treat them in time, first record:")
    if peril.kind == "day":
        day = {"day": fate.day - 1} if peril.recorded else {}
        advice = Advice(first, "treat", who=name, care=care, **day)
        if peril.wounded_now:
            text = _("To treat them in time, run a play file with this line after their wound:")
            return [Hint(text, command_of(advice).removeprefix("kronika "))]
    elif peril.kind not in ("fight-leave", "fight-end"):
        return []
    elif peril.recorded:
        advice = Advice(first, "amend", seq=fate.seq, treat=care)
    else:
        return [Hint(_("To treat them in time, add:"), f"--treat {quoted(care)}")]
    return [Hint(_(advice.template), command_of(advice), advice)]
