"""Why a character has the HP that they have, in lines that add up."""

from journal.audit.retellings import Retelling
from journal.campaign.explanation import Explanation
from journal.reports import characters
from journal.reports.document import Cell, Column, Document, Heading, Line, Table
from journal.reports.phrases import hp, wound_name
from journal.reports.voice import Voice
from journal.reports.words import _, _n
from rules.findings import Change

_MOST_LINES = 60


def explanation(voice: Voice, why: Explanation, *, in_full: bool = False) -> Document:
    character = why.character
    if voice.hides_numbers(character.id):
        return [
            Line(
                _("It concerns {name}, whose numbers are the GM's.", name=voice.name(character.id))
            )
        ]
    values = {"name": voice.name(character.id), "hp": character.hp, "most": character.max_hp}
    title = _("{name} has {hp} of {most} HP on day {day}", day=why.day, **values)
    changes = [change for change in why.changes if not voice.hides_change(change)]
    start = 0 if in_full else _last_whole(changes)
    rows: list[list[Cell]] = [["", "", "", str(character.max_hp), _("the maximum")]]
    if start:
        healed = _n(
            "{count} earlier change, all healed", "{count} earlier changes, all healed", start
        )
        rows.append(["", "", "+0", str(character.max_hp), Line(healed, "dim")])
    running = character.max_hp
    for change in changes[start:]:
        running += change.hp
        gain = Line(f"{change.hp:+}" if change.hp else "", "good" if change.hp > 0 else "warn")
        rows.append([str(change.day), f"#{change.seq}", gain, str(running), voice.change(change)])
    if running != character.hp:
        rows.append(["", "", f"{character.hp - running:+}", str(character.hp), _("other causes")])
    day, total = (Column(title, right=True, labelled=True) for title in (_("Day"), _("HP")))
    columns = [
        day,
        Column(_("Event"), right=True),
        Column(_("Change"), right=True),
        total,
        Column(_("Why")),
    ]
    seen = voice.view(character)
    closing = characters.condition(seen), Line(characters.wounds_text(voice, seen))
    notes = retellings(voice, why.retellings)
    return [Heading(title), Table(columns, rows), *(each for each in closing if each.text), *notes]


def _last_whole(changes: list[Change]) -> int:
    """A long history is told from the last time the character was whole."""
    start = lost = 0
    for count, change in enumerate(changes[: max(0, len(changes) - _MOST_LINES)], 1):
        lost += change.hp
        start = start if lost else count
    return start


def retellings(voice: Voice, notes: tuple[Retelling, ...]) -> Document:
    lines: Document = []
    for note in notes:
        wound = note.told.wound if note.told else note.now.values["wound"] if note.now else None
        if voice.hides(note.seq, wound) or voice.hides_numbers(note.who):
            continue
        told = now = _("no wound")
        if note.told:
            told = f"{wound_name({'severity': note.told.severity})}, {hp(note.told.damage)}"
        if note.now:
            now = f"{wound_name(note.now.values)}, {hp(-note.now.hp)}"
        text = _(
            "#{seq}: the players were told: {told}. Today: {now}.", seq=note.seq, told=told, now=now
        )
        lines.append(Line(f"{text} {_because(note)}", "dim"))
    return lines


def _because(note: Retelling) -> str:
    if note.amendment:
        return _("The roll was amended by #{seq}.", seq=note.amendment)
    if note.adoption:
        return _("The rules adopted at #{seq} now apply to it.", seq=note.adoption)
    return _("The story before it has been corrected since.")
