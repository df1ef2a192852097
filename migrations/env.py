"""Run by Alembic. `savernake serve` hands in its connection; the `alembic` command has none."""

from alembic import context
from sqlalchemy import Connection

from savernake.config import Config
from savernake.store.database import Database
from savernake.store.tables import metadata


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if "connection" in context.config.attributes:
    run(context.config.attributes["connection"])
else:
    with Database(Config().database_url).engine.begin() as own:
        run(own)
