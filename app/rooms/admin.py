"""What a host does to the database from the command line, with or without a running server."""

from contextlib import closing

from ..config import Config
from ..store.database import Database
from ..store.migrate import migrate


def prepare(config: Config) -> bool:
    """Migrate the database. Gives whether several processes can share it."""
    with closing(Database(config.database_url)) as database:
        migrate(database)
        return database.is_postgres
