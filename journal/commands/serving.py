"""The commands for a browser: the GM's desk, and the players' site."""

import os
import sys
import tempfile
import uuid
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from journal.campaign import Campaign
from journal.commands.app import App, argument, command, flag, option
from journal.commands.demo import play_demo
from journal.errors import NoCampaign, Refusal
from journal.reports.formats.document import Line
from journal.reports.wording.words import _
from rules.typed import label

_PORT = 8642
_LOGINS = "The file of GMs' passwords."


@command(
    "serve",
    "serve",
    params=[
        option("--port", "N", f"Default: {_PORT}, or any free one.", type=click.IntRange(0, 65535)),
        flag("--no-browser", "Do not open the page."),
        option(
            "--host",
            "ADDRESS",
            "Listen here, not on the loopback. Needs --logins.",
            default="127.0.0.1",
        ),
        option("--url", "ADDRESS", "The address at which GMs reach it. Needs --logins."),
        option("--logins", "FILE", _LOGINS, type=Path),
    ],
)
def serve(
    app: App,
    port: int | None,
    no_browser: bool | None,
    host: str,
    url: str | None,
    logins: Path | None,
) -> None:
    """Open the GM's desk in a browser."""
    from journal.web.app import create_app  # Flask is slow to import
    from journal.web.desk import Desk

    hosts = _hosts(host, url, logins)
    try:
        if Campaign.names(app.db) and app.name:
            app.name = app.campaign.name
    except NoCampaign:
        pass
    with tempfile.TemporaryDirectory() as demos:
        desk = Desk(
            db=app.db,
            name=app.name,
            language=app.chosen_language,
            gm=os.environ.get("KRONIKA_GM", ""),
            logins=logins,
            hosts=hosts,
            secure=bool(url and url.startswith("https:")),
            make_demo=lambda *which: play_demo(Path(demos, f"{uuid.uuid4()}.db"), *which).location,
        )
        server = _listen(create_app(desk), host, port)
        address = url or f"http://{f'[{host}]' if ':' in host else host}:{server.effective_port}/"
        text = _(
            "The desk is open at {address} while this window is. Ctrl+C closes it.", address=address
        )
        app.show(lambda: [Line(text, "good")], lambda: {"url": address})
        sys.stdout.flush()
        if not no_browser:
            webbrowser.open(address)
        server.run()


def _hosts(host: str, url: str | None, file: Path | None) -> frozenset[str]:
    from journal.web import guard, logins

    if (url or host not in guard.LOOPBACK) and not (file and logins.read(file)):
        raise Refusal(
            "Others could reach the desk there, so each GM needs a login. Add them with: "
            "kronika login NAME --logins FILE. Then give serve that --logins."
        )
    try:
        named = urlsplit(url).hostname if url else host.lower()
    except ValueError:
        named = None
    if not named or named in ("0.0.0.0", "::"):
        raise Refusal("Give the address that GMs will type, like this: --url https://desk.example")
    return frozenset({named})


def _listen(application: Any, host: str, port: int | None) -> Any:
    from waitress.server import create_server

    from journal.web.app import LARGEST_UPLOAD

    # Twice the desk's own limit, so that an upload just past it gets the desk's message.
    limit = 2 * LARGEST_UPLOAD
    try:
        return create_server(
            application,
            host="127.0.0.1" if host == "localhost" else host,
            port=_PORT if port is None else port,
            max_request_body_size=limit,
            threads=8,
        )
    except (OSError, ValueError) as error:
        if port is None:
            return _listen(application, host, 0)
        raise Refusal(
            "The desk cannot listen on {address}: {cause}. Choose another --port or --host.",
            address=f"{host}:{port}",
            cause=getattr(error, "strerror", None) or error,
        ) from None


@command(
    "login",
    "login Anna --logins gms.json",
    params=[
        argument("name", "NAME"),
        option("--logins", "FILE", _LOGINS, "file", type=Path, required=True),
        flag("--remove", "Take the login away."),
    ],
)
def login(app: App, name: str, file: Path, remove: bool | None) -> None:
    """Set a GM's password, for a desk that others can reach.

    It asks for the password, or reads it from standard input.
    """
    from journal.web import logins

    name = label(name)
    password = None
    if not remove and sys.stdin.isatty():
        password = click.prompt(
            _("Password"), hide_input=True, confirmation_prompt=_("Again"), err=True
        )
    elif not remove:
        password = sys.stdin.readline().rstrip("\r\n")
    logins.write(file, name, password)
    app.show(lambda: [Line(_("Wrote {file}.", file=file), "good")], lambda: {"file": str(file)})


@command(
    "publish",
    "publish site",
    params=[
        argument("folder", "FOLDER"),
        flag("--all", "Include secrets, notes and NPCs' numbers.", "whole"),
    ],
)
def publish(app: App, folder: str, whole: bool | None) -> None:
    """Write a site for the players, which opens from disk or from any host."""
    from journal.web import site

    campaign = app.campaign
    count = site.write(
        Path(folder), site.pages(campaign, app.language, "gm" if whole else "players")
    )
    front = Path(folder, "index.html")
    done = Line(_("Wrote the site. Open: {file}", file=front), "good")
    app.show(lambda: [done], lambda: {"file": str(front), "files": count})


COMMANDS = [serve, publish, login]
