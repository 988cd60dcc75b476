"""Making and upgrading the schema, which only Alembic does."""

import contextlib
import itertools
import sqlite3
from pathlib import Path

from sqlalchemy import Connection

from journal.errors import Refusal


def migrations_folder() -> Path:
    package = Path(__file__).parent.parent
    # A wheel carries the migrations inside the package; a checkout has them at its top.
    packaged = package / "migrations"
    return packaged if (packaged / "env.py").exists() else package.parent / "alembic"


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Run the migrations inside the caller's transaction."""
    from alembic import command, config  # slow to import, so only when the schema is behind

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    command.upgrade(settings, revision)


def back_up(path: Path, revision: str) -> None:
    """Copy the file, while the caller holds its write lock.

    SQLite makes the copy: on POSIX, opening and closing the file ourselves would drop that lock.
    """
    names = (path.with_name(f"{path.name}.schema-{revision}-{n}.bak") for n in itertools.count(1))
    backup = next(name for name in names if not name.exists())
    try:
        with (
            contextlib.closing(sqlite3.connect(path)) as source,
            contextlib.closing(sqlite3.connect(backup)) as copy,
        ):
            source.backup(copy)
    except sqlite3.Error as error:
        raise Refusal(
            "{db} must be upgraded for this release, but its backup cannot be written: {cause}. "
            "Check the folder and the free space.",
            db=path,
            cause=error,
        ) from None
