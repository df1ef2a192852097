"""The server's pulse: what each process does every tick, with nobody asking."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from time import monotonic, time

from ..live.postgres import listen
from ..store import processes, reading
from ..store.database import DatabaseUnavailable
from ..store.writing import CHANNEL
from . import chores
from .errors import RoomDamaged
from .room import Room
from .service import Rooms
from .upkeep import expire

log = logging.getLogger(__name__)

_MISSED_BEATS = 2.5  # after this many ticks of silence, a process counts as dead
_DUE_AT_ONCE = 1_000
_UPKEEP_SECONDS = 3600


@asynccontextmanager
async def on_duty(rooms: Rooms) -> AsyncIterator[None]:
    """Keep the rooms going for as long as the block runs, then let go of everything."""
    steward = Steward(rooms)
    rooms.ledger.on_due = steward.note_due
    await steward.tick()  # before any request, so that clocks get their downtime back first
    rooms.background.start("ticks", steward.keep_ticking)
    if rooms.database.is_postgres:
        url = rooms.database.engine.url.render_as_string(hide_password=False)
        rooms.background.start("listening", lambda: listen(url, CHANNEL, steward.note_version))
    try:
        yield
    finally:
        rooms.feeds.close()
        await rooms.background.stop()
        rooms.thinkers.close()
        with suppress(DatabaseUnavailable, TimeoutError):
            await asyncio.wait_for(rooms.presence.tell(), 0.5)
        rooms.database.close()


class Steward:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._new = True
        self._failing = False
        self._upkeep_at = 0.0
        self._heard: dict[str, int] = {}

    def note_due(self, room: Room) -> None:
        if chores.is_near(self._rooms, room):
            chores.attend_to(self._rooms, room.id)

    def note_version(self, room_id: str, version: int) -> None:
        watched = self._rooms.feeds.room(room_id)
        if watched and watched.version < version:
            self._heard[room_id] = max(version, self._heard.get(room_id, 0))
            self._rooms.background.start(("catch up", room_id), partial(self._catch_up, room_id))

    async def keep_ticking(self) -> None:
        while True:
            await asyncio.sleep(self._rooms.config.tick_seconds)
            await self.tick()

    async def tick(self) -> None:
        try:
            await self._look_at_watched_rooms()
            await self._beat()
            await self._find_chores()
        except DatabaseUnavailable as error:
            if not self._failing:
                log.error("The database cannot be used, so changes get 503 for now: %s", error)
            self._failing = True
        except Exception:
            log.exception("A tick failed")
        else:
            if self._failing:
                log.info("The database can be used again")
            self._new = self._failing = False

    async def _beat(self) -> None:
        rooms = self._rooms
        silence = rooms.config.tick_seconds * _MISSED_BEATS
        known = await rooms.database.write(processes.beat, rooms.process, time(), silence)
        await rooms.presence.tell(everything=not known)

    async def _look_at_watched_rooms(self) -> None:
        """A notification can be lost, and a room can be deleted without one."""
        rooms, feeds = self._rooms, list(self._rooms.feeds.open.values())
        if not feeds:
            return
        versions = await rooms.database.read(reading.versions, [feed.room.id for feed in feeds])
        for feed in feeds:
            if feed.room.id in versions:
                self.note_version(feed.room.id, versions[feed.room.id])
            else:
                rooms.feeds.end(feed.room.id)
        if on_pages := [feed for feed in feeds if feed.page_bells]:
            present = await rooms.presence.of_all([feed.room for feed in on_pages])
            for feed, presence in zip(on_pages, present, strict=True):
                rooms.feeds.show(feed, presence)

    async def _catch_up(self, room_id: str) -> None:
        try:
            while version := self._heard.pop(room_id, None):
                await self._rooms.ledger.read(room_id, at_least=version)
        except RoomDamaged:
            self._rooms.feeds.end(room_id)  # its readers reconnect, and are told
        finally:
            self._heard.pop(room_id, None)

    async def _find_chores(self) -> None:
        rooms = self._rooms
        # After a restart the old process does not count as dead yet; its games should not wait.
        whose = None if self._new else rooms.process
        until = time() + rooms.config.tick_seconds
        for room_id in await rooms.database.read(processes.due, whose, until, _DUE_AT_ONCE):
            chores.attend_to(rooms, room_id)
        if monotonic() >= self._upkeep_at:
            self._upkeep_at = monotonic() + _UPKEEP_SECONDS
            rooms.background.start("upkeep", lambda: expire(rooms))
