"""The store by itself, knowing no game."""

import hashlib
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy.exc import DBAPIError

from journal import Refusal
from journal.store import engines, reader, schema
from journal.store.database import Database
from journal.store.tables import REVISIONS


@pytest.fixture
def database(location):
    database = Database(location, create=True)
    with database.found("First", "0" * 32) as writer:
        writer.append("init", 1, '{"name":"Ő"}', by="Anna")
        writer.append("note", 3, "{}", after=1, audience="gm")
    return database


def execute(location, statement):
    with engines.open_engine(engines.locate(location)).connect() as connection:
        connection.exec_driver_sql(statement)


def events_of(database, number=0):
    with database.read(database.campaigns()[number]) as journal:
        return [event for page in journal.scan() for event in page]


def test_the_hash_covers_the_whole_envelope_and_the_hash_before(database):
    first, second = events_of(database)
    at = first.recorded_at
    head = f"9:kronika-132:{'0' * 32}"
    one = f'{head}1:11:14:init1:11:1--3:all4:Anna32:{at}2:{{}}13:{{"name":"Ő"}}0:'
    two = f"{head}1:21:14:note1:11:31:1-2:gm0:32:{at}2:{{}}2:{{}}64:{first.hash}"
    assert first.hash == hashlib.sha256(one.encode()).hexdigest()
    assert second.hash == hashlib.sha256(two.encode()).hexdigest()
    assert at.endswith("+00:00")


def test_the_database_refuses_to_change_or_delete_an_event(database, location):
    attempts = [
        "UPDATE events SET day = 2",
        "DELETE FROM events WHERE seq = 2",
        "DELETE FROM events",
    ]
    if "://" in location:
        attempts += ["TRUNCATE events", "TRUNCATE campaigns CASCADE"]
    else:
        attempts.append("INSERT OR REPLACE INTO events SELECT * FROM events")
    before = events_of(database)
    for statement in attempts:
        with pytest.raises(DBAPIError, match="never changed or deleted"):
            execute(location, statement)
    assert events_of(database) == before


def test_each_campaign_counts_from_1_and_a_failed_command_leaves_no_gap(database):
    with database.found("Second") as writer:
        writer.append("init", 1, "{}")
    second = database.campaigns()[1]
    with pytest.raises(ZeroDivisionError), database.write(second) as writer:
        writer.append("lost", 1, "{}")
        writer.flush()
        raise ZeroDivisionError
    with database.write(second) as writer:
        writer.append("kept", 1, "{}")
    assert [(e.seq, e.batch, e.kind) for e in events_of(database, 1)] == [
        (1, 1, "init"),
        (2, 2, "kept"),
    ]


def test_a_reader_streams_in_pages_and_never_holds_a_writer_up(database, monkeypatch):
    monkeypatch.setattr(reader, "PAGE", 2)
    monkeypatch.setenv("KRONIKA_WAIT", "1")
    row = database.campaigns()[0]
    with database.write(row) as writer:
        for day in (2, 1, 3):
            writer.append("note", day, "{}")
    seen = []
    with database.read(row) as journal:
        for page in journal.story(1):
            seen.append([seq for seq, *_ in page])
            with database.write(row) as writer:
                writer.append("late", 3, "{}")
    assert seen == [[1, 4], [3, 2], [5]]


def test_an_older_schema_is_upgraded_by_itself_after_a_backup(location, tmp_path):
    with engines.open_engine(engines.locate(location)).connect() as connection:
        schema.upgrade(connection, REVISIONS[0])
    execute(location, "INSERT INTO campaigns VALUES (1, 'u', 'Old')")
    database = Database(location)
    with database.read(database.campaigns()[0]) as journal:
        assert list(journal.checkpoints("any", None)) == []
    if "://" not in location:
        with closing(sqlite3.connect(next(tmp_path.glob("*.bak")))) as backup:
            assert backup.execute("SELECT * FROM alembic_version").fetchall() == [(REVISIONS[0],)]
            assert backup.execute("SELECT name FROM campaigns").fetchall() == [("Old",)]


def test_a_newer_schema_is_refused_untouched(database, location):
    before = events_of(database)
    execute(location, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Refusal, match="newer release"):
        Database(location, create=True)
    assert events_of(database) == before


def test_the_code_knows_every_migration():
    files = sorted((schema.migrations_folder() / "versions").glob("*.py"))
    assert tuple(path.name[:4] for path in files) == REVISIONS
