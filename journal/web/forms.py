"""The form of each action, and filling one in for a page."""

import importlib
import secrets
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs
from attrs import frozen
from flask import abort
from werkzeug.datastructures import MultiDict

from journal.campaign.settings import LANGUAGES
from journal.reports import posts
from journal.reports.words import N_, _, term
from journal.web.desk import visit
from journal.web.fields import PART, REASON, WHO, Choices, Field, Form, people, rows, words
from rules import system
from rules.facts import Roll
from rules.findings import Finding

_LAST_ROLLS = 40


def _sheet(*, is_new: bool) -> Iterator[Field]:
    known = visit().vocabulary
    for key in (field.key for field in known.fields if field.table == "sheet"):
        label, is_needed = (
            _("Maximum HP") if key == "hp" else term("sheet", key),
            is_new and key in known.least_sheet,
        )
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
    listed = reversed(visit().campaign.inbox(_LAST_ROLLS).rolls)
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
_SEQ = Field("seq", N_("Event"), "number", required=True)
_THREAD = Field("thread", N_("Thread"), "choice", _threads)
_SECRET = Field("secret", N_("Secret from the players"), "flag")
_POST = Field("post", N_("Post"), hint=N_("Its number or its address."))
_NOTE = Field("note", N_("Note for the GM"))

CIRCUMSTANCES = (
    _THREAD,
    Field("day", N_("Or an earlier day"), "number"),
    Field("after", N_("Or straight after event"), "number"),
    _POST,
    _NOTE,
    _SECRET,
)
DICE = Field("dice", N_("Dice"), hint=N_("Type the faces, or paste the line from the post."))
PICKED = Field("picked", N_("Or a roll from the inbox"), "choice", _waiting)
TOTAL = Field("total", N_("Or only their total"), "number")


def _other(title: str, *fields: Field, previews: bool = False) -> Form:
    return Form(title, fields, is_fact=False, previews=previews)


_SHARED = {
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
    "void": _other(N_("Void"), _SEQ, REASON, previews=True),
    "undo": _other(N_("Undo the last command"), previews=True),
    "accept": _other(
        N_("Let it stand"),
        Field("code", N_("Finding")),
        Field("like", N_("Event")),
        Field("seqs", N_("Event"), "choices", tuple),
        _POST,
        REASON,
    ),
    "redact": _other(
        N_("Erase the text"), attrs.evolve(_SEQ, required=False), _POST, REASON, previews=True
    ),
    "dispute-open": _other(
        N_("Open a dispute"),
        _SEQ,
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
        attrs.evolve(_POST, required=True),
        Field("author", N_("Author"), required=True),
        _THREAD,
        Field("text", N_("Text"), "prose", required=True),
        Field("edited", N_("The forum marks it as edited"), "flag"),
        _SECRET,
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
    "roster": _other(
        N_("Import a roster"),
        Field(
            "file",
            N_("Spreadsheet"),
            "files",
            required=True,
            hint=N_("CSV or xlsx, one character a row."),
        ),
        Field("worksheet", N_("Worksheet, if it has several")),
        previews=True,
    ),
    "rules-adopt": _other(
        N_("Adopt these rules"),
        Field("rules", N_("The keys that change"), "prose"),
        Field("start", N_("From"), required=True),
        REASON,
    ),
}


def game_forms() -> Mapping[str, Form]:
    own: Mapping[str, Form] = importlib.import_module(
        f"journal.web.games.{visit().status.cast.game}"
    ).FORMS
    return own


@frozen
class Filled:
    """A form as a page shows it."""

    action: str
    title: str
    main: Sequence[Field]
    dice: Sequence[Field]
    rare: Sequence[Field]
    more: Sequence[Field]
    values: MultiDict[str, str]
    fixed: frozenset[str]
    """The fields that the page has decided, which are not shown."""
    previews: bool
    token: str

    @property
    def fields(self) -> list[Field]:
        return [*self.main, *self.dice, *self.rare, *self.more]

    @property
    def has_more(self) -> bool:
        """Whether something that is folded away has a value. A fight's page names its thread."""
        folded = {field.name for field in (*self.rare, *self.more)} - self.fixed
        is_inline = "fixed" in self.values and "head" not in self.values
        return any(self.values.get(name) for name in folded if not (is_inline and name == "thread"))

    @property
    def subject(self) -> str:
        """What the page that sent it had decided."""
        fixed = (field for field in self.main if field.name in self.fixed)
        names = {
            f.name: dict(f.choices()).get(self.values.get(f.name, "")) for f in fixed if f.choices
        }
        return names.get("who") or names.get("fight") or ""


def _listed(form: Form) -> list[Field]:
    groups = ([each] if isinstance(each, Field) else each() for each in form.fields)
    return [field for group in groups for field in group]


def _among(fields: list[Field], fight: int | None) -> list[Field]:
    """On a fight's page, only its fighters are offered."""
    going_on = next((each for each in visit().status.fights if each.id == fight), None)
    if going_on is None:
        return fields
    fighters = [(f"#{who}", visit().voice.name(who)) for who in going_on.fighters]
    return [
        attrs.evolve(f, choices=lambda: fighters) if f.choices is WHO.choices else f for f in fields
    ]


def dice_of(kind: str) -> list[Field]:
    verb = system.load(visit().status.cast.game).verbs.get(kind)
    if verb is None or not issubclass(verb.fact, Roll):
        return []
    return [DICE, *([TOTAL] if verb.fact.SUMMED else []), PICKED]


def of(action: str, values: MultiDict[str, str]) -> Filled:
    """An amendment is the form of the fact that it amends, which `kind` names."""
    kind = values.get("kind", "") if action == "amend" else action
    form = {**_SHARED, **game_forms()}.get(kind) or abort(404)
    main, title = _among(_listed(form), values.get("among", type=int)), form.title
    more: Sequence[Field] = CIRCUMSTANCES if form.is_fact else ()
    if action == "amend":
        main, more, title = [_SEQ, *main, REASON], (_POST, _NOTE, _SECRET), N_("Amend")
    fixed, token = frozenset(values.get("fixed", "").split()), secrets.token_urlsafe()
    return Filled(
        action, title, main, dice_of(kind), form.rare, more, values, fixed, form.previews, token
    )


def settling(group: Sequence[Finding], everywhere: bool) -> dict[str, Any]:
    """What `accept` needs for these findings: `everywhere` where they are all of their cause."""
    first = group[0]
    choice = dict.fromkeys(("like", "seqs", "post")) | {"code": first.code}
    if first.seq is None:
        return choice | {"post": None if everywhere else first.values["key"]}
    return choice | (
        {"like": first.seq} if everywhere else {"seqs": [each.seq for each in group if each.seq]}
    )


def filled(
    action: str,
    fixed: Mapping[str, Any] | None = None,
    was: Mapping[str, Any] | None = None,
    **given: Any,
) -> Filled:
    """For templates. `was` fills fields in as they stand, so that only changes are recorded."""
    values: MultiDict[str, str] = MultiDict({"fixed": " ".join(fixed or ())})
    for name, value in {**(was or {}), **given, **(fixed or {})}.items():
        typed = ["yes"] if value is True else [] if value is None or value is False else value
        values.setlist(
            name, [*map(str, typed)] if isinstance(typed, list | tuple) else [str(typed)]
        )
    for name in was or ():
        values[f"was.{name}"] = " ".join(values.getlist(name))
    return of(action, values)
