"""What a host does to the database from the command line, with or without a running server."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from ..config import Config
from ..store import backup, upkeep, writing
from ..store.backup import BackupFailed
from ..store.database import Database, DatabaseUnavailable, names_postgres
from ..store.migrate import check_is_current, migrate
from .model import tokens
from .model.room import Status
from .runtime import codec

__all__ = [
    "BackupFailed",
    "DatabaseUnavailable",
    "Entry",
    "back_up",
    "delete",
    "entries",
    "entry",
    "existing",
    "is_shareable",
    "prepare",
]


class Entry(NamedTuple):
    """One line in the host's list of rooms."""

    id: str
    status: str
    turn: int
    changed_at: datetime | None
    players: tuple[str, ...]
    damaged: bool


def is_shareable(config: Config) -> bool:
    """Whether the database can tell one process of another's moves."""
    return names_postgres(config.database_url)


def prepare(config: Config) -> None:
    """Create or migrate the database."""
    with closing(Database(config.database_url)) as database:
        migrate(database)


def back_up(config: Config, target: Path, *, replace: bool) -> int:
    """Copy the database as it is, whichever release wrote it. Gives the number of rooms."""
    with closing(Database(config.database_url, create=False)) as database:
        return backup.back_up(database, target, replace=replace)


def entries(config: Config, status: Status | None, limit: int | None) -> list[Entry]:
    """Rooms, the most recently changed first."""
    with existing(config) as database:
        found = database.read_now(upkeep.summaries, status and status.value, limit)
        return [_entry(database, summary) for summary in found]


def entry(config: Config, room_id: str) -> Entry | None:
    if not tokens.could_be_room_id(room_id):
        return None
    with existing(config) as database:
        found = database.read_now(upkeep.summary, room_id)
        return _entry(database, found) if found else None


def delete(config: Config, room_id: str) -> None:
    """Running servers notice within a tick, and end the room's streams."""
    with existing(config) as database:
        database.write_now(writing.remove, room_id)


@contextmanager
def existing(config: Config) -> Iterator[Database]:
    """The database, which is neither made nor migrated here."""
    with closing(Database(config.database_url, create=False)) as database:
        database.read_now(check_is_current)
        yield database


def _entry(database: Database, summary: upkeep.Summary) -> Entry:
    try:
        changed_at = datetime.fromtimestamp(summary.changed_at, UTC)
    except (TypeError, ValueError, OverflowError, OSError):
        changed_at = None
    try:
        room = database.read_now(codec.load, summary.id, None)
    except DatabaseUnavailable:
        raise
    except Exception:
        return Entry(summary.id, summary.status, summary.turn, changed_at, (), damaged=True)
    names = tuple(seat.name for seat in room.seats) if room else ()
    return Entry(summary.id, summary.status, summary.turn, changed_at, names, damaged=False)
