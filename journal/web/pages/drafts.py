"""A thread's posts beside the lines drafted from them. The GM's corrections are in the address."""

from collections import defaultdict
from typing import Any

import attrs
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from journal.campaign.posts.drafts import Draft, shared_draft
from journal.campaign.posts.pins import pin_of
from journal.campaign.posts.scripts import waiting_threads
from journal.drafting.kinds import rolls_of
from journal.drafting.lexicon import unmarked
from journal.drafting.script import Meaning, Posting
from journal.replay.watching import WatchedStep
from journal.reports import consequences, drafts, summaries
from journal.reports.formats import markup
from journal.reports.formats.document import Document
from journal.reports.wording.voice import Voice
from journal.reports.wording.words import _, term
from journal.web.desk import number, visit

blueprint = Blueprint("drafts", __name__)


def _address(pins: list[str], key: str = "") -> str:
    kept: dict[str, Any] = {
        name: request.args.get(name) or None for name in ("thread", "first", "last", "unhurt")
    }
    return url_for("drafts.show", **kept, pin=pins, _anchor=f"at-{key}" if key else None)


def _pinned(key: str, meant: Meaning | None) -> str:
    """The address of this page with one correction more, or with None, one fewer."""
    own = pin_of(key, Meaning()).removesuffix("none")
    others = [each for each in request.args.getlist("pin") if not each.startswith(own)]
    return _address([*others, *([pin_of(key, meant)] if meant else [])], key)


def _outcome(voice: Voice, step: WatchedStep) -> Document:
    """What it does to people, without the arithmetic."""
    told = tuple(change for change in step.changes if not change.is_remark)
    return consequences.consequences(voice, attrs.evolve(step, changes=told))


@blueprint.get("/draft/pin")
def pin() -> ResponseReturnValue:
    meant = Meaning(request.args.get("action") or None, number("who"), number("other"))
    return redirect(_pinned(request.args.get("key", ""), meant), 303)


def _by_post(found: Draft) -> dict[Posting, list[Any]]:
    """What stands beside each post that is shown."""
    beside: dict[Posting, list[Any]] = defaultdict(list)
    each: Any
    for each in (*found.lines, *found.left_out, *found.claims):
        beside[each.post].append(each)
    fresh = {
        post: beside[post]
        for thread in found.threads
        for post in thread.posts
        if beside[post] or not any(each.recorded for each in post.throws)
    }
    earlier = {
        post: own
        for post, own in beside.items()
        if post not in fresh and any(getattr(each, "excuse", "") != "passed" for each in own)
    }
    return earlier | fresh


def _choices() -> dict[str, list[tuple[Any, str]]]:
    """What a line may be changed to."""
    return {
        "actions": [
            *((verb.name, _(verb.label)) for verb in rolls_of(visit().game)),
            *((name, term("rolls", name)) for name in visit().campaign.rules().get("rolls", ())),
        ],
        "people": [(c.id, c.name) for c in visit().status.characters if c.activity != "retired"],
    }


@blueprint.get("/draft")
def show() -> str:
    waiting = visit().view.read(lambda journal, day: waiting_threads(journal))
    name = request.args.get("thread") or max(
        waiting, key=lambda each: bool(waiting[each]), default=None
    )
    chosen = {key: request.args.get(key) or None for key in ("first", "last")}
    pins, is_unhurt = request.args.getlist("pin"), bool(request.args.get("unhurt"))
    found = visit().view.read(
        lambda journal, _: shared_draft(journal, name, pins=pins, unhurt=is_unhurt, **chosen)
    )
    thread, voice = next(iter(found.threads), None), Voice(found.names)
    check = drafts.check(voice, found, for_players=True)
    return render_template(
        "draft.html",
        waiting=waiting,
        name=thread.name if thread else name,
        draft=found,
        thread=thread,
        beside=_by_post(found),
        voice=voice,
        plain=lambda line: " ".join(unmarked(line).split()),
        words=drafts,
        outcome=lambda line: _outcome(voice, line.step),
        chosen=chosen,
        pins=pins,
        is_unhurt=is_unhurt,
        pinned=_pinned,
        checked=markup.in_every_format(check),
        news=_news(number("since") or 0) if "since" in request.args else None,
        **_choices(),
    )


def _news(since: int) -> dict[str, list[str]] | None:
    """The rounds that have just been recorded, and any other deeds, for the players."""
    seqs = range(max(since, 0) + 1, visit().status.seq + 1)
    texts = visit().for_players(lambda view: view.recorded(seqs), summaries.recorded)
    return texts if texts["plain"][0].strip() else None
