"""What one server process needs to look after alerts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ...rooms.runtime.riders import RiderFor
from ...rooms.runtime.service import Rooms


class Alerts:
    def __init__(self, rooms: Rooms) -> None:
        self.rooms = rooms
        self.riders: list[RiderFor] = []

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        yield
