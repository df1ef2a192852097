"""A SQLite database as files on a disk: its header, its log, and writing one whole."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from .. import clock

COMPANIONS = ("-wal", "-shm", "-journal")


class Header(NamedTuple):
    """See "The Database Header" in SQLite's file format."""

    logged: bool  # in WAL mode, as a live database is and a backup is not
    stamp: int  # PRAGMA user_version


def header(file: FileIO) -> Header:
    file.seek(0)
    start = file.read(64)
    return Header(start[18:19] == b"\2", int.from_bytes(start[60:]))


def log_of(file: Path) -> Path:
    return Path(f"{file.resolve()}-wal")


def has_a_foreign_log(file: Path) -> bool:
    """Whether a backup was put in a database's place, and the old one's log left beside it."""
    with suppress(OSError):
        if log_of(file).stat().st_size and file.stat().st_size:
            with file.open("rb", buffering=0) as raw:
                return not header(raw).logged
    return False


def dated(file: Path, *words: str) -> Path:
    """A free name beside `file`, such as savernake-rescued-2026-12-25-120000.db."""
    at = clock.now()
    while True:
        moment = f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d-%H%M%S}"
        if not (name := file.with_stem("-".join((file.stem, *words, moment)))).exists():
            return name
        at += 1


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """An empty file on the target's disk, since only a rename within one disk is atomic."""
    with tempfile.TemporaryDirectory(prefix=".savernake-", dir=target.parent) as folder:
        draft = Path(folder, "draft.db")
        draft.touch(0o600)  # it will hold undealt cards and private chat
        yield draft


def publish(draft: Path, target: Path, *, replace: bool) -> None:
    """Give a finished draft its name, so that a power cut leaves all of it or none."""
    _sync(draft)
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
        if sys.platform == "darwin":  # where fsync stops at the drive's own cache
            import fcntl

            with suppress(OSError):  # a network disk has no such call
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    finally:
        os.close(handle)
