"""Starting a campaign, opening the demo, and choosing among campaigns."""

import tempfile
from pathlib import Path

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from journal.campaign.settings import LANGUAGES
from journal.campaign.workbench import Workbench
from journal.errors import Refusal
from journal.reports.refusals import plain_words
from journal.web.desk import campaigns_in, desk, visit
from rules import system

blueprint = Blueprint("start", __name__)


def _page(refusal: Refusal | None = None) -> ResponseReturnValue:
    names = campaigns_in(desk().db)
    error = refusal and plain_words(refusal)
    return render_template(
        "start.html", games=system.names(), languages=LANGUAGES, names=names, error=error
    ), 422 if error else 200


def _open(name: str, address: str = "/") -> ResponseReturnValue:
    session.pop("demo", None)
    session["campaign"] = name
    return redirect(address, 303)


def _game() -> str:
    """Only a game's name: any other text would be taken for a file on this machine."""
    typed = request.form.get("game", "")
    return typed if typed in system.names() else system.names()[0]


@blueprint.get("/start")
def welcome() -> ResponseReturnValue:
    return _page()


@blueprint.post("/start")
def create() -> ResponseReturnValue:
    name, day = request.form.get("name", ""), request.form.get("day") or 1
    if not desk().logins and (gm := request.form.get("gm", "").strip()):
        session["gm"] = gm
    after = url_for("records.show", action="roster") if request.form.get("roster") else "/"
    with desk().sending:
        token = request.form.get("token", "")
        if token not in desk().receipts:
            try:
                created = Workbench.create(
                    desk().db,
                    name,
                    rules=_game(),
                    day=day,
                    by=visit().gm,
                    language=visit().language,
                )
            except Refusal as refusal:
                return _page(refusal)
            desk().receipts[token] = created.name, []
        return _open(desk().receipts[token][0], after)


@blueprint.post("/restore")
def restore() -> ResponseReturnValue:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "export.jsonl")
        request.files["file"].save(file)
        try:
            return _open(Workbench.restore(desk().db, file).name)
        except Refusal as refusal:
            named = {
                k: request.files["file"].filename if str(v) == str(file) else v
                for k, v in refusal.values.items()
            }
            return _page(Refusal(refusal.template, **named))


@blueprint.post("/demo")
def demo() -> ResponseReturnValue:
    session["demo"] = desk().make_demo(_game())
    return redirect("/", 303)


@blueprint.post("/language")
def choose_language() -> ResponseReturnValue:
    if request.form.get("language") in LANGUAGES:
        session["language"] = request.form["language"]
    return redirect(url_for("start.welcome"), 303)


@blueprint.post("/open")
def choose() -> ResponseReturnValue:
    return _open(request.form.get("name", ""))
