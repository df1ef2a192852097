"""Where `savernake play` keeps a seat or a player, so that it can come back to them."""

import hashlib
import json
import os
import secrets
import sys
from pathlib import Path
from typing import Any

from ..support.failing import fail


def folder() -> Path:
    state = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    return (Path(state) if state else Path.home() / ".local" / "state") / "savernake"


class Kept:
    """One name's seat in one room, or with no room its player, in a file only this user can read.

    The file is locked while it is open. It holds the request's Idempotency-Key from before the
    request is sent, so not even a kill at that moment loses the seat.
    """

    def __init__(self, server: str, room: str | None, name: str) -> None:
        # The server is part of the name, so that no link can have a token sent to another one.
        digest = hashlib.sha256(json.dumps([server, room, name]).encode()).hexdigest()
        self.path = folder() / f"{'seat' if room else 'player'}-{digest[:32]}.json"
        self.name = name
        self.state: dict[str, Any] = {}

    def open(self) -> bool:
        """False if another process has it open."""
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file = os.fdopen(os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600), "r+b")
        except OSError as error:
            fail(
                f"Cannot keep the seat in {self.path.parent}: {error.strerror}. "
                "Set XDG_STATE_HOME to a folder that you can write to."
            )
        try:
            _lock(self._file.fileno())
        except OSError:
            self._file.close()
            return False
        try:
            self.state = json.loads(self._file.read())
            self.state["key"].encode()
        except (ValueError, LookupError, TypeError, AttributeError):  # new, or damaged
            self.start_afresh()
        return True

    def start_afresh(self) -> None:
        self.state = {}
        self.keep(key=secrets.token_urlsafe())

    def keep(self, **facts: object) -> None:
        self.state |= facts
        self._file.seek(0)
        self._file.write(json.dumps(self.state).encode())
        self._file.truncate()
        self._file.flush()
        os.fsync(self._file.fileno())

    def close(self) -> None:
        self._file.close()

    def forget(self) -> None:
        self.close()
        self.path.unlink(missing_ok=True)


def _lock(descriptor: int) -> None:
    """The system lets go of this lock however the process ends."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
