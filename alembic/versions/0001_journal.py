"""Campaigns, their events and texts, and the guards that keep events as they are.

Never alter `events` in Alembic's batch mode: it rebuilds the table without its triggers.
"""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

REFUSAL = "events are never changed or deleted"


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("uuid", sa.Text, nullable=False, unique=True),
        sa.Column("name", sa.Text, nullable=False, unique=True),
    )
    _create_events()
    op.create_table(
        "texts",
        sa.Column("campaign", sa.Integer, sa.ForeignKey("campaigns.id"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("field", sa.Text, primary_key=True),
        sa.Column("salt", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    if op.get_bind().dialect.name == "sqlite":
        _guard_sqlite()
    else:
        _guard_postgresql()


def _create_events() -> None:
    op.create_table(
        "events",
        sa.Column("campaign", sa.Integer, sa.ForeignKey("campaigns.id"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("batch", sa.Integer, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("day", sa.Integer, nullable=False),
        sa.Column("after", sa.Integer),
        sa.Column("target", sa.Integer),
        sa.Column("audience", sa.Text, nullable=False),
        sa.Column("recorded_by", sa.Text, nullable=False),
        sa.Column("recorded_at", sa.Text, nullable=False),
        sa.Column("meta", sa.Text, nullable=False),
        sa.Column("payload", sa.Text, nullable=False),
        sa.Column("hash", sa.Text, nullable=False),
    )
    op.create_index("events_in_story", "events", ["campaign", "day", "seq"])
    op.create_index("events_by_kind", "events", ["campaign", "kind", "day"])
    for name, column, condition in (
        ("events_displaced", "day", "target IS NOT NULL OR after IS NOT NULL"),
        ("events_by_target", "target", "target IS NOT NULL"),
        ("events_secret", "audience", "audience = 'gm'"),
    ):
        where = sa.text(condition)
        op.create_index(
            name, "events", ["campaign", column], sqlite_where=where, postgresql_where=where
        )


def _guard_sqlite() -> None:
    refuse = f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
    op.execute(f"CREATE TRIGGER events_no_update BEFORE UPDATE ON events {refuse}")
    op.execute(f"CREATE TRIGGER events_no_delete BEFORE DELETE ON events {refuse}")
    # INSERT OR REPLACE deletes the row in its way without firing the delete trigger.
    op.execute(
        "CREATE TRIGGER events_no_replace BEFORE INSERT ON events WHEN"
        " EXISTS (SELECT 1 FROM events WHERE campaign = NEW.campaign AND seq = NEW.seq)"
        f" OR EXISTS (SELECT 1 FROM events WHERE rowid = NEW.rowid) {refuse}"
    )


def _guard_postgresql() -> None:
    op.execute(
        "CREATE FUNCTION events_refuse() RETURNS trigger LANGUAGE plpgsql"
        f" AS $$ BEGIN RAISE EXCEPTION '{REFUSAL}'; END $$"
    )
    op.execute(
        "CREATE TRIGGER events_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON events"
        " FOR EACH STATEMENT EXECUTE FUNCTION events_refuse()"
    )
