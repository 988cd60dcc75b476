"""The file of GMs who may log in: JSON, with a salted hash for each name."""

import hashlib
import re
import threading
from pathlib import Path

import msgspec
from werkzeug.security import check_password_hash, generate_password_hash

from journal import files
from journal.errors import Refusal

SHORTEST_PASSWORD = 10

_HASH = re.compile(r"(?:scrypt(?::\d+){3}|pbkdf2:\w+:\d+)\$\w+\$[0-9a-f]+")

trying = threading.Lock()


def read(file: Path) -> dict[str, str]:
    try:
        text = files.decode(files.read_bytes(file, files.MEGABYTE), str(file)).text
        return msgspec.json.decode(text.strip() or "{}", type=dict[str, str])
    except msgspec.DecodeError:
        raise Refusal(
            "{file} is damaged, or is no file of logins. Make a new one, under another name, "
            "with: kronika login NAME --logins FILE",
            file=file,
        ) from None


def write(file: Path, name: str, password: str | None) -> None:
    """No password takes the login away."""
    known = read(file) if file.exists() else {}
    if password is None:
        if known.pop(name, None) is None:
            raise Refusal(
                "{file} has no login called {name}. Check the name.", file=file, name=name
            )
    elif len(password) < SHORTEST_PASSWORD:
        raise Refusal(
            "A password needs at least {count} characters. Choose a longer one.",
            count=SHORTEST_PASSWORD,
        )
    else:
        known[name] = generate_password_hash(password)
    with files.writing(file) as out:
        Path(out.name).chmod(0o600)
        out.write(msgspec.json.format(msgspec.json.encode(known)))


def check(known: dict[str, str], name: str, password: str) -> bool:
    """An unknown name takes as long as a known one."""
    stored = known.get(name, next(filter(_HASH.fullmatch, known.values()), ""))
    if name in known and not _HASH.fullmatch(stored):
        raise Refusal(
            "This login's password was changed by hand in the file of logins. "
            "Set it again with: kronika login NAME --logins FILE"
        )
    return check_password_hash(stored, password) and name in known


def fingerprint(stored: str) -> str:
    return hashlib.sha256(stored.encode()).hexdigest()
