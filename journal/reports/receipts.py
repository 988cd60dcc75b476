"""What a command recorded, what that did, and what is due next."""

import itertools

import attrs

from journal.campaign.posts.importing import Imported
from journal.campaign.reading.cases import Case
from journal.campaign.reading.trials import Trial
from journal.campaign.roster.importing import Roster
from journal.campaign.writing.receipt import MOST_TOLD, Receipt
from journal.replay.records import Dispute, Void
from journal.replay.watching import WatchedStep
from journal.reports import (
    announcements,
    characters,
    consequences,
    findings,
    imports,
    notices,
    overview,
    roster,
    rule_changes,
    rulings,
)
from journal.reports.formats.document import Document, Heading, Line, Verbatim
from journal.reports.json import data, forum_data
from journal.reports.refusals import other_gm
from journal.reports.rescues import rescues
from journal.reports.wording.voice import Voice, with_details
from journal.reports.wording.words import _, _n
from rules.facts import Dawn


def answer(voice: Voice, done: Receipt) -> data.Json:
    own: data.Json = {}
    if isinstance(done.result, Trial):
        own = data.trial(voice, done.result)
    elif isinstance(done.result, Imported):
        own = forum_data.imported(done.result)
    elif isinstance(done.result, Roster):
        own = roster.answer(voice, done.result)
    elif isinstance(done.result, Case):
        own = forum_data.docket(done.result.docket) | forum_data.ruled(done.result.judgement)
    elif done.steps and isinstance(done.steps[-1].content, Dispute):
        own = {"id": done.steps[-1].seq}
    return own | data.receipt(voice, done) | {"remarks": notices.as_json(done.notices)}


def _body(voice: Voice, done: Receipt) -> Document:
    result = done.result if done.actions == 1 else None
    if isinstance(result, Trial):
        return story(voice, done) + rule_changes.trial(voice, result, supposed=done.dry_run)
    if isinstance(result, Imported):
        return imports.imported(result) + _findings(voice, done)
    if isinstance(result, Roster):
        return roster.imported(voice, done, result)
    if isinstance(result, Case):
        return rulings.ruling(voice, result.judgement, supposed=done.dry_run) + _loose_ends(
            voice, done
        )
    return story(voice, done) + _aftermath(voice, done)


def _loose_ends(voice: Voice, done: Receipt) -> Document:
    """What a ruling leaves for the GM to see to."""
    unsettled = attrs.evolve(done, findings=tuple(f for f in done.findings if not f.accepted))
    saving = rescues(voice, done.perils, is_done=not done.dry_run)
    return notices.lines(done.notices) + saving + _findings(voice, unsettled)


def brief(voice: Voice, done: Receipt) -> Document:
    """For a page that shows the case, the rules and what is due by itself."""
    done = attrs.evolve(done, due=())
    if isinstance(done.result, Imported):
        return imports.failures(done.result) + _body(voice, done)
    if isinstance(done.result, Case):
        ruled = rulings.decision(voice, done.result.judgement, supposed=done.dry_run)
        return ruled + _loose_ends(voice, done)
    if isinstance(done.result, Roster):
        return _body(voice, done)
    return story(voice, done) + _aftermath(voice, done) + other_gm(done.other_gm)


def receipt(voice: Voice, done: Receipt) -> Document:
    document = _body(voice, done)
    if done.actions != 1 and not done.dry_run:
        document.append(Line(_total(done), "strong"))
    document += other_gm(done.other_gm)
    if done.dry_run:
        document.append(Line(_("This was a dry run: nothing was recorded."), "strong"))
    return document


def to_post(voice: Voice, done: Receipt) -> Document:
    if isinstance(done.result, Trial):
        return announcements.announcement(voice, done.result, supposed=done.dry_run)
    return receipt(voice, done)


def _total(done: Receipt) -> str:
    if not done.events:
        return _("There was nothing to record.")
    return _(
        "Recorded {count} commands, as events #{first} to #{last}. Today is day {day}.",
        count=done.actions,
        first=done.events[0],
        last=done.events[-1],
        day=done.today,
    )


