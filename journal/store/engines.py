"""Connecting to SQLite or PostgreSQL, and saying in plain words why that failed."""

import functools
import os
import sqlite3
import sys
from pathlib import Path

from sqlalchemy import URL, Engine, NullPool, create_engine, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from journal.errors import Advice, Refusal

WAIT_SECONDS = 20
"""How long to wait for another GM's command. KRONIKA_WAIT overrides it."""


_DRIVER = "psycopg[binary]>=3.2.1"


def _python() -> str:
    return f'"{sys.executable}"' if " " in sys.executable else sys.executable


def _wait() -> int:
    typed = os.environ.get("KRONIKA_WAIT", "")
    return min(max(int(typed), 1), 3600) if typed.isdecimal() else WAIT_SECONDS


def locate(location: str) -> Path | URL:
    if "://" not in location:
        return Path(location)
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        raise _bad_address() from None
    if url.get_backend_name() == "sqlite" and url.database:
        return Path(url.database)
    # An unescaped @ in a password ends up in the host, and from there in the driver's messages.
    if url.get_backend_name() not in ("postgresql", "postgres") or "@" in (url.host or ""):
        raise _bad_address()
    return url.set(drivername="postgresql+psycopg")


def _bad_address() -> Refusal:
    return Refusal(
        "The database must be a file name, or an address like postgresql://user:password@host/name "
        "(write an @ in the password as %40)."
    )


def describe(place: Path | URL) -> str:
    """A name for messages, which never holds a password."""
    if isinstance(place, Path):
        return str(place)
    port = f":{place.port}" if place.port else ""
    return f"postgresql://{place.host or ''}{port}/{place.database or ''}"


def open_engine(place: Path | URL) -> Engine:
    """Every statement commits by itself, unless the store has sent its own BEGIN."""
    if isinstance(place, Path):
        return _sqlite_engine(place)
    try:
        return _postgresql_engine(place, _wait())
    except ImportError:
        raise Refusal(
            "PostgreSQL needs an extra package. Install it with: {command}",
            # The Python that is running, which is often not the one that was typed.
            command=f'{_python()} -m pip install "{_DRIVER}"',
        ) from None


@functools.lru_cache(maxsize=8)
def _sqlite_engine(path: Path) -> Engine:
    """It holds no connection, but its compiled queries: the desk opens one for each request."""
    return create_engine(
        "sqlite://",
        creator=lambda: _connect_sqlite(path),
        poolclass=NullPool,
        isolation_level="AUTOCOMMIT",
    )


@functools.lru_cache(maxsize=8)
def _postgresql_engine(place: URL, wait: int) -> Engine:
    return create_engine(
        place,
        poolclass=NullPool,
        isolation_level="AUTOCOMMIT",
        connect_args={"connect_timeout": wait, "client_encoding": "utf8"},
    )


def begin_statements(place: Path | URL) -> list[str]:
    if isinstance(place, Path):
        # A plain BEGIN takes the write lock late, and then fails without waiting for it.
        return ["BEGIN IMMEDIATE"]
    return ["BEGIN ISOLATION LEVEL READ COMMITTED", f"SET LOCAL lock_timeout = '{_wait()}s'"]


def _connect_sqlite(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path.absolute(), timeout=_wait())
    try:
        # The rollback journal stays: GMs copy the file, and a copy of a WAL database can be empty.
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA secure_delete = ON")
        # Writing pages out early would lock readers out for the rest of a long command.
        connection.execute("PRAGMA cache_spill = 20000")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def no_journal(name: str) -> Refusal:
    return Refusal(
        "{db} is not a Krónika journal.",
        Advice("Name the right one with --db, or give init another file."),
        db=name,
    )


def refusal_for(error: DBAPIError, place: Path | URL) -> Refusal:
    name = describe(place)
    code = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", "")
    code = code or ""
    if code == "SQLITE_NOTADB":
        return no_journal(name)
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "55P03")):
        return Refusal(
            "{db} is locked by another command or program. Nothing was recorded. "
            "Close that program or let it finish, then try again.",
            db=name,
        )
    if code == "42501":
        return Refusal(
            "Your role lacks a right in {db}: {cause}. Nothing was recorded. "
            "Ask the server's owner for the grants that the manual's page on PostgreSQL gives.",
            db=name,
            cause=str(error.orig).strip().partition("\n")[0],
        )
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "25006")):
        return Refusal(
            "{db} is read-only or cannot be opened. Nothing was recorded. "
            "Allow writing to it and to its folder, or work on a copy.",
            db=name,
        )
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "53100")):
        return Refusal(
            "The disk that holds {db} is full or failing. Nothing was recorded. "
            "Free some space, then try again.",
            db=name,
        )
    if code.startswith("SQLITE_CORRUPT"):
        return Refusal("{db} is damaged. Restore it from a backup or an export.", db=name)
    return Refusal(
        "The database {db} failed: {cause}. Check that it is running and that the address"
        " is right.",
        Advice("Before repeating a command, see whether it went through:", "log"),
        db=name,
        cause=_without_password(str(error.orig).strip().partition("\n")[0], place),
    )


def _without_password(text: str, place: Path | URL) -> str:
    if isinstance(place, URL):
        for secret in (place.password, *place.normalized_query.get("password", ())):
            text = text.replace(secret, "***") if secret else text
    return text.rstrip(".")
