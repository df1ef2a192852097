"""How many games a host plays at once, and in all."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition

STALLED_SECONDS = 300  # a table that has been quiet for this long keeps nobody else waiting


class Slots:
    def __init__(self, at_once: int, in_all: int | None) -> None:
        self._at_once = at_once
        self._left = in_all or math.inf
        self._queued: list[str] = []
        self._stirred: dict[str, float] = {}  # the rooms being played, and when each last changed
        self._changed = Condition()

    def wait_for_one_free(self, seconds: float) -> bool:
        """Whether a new visitor could play at once."""
        with self._changed:
            return self._changed.wait_for(lambda: self._free() > len(self._queued), seconds)

    def queue(self, room: str) -> bool:
        """False if the room is queued or being played already."""
        with self._changed:
            if room in self._queued or room in self._stirred:
                return False
            self._queued.append(room)
            return True

    @contextmanager
    def taken(self, room: str) -> Iterator[None]:
        """Waits for a queued room's turn."""
        with self._changed:
            while self._queued.index(room) >= self._free():
                self._changed.wait(1)  # nothing announces that a table has stalled
            self._queued.remove(room)
            self.stir(room)
        try:
            yield
        finally:
            with self._changed:
                del self._stirred[room]
                self._changed.notify_all()

    def stir(self, room: str) -> None:
        with self._changed:
            self._stirred[room] = time.monotonic()

    def count_game(self) -> bool:
        """Whether that was the last one."""
        with self._changed:
            self._left -= 1
            return self._left <= 0

    def _free(self) -> float:
        lately = time.monotonic() - STALLED_SECONDS
        return min(self._at_once, self._left) - sum(at > lately for at in self._stirred.values())
