"""Running from a downloaded folder, on a machine that has only Python.

Only the standard library may be imported here.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)


def prepared_python(extras: str = "") -> str:
    """The Python of the folder's own `.venv`, which is made and filled where it needs to be."""
    if tuple(sys.version_info) < OLDEST_PYTHON:
        sys.exit("Krónika needs Python 3.11 or newer. Get it from https://www.python.org/")
    home = FOLDER / ".venv"
    python = str(home / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    # The path is in it because an environment does not survive being moved.
    wanted = hashlib.sha256((FOLDER / "pyproject.toml").read_bytes() + bytes(FOLDER)).hexdigest()
    stamp = home / f"kronika-{extras or 'base'}.stamp"
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Setting up Krónika in {home}. This takes a minute, once.", file=sys.stderr)
        _must([sys.executable, "-m", "venv", str(home)])
        package = f"{FOLDER}[{extras}]" if extras else str(FOLDER)
        _must([python, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", package])
        stamp.write_text(wanted)
    return python


def _must(command: list[str]) -> None:
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit(
            "The set-up failed; the cause is above. It needs the internet once, and a folder that "
            "it can write to. On Debian or Ubuntu, install python3-venv first."
        )


def hand_over(python: str, *arguments: str) -> None:
    try:
        sys.exit(subprocess.call([python, *arguments]))
    except KeyboardInterrupt:
        sys.exit(130)
