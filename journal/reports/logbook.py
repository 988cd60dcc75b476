"""The journal, event by event."""

from collections.abc import Iterable

from journal.campaign.logbook import Correction, Entry, Log
from journal.replay.records import (
    AMEND,
    Acceptance,
    Dispute,
    Forum,
    SavedPage,
    SavedPost,
    Thread,
    Told,
    Void,
)
from journal.reports.document import Cell, Column, Document, Hint, Line, Table
from journal.reports.voice import Voice, with_details
from journal.reports.words import _


def is_shown(voice: Voice, entry: Entry) -> bool:
    """Players see what stands, and each roll that Krónika made, even if it was voided."""
    if not voice.to_players:
        return True
    event, content = entry.event, entry.content
    is_public_roll = event.audience == "all" and getattr(content, "source", None) == "rolled"
    about = [
        None if is_public_roll else event.seq,
        event.target,
        getattr(content, "fight", None),
        *entry.people,
    ]
    if isinstance(content, Told):
        about += [content.cause, content.wound]
    if isinstance(content, Acceptance | Dispute):
        about.append(content.seq)
    if isinstance(content, Thread) and voice.hides_thread(content.name):
        return False
    if voice.hides(*about) or isinstance(content, Void | SavedPost | SavedPage | Forum):
        return False
    return entry.voided is None or is_public_roll


def what(voice: Voice, entry: Entry) -> str:
    event, content = entry.event, entry.content
    if isinstance(content, Void):
        undone = entry.meta.undoes
        return (
            _("Undoes #{seq}", seq=event.target) if undone else _("Voids #{seq}", seq=event.target)
        )
    if event.kind == AMEND:
        return _("Amends #{seq}: {text}", seq=event.target, text=voice.fact(content))
    return voice.fact(content)


def remarks(voice: Voice, entry: Entry) -> list[str]:
    event, meta = entry.event, entry.meta
    notes = [
        _("secret") if event.audience == "gm" else "",
        _("after #{seq}", seq=event.after) if event.after else "",
        _("thread {name}", name=meta.thread)
        if meta.thread and not voice.hides_thread(meta.thread)
        else "",
        _("by {name}", name=event.recorded_by) if event.recorded_by else "",
    ]
    for field, text in entry.texts.items():
        if field == "reason":
            notes.append(_("reason: {text}", text=text or _("(erased)")))
        elif field == "claim":
            notes.append(_("claim: {text}", text=text or _("(erased)")))
        elif field == "note" and not voice.to_players:
            notes.append(_("note: {text}", text=text or _("(erased)")))
    if entry.amended and not entry.voided and not voice.hides(entry.amended.seq):
        text = _("replaced by #{seq}", seq=entry.amended.seq)
        notes.append(_corrected(text, entry.amended))
        if entry.amended.note and not voice.to_players:
            notes.append(_("note: {text}", text=entry.amended.note))
    if entry.voided:
        text = _("voided by #{seq}", seq=entry.voided.seq)
        notes.append(
            _("voided") if voice.hides(entry.voided.seq) else _corrected(text, entry.voided)
        )
    return [note for note in notes if note]


def _corrected(text: str, correction: Correction) -> str:
    return with_details(text, correction.by, correction.reason)


def post_of(entry: Entry) -> str | None:
    cited = entry.citation
    return cited.ref if cited else None


def row(voice: Voice, entry: Entry) -> list[Cell]:
    is_replaced = entry.voided or entry.amended
    text = Line(what(voice, entry), "struck" if is_replaced else "plain")
    notes = Line("; ".join(remarks(voice, entry)), "dim")
    post = Line(post_of(entry) or "", url=entry.url)
    return [f"#{entry.event.seq}", str(entry.event.day), text, notes, post]


def table(voice: Voice, entries: Iterable[Entry]) -> Document:
    rows = [row(voice, entry) for entry in entries if is_shown(voice, entry)]
    columns = [
        Column(_("Event"), right=True),
        Column(_("Day"), right=True, labelled=True),
        Column(_("What happened")),
        Column(_("Remarks")),
        Column(_("Post"), labelled=True),
    ]
    return [Table(columns, rows)] if rows else []


def log(voice: Voice, listed: Log) -> Document:
    document = table(voice, listed.entries) or [Line(_("No event fits that."))]
    if listed.more:
        document.append(Hint(_("Earlier events are left out. For more, raise --limit.")))
    return document
