"""What a form sent: knowing it a second time, and keeping it where it could not be answered."""

import hashlib
import hmac
import secrets

from flask import current_app, g, render_template, request

from journal.campaign.writing import dice
from journal.campaign.writing.circumstances import CIRCUMSTANCES
from journal.errors import Advice, Refusal
from journal.reports import rule_words
from journal.reports.advice import action_of
from journal.reports.wording.words import _, term
from journal.web.desk import desk, local
from rules.parameters import Choice, Fight, Flag, Person, Several
from rules.phrases import N_
from rules.verbs import Each

Uploads = dict[str, list[tuple[str, bytes]]]
"""The name and the bytes of each file, by field."""

_RENEWED = ("csrf", "token", "kept")
_UNSEEN = ("head", "seen", "campaign", "back", "fixed", "kind", "yes")
_COMMON = (*dice.PARAMETERS, *CIRCUMSTANCES)
_LABELS = {
    "name": N_("Name"),
    "gm": N_("Your name on the forum"),
    "because": N_("Reason"),
    "further": N_("Further changes"),
}


def uploads() -> Uploads:
    """Those sent now, over those kept from the form's last try."""
    if "uploads" not in g:
        g.uploads = dict(desk().uploads.get(request.form.get("token", ""), {}))
        for name, files in request.files.lists():
            if sent := [(file.filename, file.read()) for file in files if file.filename]:
                g.uploads[name] = sent
    found: Uploads = g.uploads
    return found


def keep_uploads(token: str) -> Uploads:
    """For the next try, whose form has this token."""
    if uploads():
        desk().uploads[token] = uploads()
    return uploads()


def check_uploads() -> None:
    if not uploads().keys() >= set(request.form.getlist("kept")):
        raise Refusal("The files from before are no longer kept. Choose them again.")


def signature(*values: object) -> str:
    """Of these values and the uploads, at this route. A restarted desk signs otherwise."""
    files = [
        (field, name, hashlib.sha256(data).digest())
        for field, each in sorted(uploads().items())
        for name, data in each
    ]
    text = repr((request.path, values, files))
    return hmac.new(current_app.config["SECRET_KEY"], text.encode(), "sha256").hexdigest()


def fingerprint() -> str:
    """Back brings a form's token back, so only its content tells a repeat from a new entry."""
    return signature(request.query_string, sorted(request.form.lists()))


def _label(name: str) -> str | None:
    """Of a field that is typed in. What was chosen or ticked is a key, and is sent on unseen."""
    if name in _UNSEEN or name.startswith(("was.", "else.")):
        return None
    if request.blueprint == "rulebook" and "." in name:
        is_chosen = name.startswith(("row.", "remove.", "who.", "whom."))
        return (
            None
            if is_chosen
            else _("New row")
            if name.startswith("new.")
            else rule_words.label(name)
        )
    if name.startswith(("sheet.", "asked.")):
        return term("sheet", name.partition(".")[2])
    action = action_of(Advice("", (request.view_args or {}).get("action")))
    own = (*action.parameters, *action.shared) if action else ()
    found = next((p for p in (*own, *_COMMON) if p.name == name and p.label), None)
    if found is None:
        return _(_LABELS[name]) if name in _LABELS else None
    is_chosen = isinstance(found, Person | Fight | Choice | Flag | Several | Each) or name == "code"
    return None if is_chosen else _(found.label)


def _is_typed(name: str, value: str) -> bool:
    return value not in ("", "true", "false", request.form.get(f"was.{name}")) and bool(
        _label(name)
    )


def try_again(message: str) -> str:
    """The form as it was sent, for the same campaign and head. It reads no database."""
    token = secrets.token_urlsafe()
    sent = [pair for pair in request.form.items(multi=True) if pair[0] not in _RENEWED]
    return render_template(
        "again.html",
        message=message,
        address=local(request.full_path),
        token=token,
        typed=[(name, _label(name), value) for name, value in sent if _is_typed(name, value)],
        unseen=[pair for pair in sent if not _is_typed(*pair)],
        uploads=keep_uploads(token),
    )
