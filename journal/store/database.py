"""One database: its campaigns, and transactions on them."""

import contextlib
import uuid
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Connection, func, insert, select
from sqlalchemy.exc import DBAPIError

from journal.errors import Advice, NoCampaign, Refusal
from journal.files import cannot_write
from journal.store import engines, schema
from journal.store.reader import CampaignRow, Reader
from journal.store.tables import REVISIONS, campaigns
from journal.store.writer import Writer

_SCHEMA_LOCK = 0x6B726F6E
_TABLES = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'table'",
    "postgresql": "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()",
}


class Database:
    def __init__(self, location: str, *, create: bool = False) -> None:
        self._place = engines.locate(location)
        self.name = engines.describe(self._place)
        if isinstance(self._place, Path):
            self._check_file(self._place, create)
        self._engine = engines.open_engine(self._place)
        with self._connect() as connection:
            revision = self._revision(connection)
        if revision is None and not create:
            raise self._missing()
        if revision != REVISIONS[-1]:
            self._upgrade()

    @property
    def file(self) -> Path | None:
        return self._place if isinstance(self._place, Path) else None

    def _check_file(self, path: Path, create: bool) -> None:
        try:
            if path.is_dir():
                raise engines.no_journal(self.name)
            if not path.exists():
                if not create:
                    raise self._missing()
                path.touch()
        except OSError as error:
            raise cannot_write(path, error) from None

    def _missing(self) -> Refusal:
        return NoCampaign(
            "There is no campaign in {db}.",
            Advice("Start one with: kronika init NAME, or name another journal with --db."),
            db=self.name,
        )

    @contextlib.contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise engines.refusal_for(error, self._place) from None

    @contextlib.contextmanager
    def _transaction(self, *, commit: bool = True) -> Iterator[Connection]:
        """Closing the connection rolls back whatever was not committed."""
        with self._connect() as connection:
            for statement in engines.begin_statements(self._place):
                connection.exec_driver_sql(statement)
            yield connection
            connection.exec_driver_sql("COMMIT" if commit else "ROLLBACK")

    def _revision(self, connection: Connection) -> str | None:
        """None for an empty database."""
        tables = set(connection.exec_driver_sql(_TABLES[connection.dialect.name]).scalars())
        if not tables:
            return None
        if not tables >= {"alembic_version", "campaigns", "events"}:
            raise engines.no_journal(self.name)
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if revision not in REVISIONS:
            raise Refusal(
                "{db} was written by a newer release of Krónika, and is left untouched. "
                "Upgrade Krónika to open it.",
                db=self.name,
            )
        return str(revision)

    def _lock_all(self, connection: Connection) -> None:
        if connection.dialect.name == "postgresql":
            connection.execute(select(func.pg_advisory_xact_lock(_SCHEMA_LOCK)))

    def _upgrade(self) -> None:
        with self._transaction() as connection:
            self._lock_all(connection)
            revision = self._revision(connection)
            if revision != REVISIONS[-1]:
                if revision is not None and isinstance(self._place, Path):
                    schema.back_up(self._place, revision)
                schema.upgrade(connection)

    def campaigns(self) -> list[CampaignRow]:
        with self._connect() as connection:
            found = _campaigns(connection)
        if not found:
            raise self._missing()
        return found

    @contextlib.contextmanager
    def read(self, campaign: CampaignRow) -> Iterator[Reader]:
        with self._connect() as connection:
            yield Reader(connection, campaign)

    @contextlib.contextmanager
    def write(self, campaign: CampaignRow, *, commit: bool = True) -> Iterator[Writer]:
        """Judging and appending happen under one lock, so the head cannot move between them."""
        with self._transaction(commit=commit) as connection:
            if connection.dialect.name == "postgresql":
                row = select(campaigns.c.id).where(campaigns.c.id == campaign.id)
                connection.execute(row.with_for_update())
            writer = Writer(connection, campaign)
            yield writer
            writer.flush()

    @contextlib.contextmanager
    def found(self, name: str, identity: str | None = None) -> Iterator[Writer]:
        """Add a campaign, with the events written inside this block."""
        with self._transaction() as connection:
            self._lock_all(connection)
            existing = _campaigns(connection)
            for other in existing:
                if other.uuid == identity or other.name.casefold() == name.casefold():
                    raise Refusal(
                        "{db} already holds the campaign {name}, which is never overwritten.",
                        Advice("Use another --db."),
                        db=self.name,
                        name=other.name,
                    )
            number = max((other.id for other in existing), default=0) + 1
            row = CampaignRow(number, identity or str(uuid.uuid4()), name)
            connection.execute(insert(campaigns).values(id=row.id, uuid=row.uuid, name=row.name))
            writer = Writer(connection, row)
            yield writer
            writer.flush()


def _campaigns(connection: Connection) -> list[CampaignRow]:
    return [CampaignRow(*r) for r in connection.execute(select(campaigns).order_by(campaigns.c.id))]
