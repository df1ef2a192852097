"""Reads and changes rooms. The database is the truth; memory is a cache keyed by version."""

import logging
from collections.abc import Callable
from typing import Any

from ... import metrics
from ...rules import IllegalMove
from ...store import writing
from ...store.committer import Committer
from ...store.database import Database, DatabaseUnavailable, reaching
from ..model.errors import Refusal, RoomDamaged, RoomNotFound, Unavailable
from ..model.room import Chooser, Room, Status
from ..model.tokens import could_be_room_id
from . import codec
from .cache import RoomCache
from .feeds import Feeds
from .riders import RiderFor

log = logging.getLogger(__name__)

_MOVES_BY = {chooser: metrics.MOVES.labels(chooser) for chooser in Chooser}
_TRIES = 100  # each lost race is another writer's win, so only a fault gets this far


class Ledger:
    def __init__(self, database: Database, feeds: Feeds, process: str, cache: RoomCache) -> None:
        self._database = database
        self._committer = Committer(database)
        self._feeds = feeds
        self._process = process
        self._cache = cache
        self.riders: list[RiderFor] = []
        self.on_due: Callable[[Room], None] = lambda room: None

    def known(self, room_id: str) -> Room | None:
        """The room as this process last saw it, which another may have changed since."""
        return self._cache.get(room_id) or self._feeds.room(room_id)

    async def read(self, room_id: str, at_least: int | None = None) -> Room:
        """The room as it is now; or, from memory if possible, at no less than a given version."""
        known = self.known(room_id)
        if known and at_least is not None and known.version >= at_least:
            return known
        room = None
        if could_be_room_id(room_id):
            room = await self._database.read(_load, room_id, known)
        if room is None:
            self._forget(room_id)
            raise RoomNotFound
        if known and room.version < known.version:
            self._forget(room_id)
        return self._remember(room)

    async def create(self, room: Room) -> Room | None:
        """Store a new room. None if its id is taken."""
        stored = await self._store(None, room)
        if stored:
            metrics.ROOMS_CREATED.inc()
            log.info("Room %s created", room.id)
        return stored

    async def change(self, room_id: str, decide: Callable[[Room], Room]) -> Room:
        """Store `decide(room)`, deciding again whenever another writer got there first.

        `decide` may run several times, so it must do nothing but return or raise. Handing back
        the very same room changes nothing, and one with no seats is deleted.
        """
        room, fresh = self.known(room_id), False
        for _ in range(_TRIES):
            if room is None:
                room, fresh = await self.read(room_id), True
            try:
                changed = decide(room)
            except (Refusal, IllegalMove):
                if fresh:
                    raise
                changed = room
            # Only a write proves that memory was up to date. Any other answer needs a look first.
            if changed is room:
                if fresh:
                    return room
            elif not changed.seats:
                if await self._database.write(writing.remove, room_id, room.version):
                    self._forget(room_id)
                    return changed
            elif stored := await self._store(room, changed):
                return stored
            room = None
        raise Unavailable

    async def _store(self, old: Room | None, new: Room) -> Room | None:
        new = new.stored_as(old.version + 1 if old else 1)
        change = codec.change_between(old, new, self._process)
        riders = [rider for rider_for in self.riders if (rider := rider_for(old, new))]
        change.riders = [rider.write for rider in riders]
        if not await self._committer.commit(change):
            return None
        self._remember(new)
        for rider in riders:
            rider.done()
        if old and new.turn > old.turn:
            _MOVES_BY[new.log[-1].by].inc()
        if old and new.status is Status.FINISHED and old.status is not Status.FINISHED:
            metrics.GAMES_FINISHED.inc()
            log.info("Room %s finished after %d moves", new.id, new.turn)
        if new.due_at is not None:
            self.on_due(new)
        return new

    def _remember(self, room: Room) -> Room:
        known = self.known(room.id)
        if known and known.version >= room.version and known.created_at == room.created_at:
            room = known
        self._cache.put(room)
        self._feeds.publish(room)
        return room

    def _forget(self, room_id: str) -> None:
        self._cache.drop(room_id)
        self._feeds.end(room_id)


def _load(connection: Any, room_id: str, known: Room | None) -> Room | None:
    try:
        with reaching():
            return codec.load(connection, room_id, known)
    except DatabaseUnavailable:
        raise
    except Exception as error:
        # Not the error's text: that can quote the stored data, token hashes and all.
        log.error("Room %s is damaged (%s)", room_id, type(error).__name__)
        raise RoomDamaged from None
