"""The connection to SQLite or PostgreSQL, used from threads so that the event loop never waits."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite

Result = TypeVar("Result")
Args = TypeVarTuple("Args")

_THREADS = 4
_URL_HELP = "Set SAVERNAKE_DATABASE_URL to sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME."


class DatabaseUnavailable(Exception):
    """The database is out of reach, locked or full. The message says why."""


class Database:
    def __init__(self, url: str) -> None:
        self.url = _parse(url)
        self.is_postgres = self.url.get_backend_name() == "postgresql"
        self.engine = _postgres(self.url) if self.is_postgres else _sqlite(self.url)
        self._reading = self.engine
        self._readers = self._writers = ThreadPoolExecutor(_THREADS, "database")
        if self.is_postgres:
            self._reading = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        else:
            # SQLite takes one writer at a time; queueing here is fairer than its sleep and retry.
            self._writers = ThreadPoolExecutor(1, "database-writer")

    def __str__(self) -> str:
        return self.url.set(query={}).render_as_string(hide_password=True)

    async def read(self, query: Callable[[Connection, *Args], Result], *args: *Args) -> Result:
        def work() -> Result:
            with reaching(), self._reading.connect() as connection:
                return query(connection, *args)

        return await asyncio.get_running_loop().run_in_executor(self._readers, work)

    async def write(self, query: Callable[[Connection, *Args], Result], *args: *Args) -> Result:
        """Run `query` in one transaction, which is on disk when this returns."""

        def work() -> Result:
            with reaching(), self.engine.begin() as connection:
                return query(connection, *args)

        return await asyncio.get_running_loop().run_in_executor(self._writers, work)

    def close(self) -> None:
        self._readers.shutdown(wait=False, cancel_futures=True)
        self._writers.shutdown(wait=False, cancel_futures=True)
        self.engine.dispose()


@contextmanager
def reaching() -> Iterator[None]:
    """Turn each driver's ways of failing into one error."""
    try:
        yield
    except exc.IntegrityError:
        raise
    except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error) as error:
        cause = " ".join(str(getattr(error, "orig", error)).split())
        raise DatabaseUnavailable(cause) from error


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes ON CONFLICT, which both databases spell alike."""
    return (postgresql if connection.dialect.name == "postgresql" else sqlite).insert(table)  # type: ignore[no-any-return]


def _parse(text: str) -> URL:
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        raise DatabaseUnavailable(f"The database URL cannot be read. {_URL_HELP}") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise DatabaseUnavailable(f"Games cannot be kept in that kind of database. {_URL_HELP}")


def _sqlite(url: URL) -> Engine:
    try:
        Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DatabaseUnavailable(f"Its folder cannot be made: {error}. {_URL_HELP}") from error
    engine = create_engine(
        url, connect_args={"timeout": 2}, pool_size=_THREADS + 1, hide_parameters=True
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")  # NORMAL can lose commits in a power cut
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def _postgres(url: URL) -> Engine:
    # Without these, a server that vanished holds a thread for a quarter of an hour.
    patience = {"connect_timeout": "3", "tcp_user_timeout": "10000", "keepalives_idle": "10"}
    try:
        return create_engine(
            url.update_query_dict({k: v for k, v in patience.items() if k not in url.query}),
            pool_size=_THREADS,
            hide_parameters=True,
        )
    except ImportError:
        raise DatabaseUnavailable(
            'PostgreSQL needs its driver. In the project\'s folder, run: pip install ".[postgres]"'
        ) from None
