"""The commands for a browser: the GM's desk, and the players' site."""

import contextlib
import hashlib
import mimetypes
import os
import socket
import sys
import tempfile
import uuid
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from journal import machine
from journal.campaign import Campaign
from journal.commands import ports
from journal.commands.app import App, argument, command, flag, option
from journal.commands.demo import play_demo
from journal.errors import NoCampaign, Refusal
from journal.reports.formats.document import Line
from journal.reports.wording.words import _
from rules.typed import label

_PORT = 8642
_SPARE_PORTS = 9
"""Those after it are tried in order, so that a second start finds the first."""
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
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
    hosts = _hosts(host, url, logins)
    with contextlib.suppress(NoCampaign):
        if Campaign.names(app.db) and app.name:
            app.name = app.campaign.name
    mark = ports.DESK if logins else _mark(app)
    port, listener = _port(app, host, port, None if no_browser or logins else mark)
    address = url or f"http://{f'[{host}]' if ':' in host else host}:{port}/"
    if listener is None:
        _open(app, _("The desk is already open at {address}", address=address), address, False)
        return
    with listener, tempfile.TemporaryDirectory() as demos:
        server = _server(_desk(app, demos, hosts, url, logins), listener, mark)
        text = _(
            "The desk is open at {address} while this window is. Ctrl+C closes it.", address=address
        )
        _open(app, text, address, no_browser)
        server.run()


def _open(app: App, text: str, address: str, no_browser: bool | None) -> None:
    app.show(lambda: [Line(text, "good")], lambda: {"url": address})
    sys.stdout.flush()
    if not no_browser:
        webbrowser.open(address)


def _desk(app: App, demos: str, hosts: frozenset[str], url: str | None, logins: Path | None) -> Any:
    from journal.web.app import create_app  # Flask is slow to import
    from journal.web.desk import Desk
    from journal.web.warming import Warmer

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
    application = create_app(desk)
    Warmer(application)
    return application


def _hosts(host: str, url: str | None, file: Path | None) -> frozenset[str]:
    from journal.web import guard, logins

    known = file and logins.read(file)
    if (url or host not in guard.LOOPBACK) and not known:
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


def _mark(app: App) -> str:
    """The same for two desks only if one can stand in for the other."""
    from journal.store import engines

    place = engines.locate(app.db)
    journal = place.resolve() if isinstance(place, Path) else engines.describe(place)
    what = (journal, app.name, app.chosen_language, os.environ.get("KRONIKA_GM"), machine.PROGRAM)
    return f"{ports.DESK}-{hashlib.sha256(ascii(what).encode()).hexdigest()[:16]}"


def _port(
    app: App, host: str, asked: int | None, twin: str | None
) -> tuple[int, socket.socket | None]:
    """A port with its socket, or with none where the desk marked `twin` has it already."""
    host = "127.0.0.1" if host == "localhost" else host
    for port in [*range(_PORT, _PORT + _SPARE_PORTS + 1), 0] if asked is None else [asked]:
        try:
            listener = ports.take(host, port)
            return listener.getsockname()[1], listener
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            if ports.is_taken(error):
                holder = ports.holder(host, port) if twin else ""
                if holder == twin:
                    return port, None
                is_desk = holder.startswith(ports.DESK)
                cause = _("another Krónika desk has it") if is_desk else _("another program has it")
                if asked is None:
                    passed = _("Port {port} is passed over: {cause}.", port=port, cause=cause)
                    app.warn([Line(passed, "warn")])
    raise Refusal(
        "The desk cannot listen on {address}: {cause}. Choose another --port or --host.",
        address=f"{host}:{port}",
        cause=cause,
    )


def _server(application: Any, listener: socket.socket, mark: str) -> Any:
    from waitress.server import create_server

    from journal.web.app import LARGEST_UPLOAD

    # Python takes these from Windows's registry, where any program may have changed them.
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    # Twice the desk's own limit, so that an upload just past it gets the desk's message.
    limit = 2 * LARGEST_UPLOAD
    return create_server(
        application, sockets=[listener], ident=mark, max_request_body_size=limit, threads=8
    )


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
