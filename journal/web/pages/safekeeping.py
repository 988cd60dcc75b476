"""Seals, checks, downloads, backups, and the GM's own name."""

import io
import tempfile
import zipfile
from pathlib import Path

from flask import Blueprint, Response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from journal.campaign.safekeeping import backups
from journal.errors import Refusal
from journal.reports import proof, refusals, spreadsheet
from journal.reports.formats.document import Document, Line
from journal.web import daily, site
from journal.web.desk import desk, visit
from rules.typed import maybe_label

blueprint = Blueprint("safekeeping", __name__)
blueprint.before_app_request(daily.back_up)


def download(data: bytes) -> Response:
    """Named by the end of its address."""
    return Response(
        data, mimetype="application/octet-stream", headers={"Content-Disposition": "attachment"}
    )


def _page(told: Document | None, seal: object = None) -> str:
    place = visit().campaign.location
    # In full, since a GM who started by double-click never named it.
    location = place if "://" in place else str(Path(place).absolute())
    file = daily.journal()
    kept = file and {
        "folder": backups.folder_of(file),
        "names": backups.listed(file),
        "most": backups.KEPT,
    }
    return render_template("campaign.html", told=told, seal=seal, location=location, backups=kept)


@blueprint.get("/campaign")
def show() -> str:
    campaign, typed = visit().campaign, request.args.get("seal")
    try:
        verdict = None if typed is None else campaign.verify(*filter(None, [typed.strip()]))
    except Refusal as refusal:
        return _page([Line(refusals.message(refusal, advised=False), "bad")])
    seal = verdict.seal if verdict and verdict.fault is None else None
    return _page(proof.verdict(verdict) if verdict else None, seal)


@blueprint.get("/head")
def head() -> ResponseReturnValue:
    """For a page to learn that it is stale."""
    last = visit().campaign.head
    return {"head": last, "seen": visit().mark(last), "campaign": visit().campaign.identity}


@blueprint.get("/kronika-export.jsonl")
def export() -> Response:
    with tempfile.TemporaryDirectory() as folder:
        visit().campaign.export(file := Path(folder, "export.jsonl"))
        return download(file.read_bytes())


@blueprint.get("/journal.csv")
def csv() -> Response:
    return download(b"".join(spreadsheet.log(visit().view.log_pages(), visit().language)))


@blueprint.get("/site.zip")
def published() -> Response:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in site.pages(visit().campaign, visit().language, "players"):
            archive.writestr(name, content)
    return download(data.getvalue())


@blueprint.post("/name")
def name() -> ResponseReturnValue:
    if not desk().logins:
        session["gm"] = maybe_label(request.form.get("gm", "").strip()) or ""
    return redirect(url_for("safekeeping.show"), 303)
