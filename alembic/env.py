"""Krónika runs its migrations itself, in a transaction that it has opened and will commit."""

from alembic import context

connection = context.config.attributes.get("connection")
if connection is None:
    raise SystemExit("Open the journal with any kronika command: it upgrades the schema by itself.")

context.configure(connection=connection, transactional_ddl=True)
with context.begin_transaction():
    context.run_migrations()
