"""Every form that records is sent here. A refused one comes back as it was typed."""

import hashlib
import re
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from journal.campaign import NeedsConsent, Objection
from journal.campaign.receipt import Receipt
from journal.campaign.refusals import Stale, refusing
from journal.errors import Refusal
from journal.forum.posts import ForumSettings, Post
from journal.replay.records import Dispute
from journal.reports import logbook, receipts, refusals, roster
from journal.reports.document import Document
from journal.reports.voice import Voice
from journal.reports.words import _
from journal.web import fields, filling, forms, guard, places
from journal.web.desk import desk, local, visit
from journal.web.pages.rulebook import scope_of
from rules import ruleset
from rules.facts import StartFight

blueprint = Blueprint("records", __name__)

_NO_CHANGE = {"reason", "thread", "day"}

Uploads = dict[str, list[tuple[str, bytes]]]


def _values() -> MultiDict[str, str]:
    """The form, and what a link fills in through its address."""
    values = MultiDict(request.form)
    for name in request.args:
        values.setlist(name, request.args.getlist(name))
    return values


def _page(form: filling.Filled, status: int = 200, **more: Any) -> ResponseReturnValue:
    return render_template(
        "record.html", filled=form, back=local(form.values.get("back")), **more
    ), status


@blueprint.get("/record/<action>")
def show(action: str) -> ResponseReturnValue:
    return _page(filling.of(action, _values()))


@blueprint.get("/dice/<action>")
def dice(action: str) -> ResponseReturnValue:
    """What a half-filled form would need, for the page to show as it is typed."""
    form = filling.of(action, _values())
    when = [field for field in form.more if field.name in ("day", "thread")]
    try:
        due = visit().campaign.dice(
            action, **fields.read([*form.main, *form.rare, *when], form.values)
        )
    except Refusal:
        return {"text": ""}
    return {
        "text": _("Dice due: {dice}", dice="; ".join(map(Voice(due.cast).pool, due.pools.values())))
    }


@blueprint.post("/record/<action>")
def send(action: str) -> ResponseReturnValue:
    form = filling.of(action, _values())
    token = form.values.get("token", "")
    if not guard.has_token():
        return _page(
            form, 403, error=_("This page was too old. Check the form, and send it again.")
        )
    # A double click sends the same token twice, and the second waits here for the first.
    with desk().sending:
        if token in desk().receipts and not form.values.get("preview"):
            return redirect(desk().receipts[token][0], 303)
        uploads = _uploads(form)
        try:
            done, told = _record(form, uploads)
        except Refusal as refusal:
            return _refused(form, refusal, uploads)
        if done.dry_run:
            return _page(
                form,
                preview=told,
                uploads=uploads,
                consent=_digest(form),
                is_grave=bool(done.fates),
            )
        address = _next_page(form, done)
        address += ("&" if "?" in address else "?") + urlencode({"done": token})
        desk().receipts[token] = address, told
    return redirect(address, 303)


def _digest(form: filling.Filled) -> str:
    return hashlib.sha256(repr(fields.read(form.fields, form.values)).encode()).hexdigest()


def _uploads(form: filling.Filled) -> Uploads:
    uploads: Uploads = desk().uploads.get(form.values.get("token", ""), {})
    for name in request.files:
        if sent := [(f.filename, f.read()) for f in request.files.getlist(name) if f.filename]:
            uploads = uploads | {name: sent}
    if uploads:
        desk().uploads[form.token] = uploads
    return uploads


