"""The audit of a whole campaign, and of one roll."""

from collections.abc import Sequence

import attrs

from journal.campaign.reading.inquiry import Audit, Examined, Inquiry, PostInquiry
from journal.campaign.reading.logbook import Entry
from journal.reports import consequences, findings, logbook, odds, posts
from journal.reports.explanation import retellings
from journal.reports.formats.document import Document, Heading, Hint, Line
from journal.reports.wording.voice import Voice
from journal.reports.wording.words import _, _n, listing, percent
from rules.facts import Roll
from rules.findings import Finding


def audit(voice: Voice, result: Audit) -> Document:
    shown = result.findings
    accepted = [each for each in shown if each.accepted]
    count = len(shown) - len(accepted)
    document: Document = []
    if count:
        document.append(Heading(_n("{count} open finding", "{count} open findings", count)))
        document += findings.grouped(voice, shown, in_full=count <= 50)
        document.append(
            Hint(
                _("To look at one roll, or to correct it:"),
                "kronika audit SEQ | amend SEQ | void SEQ",
            )
        )
    else:
        document.append(
            Line(_("No open findings. Events checked: {count}.", count=result.events), "good")
        )
    if accepted:
        document.append(Heading(_("Accepted as played: {count}", count=len(accepted))))
        document += [findings.line(voice, each) for each in accepted[-20:]]
    return document


def inquiry(voice: Voice, case: Inquiry) -> Document:
    evidence = [block for filed in case.posts for block in posts.dossier(filed)]
    return exchange(voice, case) + evidence + _findings(voice, case.findings)


def exchange(voice: Voice, case: Inquiry) -> Document:
    """The event, those that answer it, and what the players were told of them."""
    document: Document = []
    for entry in case.entries:
        document += _entry(voice, entry, case.examined.get(entry.event.seq))
    return document + _told(voice, case) + retellings(case.retellings)


def post(voice: Voice, case: PostInquiry) -> Document:
    return posts.dossier(case.dossier) + _findings(voice, case.findings)


def _told(voice: Voice, case: Inquiry) -> Document:
    """What the players were told, where it still holds."""
    retold = {note.seq for note in case.retellings}
    return [Line(voice.fact(each), "dim") for each in case.told if each.cause not in retold]


def _findings(voice: Voice, shown: Sequence[Finding]) -> Document:
    document: Document = [Heading(_("Findings") if shown else _("No findings"))]
    document += [findings.line(voice, each) for each in shown if each.accepted]
    return document + findings.grouped(voice, shown)


def _entry(voice: Voice, entry: Entry, examined: Examined | None) -> Document:
    event = entry.event
    now = examined.step.content if examined else None
    text = voice.fact(now) if now else logbook.what(voice, entry)
    document: Document = [
        Heading(_("#{seq}, day {day}: {text}", seq=event.seq, day=event.day, text=text))
    ]
    details = [listing(logbook.remarks(voice, entry))]
    if entry.amended:
        details.append(_("First recorded as: {text}", text=voice.fact(entry.content)))
    document += [Line(detail, "dim", indent=True) for detail in details if detail]
    if post := logbook.post_of(entry):
        document.append(Line(_("Post: {post}", post=post), indent=True, url=entry.url))
    if examined and isinstance(now, Roll):
        document += _dice(voice, now, examined, bool(entry.citation and entry.citation.found))
    return document + (consequences.consequences(voice, examined.step) if examined else [])


def _dice(voice: Voice, roll: Roll, examined: Examined, is_in_text: bool) -> Document:
    """`is_in_text` is for dice that stand in a post's prose, where no grammar reads them."""
    lines = []
    if examined.due:
        due = map(voice.pool, examined.due.values())
        lines.append(_("Dice due: {dice}", dice=listing(due)))
    if roll.thrown:
        source = {
            "typed": _("taken from the post") if is_in_text else _("typed in"),
            "post": _("taken from the post"),
            "rolled": _("rolled by Krónika"),
        }
        dice = (
            f"{len(roll.faces)}d{examined.sides}"
            if roll.faces
            else _("total {total}", total=roll.total)
        )
        lines.append(_("Dice thrown: {dice}, {source}", dice=dice, source=source[roll.source]))
    if examined.chance is not None:
        lines.append(
            _("Chance of a result this good or better: {chance}", chance=percent(examined.chance))
        )
    if examined.odds:
        named = odds.by_name(voice, attrs.evolve(examined.odds, notes=()))
        chances = (f"{name} {percent(chance)}" for name, chance in named.items() if chance)
        lines.append(_("Chances before the roll: {chances}", chances=listing(chances)))
    lines.append(_("Rules in force: those of #{seq}", seq=examined.rules_seq))
    return [Line(line, indent=True) for line in lines]