def story(voice: Voice, done: Receipt) -> Document:
    document: Document = []
    runs = [(is_dawn, list(run)) for is_dawn, run in itertools.groupby(done.steps, _is_dawn)]
    if sum(1 if is_dawn else len(run) for is_dawn, run in runs) > MOST_TOLD:
        summary = _(
            "Recorded as events #{first} to #{last}.", first=done.events[0], last=done.events[-1]
        )
        return [Line(summary)] if done.actions == 1 else characters.roster(done.characters.values())
    for is_dawn, run in runs:
        if is_dawn:
            document += consequences.dawns(voice, run)
            continue
        for step in run:
            text = f"{_number(done, step)} {_headline(voice, done, step)}"
            document += [Line(text, "strong"), *consequences.consequences(voice, step)]
    return document


def _is_dawn(step: WatchedStep) -> bool:
    return isinstance(step.content, Dawn)


def _number(done: Receipt, step: WatchedStep) -> str:
    is_backdated = step.day != done.today and done.differences is not None
    when = is_backdated and _("day {day}", day=step.day)
    return with_details(f"#{step.seq}", when, step.secret and _("secret"))


def _headline(voice: Voice, done: Receipt, step: WatchedStep) -> str:
    if isinstance(step.content, Void):
        aim = done.struck[step.seq]
        text = voice.fact(aim.content)
        if step.restores:
            return _("Restores #{seq}: {text}", seq=aim.seq, text=text)
        if aim.target is not None and aim.seq == step.target:
            values = {"void": aim.seq, "seq": aim.target, "text": text}
            return _("Takes back #{void}, which amended #{seq} to: {text}", **values)
        if aim.seq != step.target:
            values = {"void": step.target, "seq": aim.seq, "text": text}
            return _("Takes back #{void}, which was about #{seq}: {text}", **values)
        return _("Voids #{seq}: {text}", seq=aim.seq, text=text)
    if step.target is not None:
        return _("Amends #{seq}: {text}", seq=step.target, text=voice.fact(step.content))
    return voice.fact(step.content)


def _rewritten(voice: Voice, done: Receipt) -> Document:
    document: Document = []
    has_hurt = any(c.hp for step in done.steps if step.day == done.today for c in step.changes)
    if done.differences:
        document += [Heading(_("What this changes for today (day {day})", day=done.today))]
        document += characters.differences(voice, done.differences)
    elif done.differences is not None and not has_hurt:
        document.append(Line(_("No character is any different today."), "dim"))
    document += characters.fate_lines(voice, done.fates, supposed=done.dry_run)
    return document + rescues(voice, done.perils, is_done=not done.dry_run)


def _findings(voice: Voice, done: Receipt) -> Document:
    accepted = [each for each in done.findings if each.accepted]
    document: Document = [findings.line(voice, each) for each in accepted[:MOST_TOLD]]
    if count := len(done.findings) - len(accepted):
        document.append(Heading(_n("{count} new finding", "{count} new findings", count)))
        document += findings.grouped(voice, done.findings)
    return document


def _aftermath(voice: Voice, done: Receipt) -> Document:
    document = notices.lines(done.notices) + _rewritten(voice, done) + _findings(voice, done)
    if done.to_erase:
        document += [
            Line(_("This would be erased for good:"), "warn"),
            *map(Verbatim, done.to_erase),
        ]
    if thread := done.left_behind:
        text = _(
            "This went on today, but its fight is in the thread {name}, on day {day}. "
            "If that is a slip, undo it, and record it in that thread.",
            name=thread.name,
            day=thread.day,
        )
        document.append(Line(text, "warn"))
    document += overview.warnings(voice, done.warnings)
    fights = {each.fight for each in done.characters.values()} - {None}
    near = [d for d in done.due if done.characters.keys() & {d.who, d.other} or d.fight in fights]
    return document + overview.due_lines(voice, near if done.characters else done.due)
