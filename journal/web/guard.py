"""Who may use the desk: the Host header, logins, CSRF tokens and the content security policy."""

import hmac
import secrets
import time
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from journal.reports.wording.words import _
from journal.web import logins
from journal.web.desk import desk, local

LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
)
_SECONDS_AFTER_A_MISS = 1

blueprint = Blueprint("guard", __name__)


def csrf_token() -> str:
    return str(session.setdefault("csrf", secrets.token_urlsafe()))


def has_token() -> bool:
    sent = request.form.get("csrf", "")
    return "csrf" in session and hmac.compare_digest(sent.encode(), session["csrf"].encode())


def _host() -> str | None:
    try:
        return urlsplit(f"//{request.headers.get('Host', '')}").hostname
    except ValueError:
        return None


@blueprint.before_app_request
def admit() -> ResponseReturnValue | None:
    # Another site's page can point its own name at this machine, but cannot change that name.
    if _host() not in LOOPBACK | desk().hosts:
        return Response("This desk does not answer to that name.", 400, mimetype="text/plain")
    if request.endpoint == "static":
        return None
    file = desk().logins
    if file and request.endpoint != "guard.login" and not _is_logged_in(logins.read(file)):
        return redirect(
            url_for("guard.login", back=request.full_path if request.method == "GET" else "/")
        )
    # A form that records is shown again with what was typed, so it checks for itself.
    if request.method == "POST" and request.endpoint != "records.send" and not has_token():
        if request.blueprint == "guard":
            abort(403, _("This page is too old. Go back, reload it, and try again."))
        abort(403, _("This page was too old. Check the form, and send it again."))
    return None


def _is_logged_in(known: dict[str, str]) -> bool:
    """A new password, or none, ends the sessions of the old one."""
    name = session.get("gm")
    return name in known and session.get("proof") == logins.fingerprint(known[name])


@blueprint.after_app_request
def protect(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if request.endpoint != "static":
        response.headers.setdefault("Cache-Control", "private, no-cache")
    return response


@blueprint.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    file, name = desk().logins, request.form.get("name", "").strip()
    if file is None:
        return redirect("/")
    if request.method == "GET":
        return render_template("login.html")
    known = logins.read(file)
    # One try at a time, and a pause after a miss, keep guessing slow.
    with logins.trying:
        if not logins.check(known, name, request.form.get("password", "")):
            time.sleep(_SECONDS_AFTER_A_MISS)
            return render_template("login.html", name=name, missed=True), 403
    session.clear()
    session.update(gm=name, proof=logins.fingerprint(known[name]))
    return redirect(local(request.args.get("back")), 303)


@blueprint.post("/logout")
def logout() -> ResponseReturnValue:
    session.clear()
    return redirect("/", 303)
