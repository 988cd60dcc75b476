"""What the form of each action holds."""

import importlib
from collections.abc import Iterator, Mapping

import attrs

from journal.campaign.reading.languages import LANGUAGES
from journal.reports import posts
from journal.reports.wording.words import N_, _, term
from journal.web.desk import visit
from journal.web.fields import PART, REASON, WHO, Choices, Field, Form, people, rows, words

_LAST_ROLLS = 40


def _sheet(*, is_new: bool) -> Iterator[Field]:
    known = visit().vocabulary
    for key in (field.key for field in known.fields if field.table == "sheet"):
        label = _("Maximum HP") if key == "hp" else term("sheet", key)
        is_needed = is_new and key in known.least_sheet
        if known.choices(f"{key}s"):
            yield Field(f"sheet.{key}", label, "choice", rows(f"{key}s"), translated=True)
        else:
            yield Field(f"sheet.{key}", label, "number", required=is_needed, translated=True)


def _fights() -> Choices:
    return [(f"#{fight.id}", fight.name) for fight in visit().status.fights]


def _threads() -> Choices:
    listed = (thread for thread in visit().status.threads if not thread.closed)
    return [(t.name, _("{campaign}, day {day}", campaign=t.name, day=t.day)) for t in listed]


def _cares() -> Choices:
    return [*rows("care")(), ("none", _("no care"))]


def _waiting() -> Choices:
    listed = reversed(visit().view.inbox(_LAST_ROLLS).rolls)
    return [
        (r.ref, f"{r.result.roller or '?'} · {posts.dice_of(r.result)} · {r.ref}")
        for r, _played in listed
    ]


def _size() -> Iterator[Field]:
    severities = ", ".join(label for _key, label in rows("wounds")())
    hint = _("A number of HP, or one of: {choices}.", choices=severities) if severities else ""
    label = _("Severity or HP") if severities else _("HP")
    yield Field("size", label, required=True, hint=hint, translated=True)


_NAME = Field("name", N_("Name"), required=True)
_ROLE = Field("player", N_("Player's forum name")), Field("npc", N_("NPC"), "flag")
_MEMBERS = people("members", N_("Who"))
_FIGHT = Field("fight", N_("Fight"), "choice", _fights, required=True)
_TREAT = Field("treat", N_("Care on leaving"), "choice", rows("care"))
SEQ = Field("seq", N_("Event"), "number", required=True)
_THREAD = Field("thread", N_("Thread"), "choice", _threads)
_DAY = Field("day", N_("Or an earlier day"), "number")
SECRET = Field("secret", N_("Secret from the players"), "flag")
POST = Field("post", N_("Post"), hint=N_("Its number or its address."))
NOTE = Field("note", N_("Note for the GM"))

CIRCUMSTANCES = (
    _THREAD,
    _DAY,
    Field("after", N_("Or straight after event"), "number"),
    POST,
    NOTE,
    SECRET,
)
DICE = Field("dice", N_("Dice"), hint=N_("Type the faces, or paste the line from the post."))
PICKED = Field("picked", N_("Or a roll from the inbox"), "choice", _waiting)
TOTAL = Field("total", N_("Or only their total"), "number")


def _other(title: str, *fields: Field, previews: bool = False) -> Form:
    return Form(title, fields, is_fact=False, previews=previews)


