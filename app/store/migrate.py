"""Bringing a database up to this release's schema."""

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import func, select

from .database import Database, DatabaseUnavailable, reaching

_MIGRATION_LOCK = 0x5A7E0001


def migrate(database: Database) -> None:
    """Apply what is missing, all or nothing. Several processes may call this at once."""
    config = Config()
    config.set_main_option("script_location", "savernake.migrations:.")
    with reaching(), database.engine.begin() as connection:
        if database.is_postgres:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        else:
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # the driver begins none for DDL
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise DatabaseUnavailable(
                f"It was written by a newer release ({error}). Upgrade Savernake to open it."
            ) from error
