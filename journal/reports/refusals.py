"""Why nothing was recorded, and the way out."""

from journal.campaign.refusals import NeedsConsent, Objection
from journal.errors import Advice, Refusal
from journal.reports import characters, findings, plain
from journal.reports.advice import command_of
from journal.reports.formats.document import Document, Hint, Line
from journal.reports.rescues import rescues
from journal.reports.wording.voice import Voice
from journal.reports.wording.words import _, at_terminal, listing
from rules.phrases import N_

_LOSSES = {
    "campaign": N_("{file} is the export of another campaign, which would be lost."),
    "events": N_("{file} holds events that this journal lacks, which would be lost."),
    "unknown": N_("{file} is no export, or a damaged one. What it holds would be lost."),
}


def message(refusal: Refusal, *, advised: bool = True) -> str:
    """A page has no use for commands, and shows the advice as `buttons`."""
    headline = _(refusal.template, **_values(refusal, advised))
    ways = [_way(refusal, each) for each in refusal.advice] if advised else []
    # A command ends its line, or the next sentence would read as a part of it.
    told = (f"{way.text} {way.command}\n" if way.command else f"{way.text} " for way in ways)
    return f"{headline} {''.join(told)}".rstrip()


def _values(refusal: Refusal, advised: bool) -> dict[str, object]:
    values = refusal.values if at_terminal.get() else plain.values(refusal)
    return {
        key: message(value, advised=advised) if isinstance(value, Refusal) else value
        for key, value in values.items()
    }


def _way(refusal: Refusal, advice: Advice) -> Hint:
    return Hint(_(advice.template, **_values(refusal, False)), command_of(advice), advice)


def buttons(refusal: Refusal) -> Document:
    cause = innermost(refusal)
    return [_way(cause, each) for each in cause.advice if each.action]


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
        if not any(each.action for each in cause.advice[:-1]):
            return [headline]
        ways = (_way(cause, each) for each in cause.advice)
        return [Line(message(refusal, advised=False), "bad"), *ways]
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
    document = characters.fate_lines(voice, (each.fate for each in asked.perils), supposed=True)
    document += rescues(voice, asked.perils, is_done=False)
    if asked.keys:
        if at_terminal.get():
            text = _(
                "These keys would change too, though the file does not name them: {keys}",
                keys=listing(asked.keys),
            )
        else:
            named = "; ".join(map(plain.name_of, asked.keys))
            text = _("Your other changes would then hold from that time too: {keys}", keys=named)
        document.append(Line(text, "warn"))
    return document + other_gm(asked.other_gm)


def other_gm(name: str | None) -> Document:
    return [Line(_("The last command was recorded by {name}.", name=name), "warn")] if name else []