SHARED = {
    "character-add": Form(N_("Add a character"), [_NAME, *_ROLE, lambda: _sheet(is_new=True)]),
    "character-set": Form(N_("Change the sheet"), [WHO, *_ROLE, lambda: _sheet(is_new=False)]),
    "character-rename": Form(N_("Rename"), [WHO, _NAME]),
    "character-pause": Form(N_("Pause"), [WHO]),
    "character-resume": Form(N_("Resume"), [WHO]),
    "character-retire": Form(N_("Retire"), [WHO]),
    "rest": Form(N_("Rest"), [_MEMBERS]),
    "travel": Form(N_("Travel"), [_MEMBERS]),
    "fight-start": Form(N_("Start a fight"), [_NAME, _MEMBERS]),
    "fight-join": Form(N_("Join the fight"), [_FIGHT, _MEMBERS]),
    "fight-leave": Form(N_("Leave the fight"), [WHO, _TREAT]),
    "fight-end": Form(N_("End the fight"), [_FIGHT, _TREAT]),
    "round": Form(N_("End the round"), [_FIGHT]),
    "wound": Form(
        N_("Declare a wound"),
        [WHO, _size, PART, Field("open", N_("HP still open, if part healed"), "number")],
    ),
    "treat": Form(
        N_("Treat"),
        [
            WHO,
            Field("care", N_("Care"), "choice", _cares, required=True),
            Field("wound", N_("Only the wound with this number"), "number"),
        ],
    ),
    "drink": Form(
        N_("Give a potion"),
        [WHO, Field("potion", N_("Potion"), "choice", rows("potions"), required=True)],
    ),
    "heal": Form(N_("Heal"), [WHO, Field("hp", N_("HP"), "number", required=True)]),
    "advance": _other(
        N_("Advance"), Field("days", N_("Days"), "number", required=True), _THREAD, previews=True
    ),
    "thread-set": _other(
        N_("Set a thread"), _NAME, Field("day", N_("Day"), "number"), Field("url", N_("Address"))
    ),
    "language": _other(
        N_("Change the language"),
        Field(
            "language",
            N_("Language"),
            "choice",
            words("language", (*LANGUAGES, "system")),
            required=True,
        ),
    ),
    "thread-close": _other(N_("Close the thread"), _NAME),
    "void": _other(N_("Void"), SEQ, REASON, previews=True),
    "undo": _other(N_("Undo the last command"), previews=True),
    "accept": _other(
        N_("Let it stand"),
        Field("code", N_("Finding")),
        Field("like", N_("Event")),
        Field("seqs", N_("Event"), "choices", tuple),
        POST,
        REASON,
    ),
    "redact": _other(
        N_("Erase the text"), attrs.evolve(SEQ, required=False), POST, REASON, previews=True
    ),
    "dispute-open": _other(
        N_("Open a dispute"),
        SEQ,
        Field("claimant", N_("From"), required=True),
        Field("claim", N_("Claim"), "prose", required=True),
    ),
    "dispute-resolve": _other(
        N_("Give the ruling"),
        Field("id", N_("Dispute"), "number", required=True),
        Field(
            "verdict",
            N_("The claim is"),
            "choice",
            lambda: [("upheld", _("upheld")), ("rejected", _("rejected"))],
            required=True,
        ),
        Field("dice", N_("Correct the dice to")),
        Field("void", N_("Void the event"), "flag"),
        attrs.evolve(REASON, kind="prose"),
    ),
    "paste": _other(
        N_("Paste a post"),
        attrs.evolve(POST, required=True),
        Field("author", N_("Author"), required=True),
        _THREAD,
        Field("text", N_("Text"), "prose", required=True),
        Field("edited", N_("The forum marks it as edited"), "flag"),
        SECRET,
    ),
    "import": _other(
        N_("Import saved pages"),
        Field(
            "threads",
            N_("Saved pages"),
            "files",
            hint=N_("Drop them here. Save each as “HTML only”."),
        ),
        Field("dice_accounts", N_("The forum's dice account"), hint=N_("It is remembered.")),
        Field(
            "timezone",
            N_("The forum's time zone"),
            hint=N_("Such as Europe/Budapest. It is remembered."),
        ),
        Field("forum", N_("A settings file for your forum"), "files"),
    ),
    "roster": Form(
        N_("Import a roster"),
        [
            Field(
                "file",
                N_("Spreadsheet"),
                "files",
                required=True,
                hint=N_("CSV or xlsx, one character a row."),
            ),
            Field("worksheet", N_("Worksheet, if it has several")),
        ],
        rare=[_THREAD, _DAY],
        is_fact=False,
        previews=True,
    ),
    "rules-adopt": _other(
        N_("Adopt these rules"),
        Field("rules", N_("The keys that change"), "prose"),
        Field("start", N_("The new rules hold"), required=True),
        REASON,
        previews=True,
    ),
}


def game_forms() -> Mapping[str, Form]:
    own: Mapping[str, Form] = importlib.import_module(
        f"journal.web.games.{visit().status.names.game}"
    ).FORMS
    return own
