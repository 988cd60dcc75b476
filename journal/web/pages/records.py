"""Every form that records is sent here. A refused one comes back as it was typed."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from journal.campaign import NeedsConsent, Objection
from journal.campaign.posts.importing import WARY, SavedAlready, SeveralPosts, Unseen
from journal.campaign.refusals import Stale
from journal.campaign.roster.importing import Roster
from journal.campaign.roster.layout import Lookalike
from journal.campaign.writing.parameters import READER, File, RulesFile
from journal.campaign.writing.receipt import Receipt
from journal.errors import Refusal
from journal.replay.records import Dispute
from journal.reports import logbook, receipts, refusals
from journal.reports.formats.document import Document, Hint
from journal.reports.wording import languages
from journal.reports.wording.voice import Voice
from journal.reports.wording.words import _
from journal.web import fields, filling, guard, sending
from journal.web.desk import Recorded, desk, local, visit
from rules import ruleset
from rules.facts import StartFight
from rules.parameters import Several

blueprint = Blueprint("records", __name__)

_SAVING = ("treat", "thread-join")
_NO_CHANGE = {"reason", "thread", "day", "join"}


def _values() -> MultiDict[str, str]:
    """The form, and what a link fills in through its address."""
    values = MultiDict(request.form)
    for name in request.args:
        values.setlist(name, request.args.getlist(name))
    return values


def _page(form: filling.Filled, status: int = 200, **more: Any) -> ResponseReturnValue:
    back, uploads = local(form.values.get("back")), sending.keep_uploads(form.token)
    more |= _at_once(form, more)
    return render_template("record.html", filled=form, back=back, uploads=uploads, **more), status


def _at_once(form: filling.Filled, shown: dict[str, Any]) -> dict[str, Any]:
    """What would save someone takes one click, and leads back to this form as it was filled in."""
    key = "question" if shown.get("question") else "preview"
    blocks: Document = shown.get(key) or []
    ways = [b for b in blocks if isinstance(b, Hint) and b.advice and b.advice.action in _SAVING]
    names = [*(field.name for field in form.fields), "back", "fixed"]
    again: dict[str, Any] = {n: form.values.getlist(n) for n in names if form.values.get(n)}
    return {
        key: [block for block in blocks if block not in ways],
        "ways": [(each, filling.by_number(each.advice.arguments)) for each in ways if each.advice],
        "as_filled": again,
        "again": url_for("records.show", action=form.action, **again),
    }


@blueprint.get("/record/<action>")
def show(action: str) -> ResponseReturnValue:
    return _page(filling.of(action, _values()))


@blueprint.get("/dice/<action>")
def dice(action: str) -> ResponseReturnValue:
    """What a half-filled form would need, for the page to show as it is typed."""
    form = filling.of(action, _values())
    if form.values.get("after"):  # the dice there are known only once it is recorded
        return {"text": ""}
    when = [field for field in form.more if field.name in ("day", "thread")]
    try:
        due = visit().view.dice(action, **fields.read([*form.main, *form.rare, *when], form.values))
    except Refusal:
        return {"text": ""}
    return {
        "text": _(
            "Dice due: {dice}", dice="; ".join(map(Voice(due.names).pool, due.pools.values()))
        )
    }


@blueprint.post("/record/<action>")
def send(action: str) -> ResponseReturnValue:
    _check_history(sent := _values())
    form = filling.of(action, sent)
    if not guard.has_token():
        return _page(
            form, 403, error=_("This page was too old. Check the form, and send it again.")
        )
    visit().check_campaign(form.values.get("campaign"))
    key, campaign = sending.fingerprint(), visit().campaign
    try:
        # A slow forum must not hold up the desk's other forms.
        fetched = {} if key in desk().receipts else _fetched(form)
    except Refusal as refusal:
        return _refused(form, refusal)
    # The second send of a double click waits here for the first.
    with desk().sending:
        earlier: Recorded | None = desk().receipts.get(key)
        # Once the journal has moved on, the first may have been undone: the page is just stale.
        if earlier and earlier.mark == visit().mark(campaign.head):
            earlier.is_repeated = True
            return redirect(earlier.address, 303)
        try:
            done, told = _record(form, fetched)
        except Refusal as refusal:
            return _refused(form, refusal)
        if done.dry_run:
            if isinstance(done.result, Roster):
                form = _with_columns(form, [each.title for each in done.result.unknown])
            page = make_response(
                _page(form, preview=told, consent=_consent(form), is_grave=bool(done.fates))
            )
            if done.to_erase:  # or Back would show the text after its erasure
                page.headers["Cache-Control"] = "no-store"
            return page
        address = _next_page(form, done)
        address += ("&" if "?" in address else "?") + urlencode({"done": key})
        last = done.events.stop - 1
        desk().receipts[key] = Recorded(campaign.identity, last, visit().mark(last), address, told)
    onward = redirect(address, 303)
    if form.action == "redact":  # or Back would bring up pages that show the text
        onward.headers["Clear-Site-Data"] = '"cache"'
    return onward


def _check_history(sent: MultiDict[str, str]) -> None:
    """Such a form is never renewed: its numbers may now stand for someone else."""
    if sent.get("campaign") == visit().campaign.identity and not visit().holds(sent.get("seen")):
        raise Refusal(
            "The journal has been put back to another copy since this page was loaded. "
            "Open the page again, and fill the form in there."
        )


def _with_columns(form: filling.Filled, titles: Iterable[str]) -> filling.Filled:
    """A roster's form asks about each column that the rules do not know."""
    for title in titles:
        form.values.setdefault(fields.KEEP + title, "no")
    return filling.of(form.action, form.values)


