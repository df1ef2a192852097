"""Copying a SQLite database while a server writes to it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, inspect

from .database import Database, DatabaseUnavailable
from .tables import rooms

_COMPANIONS = ("-wal", "-shm", "-journal")


class BackupFailed(Exception):
    """Nothing was written or replaced. The message says what to do."""


def back_up(database: Database, target: Path, *, replace: bool) -> int:
    """Write one moment of the database to `target`, whole or not at all. Gives its rooms' count."""
    if database.is_postgres:
        raise BackupFailed(
            "PostgreSQL has its own way, which is also safe while servers run:\n"
            '  pg_dump --format custom --file savernake.dump "$SAVERNAKE_DATABASE_URL"\n'
            "Restore into an empty database with: pg_restore --no-owner --dbname URL savernake.dump"
        )
    if not database.read_now(lambda connection: inspect(connection).has_table(rooms.name)):
        raise DatabaseUnavailable(f"{database.url.database} holds no Savernake rooms.")
    try:
        _check_target(Path(str(database.url.database)), target, replace)
        # Beside the target, since only a rename within one disk is atomic.
        with tempfile.TemporaryDirectory(prefix=".savernake-", dir=target.parent) as folder:
            draft = Path(folder, "draft.db")
            draft.touch(0o600)  # it holds undealt cards and private chat
            count = database.read_now(_copy, draft)
            _sync(draft)
            _publish(draft, target, replace)
    except FileExistsError:
        raise BackupFailed(f"{target} exists. Choose another name, or add --force.") from None
    except (OSError, DatabaseUnavailable) as error:
        cause = getattr(error, "strerror", None) or error
        raise BackupFailed(
            f"No backup was made ({cause}). "
            f"Check that {target.absolute().parent} exists, can be written to and has room."
        ) from error
    return count


def _check_target(source: Path, target: Path, replace: bool) -> None:
    own = (Path(f"{source.resolve()}{ending}") for ending in ("", *_COMPANIONS))
    if target.resolve() in own:
        raise BackupFailed(f"{target} is the database itself. Choose another name.")
    for ending in _COMPANIONS:
        # SQLite would lay that file's pages over the copy.
        if Path(f"{target}{ending}").exists():
            raise BackupFailed(f"{target}{ending} shows that name is in use. Choose another.")
    if target.exists() and not replace:
        raise FileExistsError


def _copy(connection: Connection, draft: Path) -> int:
    # One read transaction, which holds up no writer, and fails if a table is damaged.
    connection.exec_driver_sql("VACUUM INTO ?", (str(draft),))
    with closing(sqlite3.connect(draft)) as copy:
        count: int = copy.execute("SELECT count(*) FROM rooms").fetchone()[0]
    return count


def _publish(draft: Path, target: Path, replace: bool) -> None:
    if replace:
        draft.replace(target)
    else:
        try:
            target.hardlink_to(draft)  # unlike a rename, this fails if the name has been taken
        except FileExistsError:
            raise
        except OSError:  # a memory stick has no hard links
            target.touch(exist_ok=False)
            draft.replace(target)
    if os.name == "posix":
        _sync(target.parent)


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
