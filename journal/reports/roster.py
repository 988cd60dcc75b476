"""An imported roster with what was assumed for it, and the template of one."""

from collections.abc import Sequence

from journal.campaign.roster import cells
from journal.campaign.roster import vocabulary as column
from journal.campaign.roster.assumptions import Assumption
from journal.campaign.roster.importing import Roster
from journal.campaign.roster.vocabulary import Field, Vocabulary
from journal.campaign.writing.receipt import Receipt
from journal.errors import Advice
from journal.reports import characters, findings, overview
from journal.reports.formats.document import Cell, Column, Document, Heading, Hint, Line, Table
from journal.reports.json import data
from journal.reports.wording.voice import Voice, pairs
from journal.reports.wording.words import _, _n, item, listing, term
from rules.phrases import N_
from rules.views import CharacterView

_ASSUMPTIONS = {
    "code-page": N_("The file is read as {page}. If letters look wrong, choose another encoding."),
    "worksheet-ignored": N_("The worksheet “{worksheet}” is left out."),
    "above-header": N_("Row {row} (“{text}”) stands above the header, and is left out."),
    "row-ignored": N_("Row {row} (“{text}”) is not taken for a character, and is left out."),
    "column-ignored": N_("Column {column} (“{title}”) is left out."),
    "column-untitled": N_("Column {column} has no title, and is left out."),
    "read-as-current": N_("Column {column} (“{title}”) is read as the current HP."),
    "read-as-sheet": N_(
        "Column {column} (“{title}”) holds numbers, so it is read as a value of the sheet. "
        "If it is gear, title it “{key} (gear)”."
    ),
    "read-as-gear": N_("Column {column} (“{title}”) holds words, so it is read as gear."),
    "wound-made-up": N_("{name} lacks {hp} HP and lists no wound, so one is made up for them."),
    "severity": N_("The wound of {hp} HP that {name} has is given this severity: {severity}."),
    "care-unused": N_("{name} has no wound that takes the row's care ({care}), so it is left out."),
    "resting": N_("The row of {name} does not say whether they rest, so they do."),
    "similar-name": N_("{name} is taken to be someone other than {other}."),
    "not-given": N_("These values are not given for {names}, and are taken as: {sheet}."),
    "earlier-day": N_(
        "The file is read as things stood on day {day}. The table shows today, day {today}."
    ),
}

_TITLES = {
    column.NAME: N_("Name"),
    column.PLAYER: N_("Player"),
    column.NPC: N_("NPC"),
    column.HP: N_("Max HP"),
    column.CURRENT: N_("Current HP"),
    column.WOUNDS: N_("Wounds"),
    column.CARE: N_("Care"),
    column.TRAVELLING: N_("Travelling"),
}


def sentence(voice: Voice, assumption: Assumption) -> str:
    values = dict(assumption.values)
    if "sheet" in values:
        values |= {"names": listing(values["names"]), "sheet": pairs(values["sheet"])}
    return voice.say(_ASSUMPTIONS[assumption.code], values)


def imported(voice: Voice, receipt: Receipt, done: Roster) -> Document:
    people = done.characters
    document = [*characters.roster(people), _sheets(people)]
    if done.assumptions:
        document.append(Heading(_("Assumptions")))
        document += [Line(sentence(voice, each), "warn", indent=True) for each in done.assumptions]
    if any(each.code == "code-page" for each in done.assumptions):
        advice = Advice("To choose the encoding, add:", encoding="NAME")
        document.append(Hint(_(advice.template), "--encoding NAME", advice))
    if receipt.findings:
        document.append(Heading(_("Findings")))
        document += [findings.line(voice, each) for each in receipt.findings]
    document += overview.warnings(voice, receipt.warnings)
    if receipt.dry_run:
        return document
    total = _n("Imported {count} character.", "Imported {count} characters.", len(people))
    return [*document, Line(total, "strong"), Hint(_("To take it all back:"), "kronika undo")]


def _sheets(people: Sequence[CharacterView]) -> Table:
    rows: list[list[Cell]] = [
        [
            Line(each.name, "strong"),
            each.player or "",
            pairs(each.gear),
            pairs({key: value for key, value in each.sheet.items() if key != "hp"}),
        ]
        for each in sorted(people, key=lambda each: each.npc)
    ]
    titles = (_("Player"), _("Gear"), _("Sheet"))
    return Table([Column(_("Name")), *(Column(title, labelled=True) for title in titles)], rows)


def answer(voice: Voice, done: Roster) -> data.Json:
    return {
        "imported": [data.character(each) for each in done.characters],
        "assumptions": [
            {"code": each.code, **each.values, "message": sentence(voice, each)}
            for each in done.assumptions
        ],
    }


def template(words: Vocabulary, name: str) -> bytes:
    """A roster to fill in: a workbook or CSV, as the file's `name` says."""
    example = {
        column.NAME: "# " + _("An example"),
        column.PLAYER: "anna77",
        column.NPC: _("no"),
        **{column.Field("sheet", key): str(value) for key, value in words.least_sheet.items()},
        column.CURRENT: "11",
        column.WOUNDS: _("3 left arm; 1 head"),
        column.CARE: next(iter(_choices(words, "care")), ""),
        column.TRAVELLING: _("no"),
    }
    rows = [
        [_title(words, field) for field in words.fields],
        [example.get(field, "") for field in words.fields],
        *([f"# {line}"] for line in _help(words)),
    ]
    return cells.write(rows, name)


def _title(words: Vocabulary, field: Field) -> str:
    """In the reader's language, but only where that reads back as this column."""
    wishes = [_(_TITLES[field]) if field in _TITLES else term("sheet", field.key), field.key]
    if field.table == "gear":
        wishes += [*(_("{slot} (gear)", slot=wish) for wish in wishes), f"{field.key} (gear)"]
    return next((wish for wish in wishes if words.meanings(wish)[:1] == [field]), field.key)


def _choices(words: Vocabulary, table: str) -> list[str]:
    """In the reader's language, but only where that reads back as this row."""
    word_for = term if table in ("care", "wounds") else item
    translated = {key: word_for(table, key) for key in words.choices(table)}
    return [word if words.row(table, word) == key else key for key, word in translated.items()]


def _help(words: Vocabulary) -> list[str]:
    lines = [
        _("Write one character a row, below these lines. Rows that start with # are left out."),
        _("Give the current HP, or the wounds, or both where they agree."),
        _("For each wound, write its HP and the body part. Put a semicolon between wounds."),
    ]
    if severities := listing(_choices(words, "wounds")):
        text = _(
            "A wound may start with its severity, and its number is then the HP still open. "
            "The severities are: {choices}.",
            choices=severities,
        )
        lines.append(text)
    for field in words.fields:
        is_listed = field == column.CARE or field.table == "gear"
        if is_listed and (choices := _choices(words, field.key)):
            title = _title(words, field)
            lines.append(_("“{title}” takes: {choices}.", title=title, choices=listing(choices)))
    return lines