def _consent(form: filling.Filled) -> str:
    """All that decides what is recorded. The head stands for the day and for Krónika's dice."""
    sent = form.values
    return sending.signature(
        fields.read(form.fields, sent),
        [sent.get(name, "") for name in ("campaign", "head", "kind", "roll")],
        sent.get("because", "") if sent.get("force") else None,
    )


def _fetched(form: filling.Filled) -> dict[str, Any]:
    if form.action != "sync":
        return {}
    return visit().campaign.prepared(form.action, _arguments(form, {}))


def _record(form: filling.Filled, fetched: dict[str, Any]) -> tuple[Receipt, Document]:
    sent, campaign, uploads = form.values, visit().campaign, sending.uploads()
    sending.check_uploads()
    arguments = fetched or _arguments(form, uploads)
    agrees = sent.get("yes") == _consent(form)
    is_changed_since = "yes" in sent and not agrees
    action = form.declared.name
    if dispute := arguments.pop(filling.RULING.name, None):
        ruling = {"id": dispute, "verdict": "upheld", "reason": arguments.pop("reason", None)}
        action, arguments = "dispute-resolve", ruling | {"add": [(action, arguments)]}
    arguments |= {
        "by": visit().gm,
        "yes": agrees,
        "dry_run": bool(sent.get("preview")) or (form.declared.previews and is_changed_since),
        "expect": sent.get("head", -1, type=int),
    }
    if sent.get("force"):
        arguments |= {"force": True, "reason": sent.get("because") or sent.get("reason")}
    if form.action == "sync":  # what the forum holds does not depend on what this page showed
        del arguments["expect"]
    is_wary = WARY in form.declared.parameters and not (agrees or arguments["dry_run"])
    try:
        done = campaign.record(action, **arguments, wary=is_wary or None)
    except Unseen:
        done = campaign.record(form.declared.name, **arguments | {"dry_run": True})
    del visit().language  # the form may have changed it
    languages.speak(visit().language)
    # After the adoption the rules page lists the keys; before it, only the preview can.
    is_trial = done.dry_run and form.action == "rules-adopt"
    return done, (receipts.receipt if is_trial else receipts.brief)(Voice(done.names), done)


def _arguments(form: filling.Filled, uploads: sending.Uploads) -> dict[str, Any]:
    arguments = fields.read(form.fields, form.values)
    if (
        any(name.startswith("was.") for name in form.values)
        and arguments.keys() <= _NO_CHANGE | form.fixed
    ):
        raise Refusal("Nothing was changed. Change a field first.")
    arguments["in_fight"] = form.declared in visit().own_verbs
    if picked := arguments.pop("picked", None):
        arguments["post"] = picked
    for title, way in arguments.pop("keep", {}).items():
        if way in ("counters", "values"):
            arguments.setdefault(way, []).append(title)
    if form.action == "amend":
        arguments = {k: v for k, v in arguments.items() if v != "" or k not in ("dice", "total")}
    if form.action == "advance" and "to" in arguments:
        arguments.pop("days", None)  # the page has filled that in
    if form.values.get("roll"):
        arguments["roll"] = True
    for each in form.declared.parameters:
        if each is READER:
            arguments[each.name] = visit().language
        elif isinstance(each, File):
            if each.needed and each.name not in uploads:
                raise Refusal("Choose a file.")
            arguments[each.name] = next(iter(uploads.get(each.name, [])), None)
        elif isinstance(each, Several) and not arguments.get("cast"):
            arguments.setdefault(each.name, uploads.get(each.name, []))
        elif isinstance(each, RulesFile):
            arguments[each.name] = ruleset.parse(arguments.get(each.name, ""))
    return arguments


def _refused(form: filling.Filled, refusal: Refusal) -> ResponseReturnValue:
    if isinstance(refusal, NeedsConsent):
        return _page(form, 409, question=refusals.question(refusal), consent=_consent(form))
    details = refusals.buttons(refusal)
    cause = refusals.innermost(refusal)
    if isinstance(cause, Objection):
        details = refusals.objections(cause)
    elif isinstance(refusal, Stale):
        del visit().status
        missed = visit().status.seq - form.values.get("head", 0, type=int)
        news = visit().campaign.log(limit=max(0, min(missed, 10)))
        details = logbook.log(Voice(news.names), news)
    elif isinstance(cause, Lookalike):
        form = _with_columns(form, [str(cause.values["title"])])
    may_force = isinstance(cause, Objection | SavedAlready) or bool(form.values.get("force"))
    status = 409 if isinstance(refusal, Stale) else 422
    return _page(
        form,
        status,
        error=refusals.message(refusal, advised=False),
        details=details,
        may_force=may_force,
        may_be_one=isinstance(cause, SeveralPosts),
    )


def _next_page(form: filling.Filled, done: Receipt) -> str:
    last = done.steps[-1] if done.steps else None
    if last and last.target is None and isinstance(last.content, StartFight):
        return url_for("fights.show", fight=last.seq)
    if last and isinstance(last.content, Dispute):
        return url_for("disputes.show", id=last.seq)
    # New posts lead straight to their draft.
    if form.action == "sync" and not local(form.values.get("back")).startswith(
        ("/draft", "/inbox")
    ):
        return url_for("drafts.show", thread=form.values.get("threads") or None)
    back = local(form.values.get("back"))
    return "/" if form.action == "thread-close" and not back.startswith("/timeline") else back