def _record(form: filling.Filled, uploads: Uploads) -> tuple[Receipt, Document]:
    sent, campaign = form.values, visit().campaign
    if sent.get("campaign") != campaign.identity:
        raise Refusal(
            "This page belongs to another campaign than the one that is open now. Reload it."
        )
    arguments = _arguments(form, uploads)
    # An answer holds only for the values that the question was about.
    agrees = sent.get("yes") == _digest(form)
    is_changed_since = "yes" in sent and not agrees
    arguments |= {
        "by": visit().gm,
        "yes": agrees,
        "dry_run": bool(sent.get("preview")) or (form.previews and is_changed_since),
        "expect": sent.get("head", -1, type=int),
    }
    if sent.get("force"):
        arguments |= {"force": True, "reason": sent.get("because") or sent.get("reason")}
    if form.action == "roster":
        if "file" not in uploads:
            raise Refusal("Choose a file.")
        name, data = uploads["file"][0]
        imported = campaign.import_roster(data, name, language=visit().language, **arguments)
        return imported.receipt, roster.imported(Voice(imported.receipt.cast), imported)
    done = campaign.record(form.action, **arguments)
    return done, receipts.brief(Voice(done.cast), done)


def _arguments(form: filling.Filled, uploads: Uploads) -> dict[str, Any]:
    arguments = fields.read(form.fields, form.values)
    if (
        any(name.startswith("was.") for name in form.values)
        and arguments.keys() <= _NO_CHANGE | form.fixed
    ):
        raise Refusal("Nothing was changed. Change a field first.")
    if any(field.name == "members" for field in form.main) and form.action != "amend":
        arguments.setdefault("members", [])
    if form.action in forms.game_forms():
        arguments |= places.unless_given(arguments)
    if picked := arguments.pop("picked", None):
        arguments["post"] = picked
    if form.action == "amend":
        arguments = {k: v for k, v in arguments.items() if v != "" or k not in ("dice", "total")}
    if form.values.get("roll"):
        arguments["roll"] = True
    elif re.search(r"[^\d\s,;+\[\]().]", arguments.get("dice", "")):
        arguments |= _pasted_dice(arguments.pop("dice"))
    if form.action == "import":
        arguments |= {"threads": uploads.get("threads", []), "language": visit().language}
        arguments["forum"] = next(iter(uploads.get("forum", [])), None)
        arguments["dice_accounts"] = list(filter(None, [arguments.get("dice_accounts")]))
    if form.action == "rules-adopt":
        arguments |= scope_of(arguments.pop("start", ""))
        with refusing():
            arguments["rules"] = ruleset.parse(arguments.get("rules", ""))
    return arguments


def _pasted_dice(text: str) -> dict[str, Any]:
    from journal.forum import grammars, pasted  # slow to import

    post = Post(id="", author="", passages=pasted.passages_of(text))
    rolls = grammars.find_rolls(post, ForumSettings()).rolls
    if len(rolls) != 1:
        return {"dice": text}
    return (
        {"dice": rolls[0].faces}
        if rolls[0].faces
        else {"total": (rolls[0].total or 0) - rolls[0].modifier}
    )


def _refused(form: filling.Filled, refusal: Refusal, uploads: Uploads) -> ResponseReturnValue:
    if isinstance(refusal, NeedsConsent):
        return _page(
            form, 409, question=refusals.question(refusal), consent=_digest(form), uploads=uploads
        )
    details: Document = []
    cause = refusals.innermost(refusal)
    if isinstance(cause, Objection):
        details = refusals.objections(cause)
    elif isinstance(refusal, Stale):
        del visit().status
        missed = visit().status.seq - form.values.get("head", 0, type=int)
        news = visit().campaign.log(limit=max(0, min(missed, 10)))
        details = logbook.log(Voice(news.cast), news)
    may_force = isinstance(cause, Objection) or bool(form.values.get("force"))
    status = 409 if isinstance(refusal, Stale) else 422
    return _page(
        form,
        status,
        error=refusals.plain_words(refusal),
        details=details,
        may_force=may_force,
        uploads=uploads,
    )


def _next_page(form: filling.Filled, done: Receipt) -> str:
    last = done.deeds[-1] if done.deeds else None
    if last and last.target is None and isinstance(last.content, StartFight):
        return url_for("fights.show", fight=last.seq)
    if last and isinstance(last.content, Dispute):
        return url_for("audits.dispute", id=last.seq)
    return "/" if form.action == "thread-close" else local(form.values.get("back"))
