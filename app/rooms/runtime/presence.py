"""Who is online, and who is away. This is not part of a room, and raises no version."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ... import clock
from ...store.database import Database
from ...store.rooms import presence as stored
from ...store.rooms.presence import Sighting
from ..model.room import Room

SPECTATOR = 0  # in place of a seat's id
_AT_ONCE = 50  # rooms


def hidden(seat: int) -> int:
    """In place of a seat's id, for counting those of its streams whose page is out of sight."""
    return -seat


@dataclass(frozen=True, slots=True)
class Presence:
    online: frozenset[int]  # seats with an open page or stream
    away: frozenset[int]  # people's seats with neither that nor a recent request
    spectators: int
    looking: frozenset[int] = field(default=frozenset(), compare=False)  # online, and in sight


class PresenceTracker:
    """Notes comings and goings in memory, and tells the other processes on each tick."""

    def __init__(self, database: Database, process: str, away_seconds: float) -> None:
        self._database = database
        self._process = process
        self._away_seconds = away_seconds
        self._streams: Counter[tuple[str, int]] = Counter()
        self._untold: dict[tuple[str, int], float] = {}

    def note(self, room_id: str, seats: Iterable[int], streams: int = 0) -> None:
        """These seats were seen just now, opening (1) or closing (-1) a stream or neither."""
        now = clock.now()
        for seat in seats:
            place = (room_id, seat)
            self._untold[place] = now
            if streams:
                self._streams[place] += streams
                if not self._streams[place]:
                    del self._streams[place]

    async def of(self, room: Room) -> Presence:
        return self._sum_up(room, await self._database.read(stored.in_rooms, [room.id]))

    async def of_all(self, rooms: list[Room]) -> list[Presence]:
        """Own streams are not read back, so `away` is exact only in a tick, after `tell`."""
        by_room, room_ids = defaultdict(list), [room.id for room in rooms]
        for sighting in await self._database.read(stored.in_rooms, room_ids, self._process):
            by_room[sighting.room_id].append(sighting)
        present = []
        for number, room in enumerate(rooms, 1):
            present.append(self._sum_up(room, by_room[room.id]))
            if number % _AT_ONCE == 0:
                await asyncio.sleep(0)  # so that no move waits for a thousand rooms
        return present

    async def tell(self, everything: bool = False) -> None:
        """Write what has changed; or all, if the others had given this process up for dead."""
        if everything:
            self._untold.update(dict.fromkeys(self._streams, clock.now()))
        telling = dict(self._untold)
        if telling:
            await self._database.write(
                stored.report,
                [Sighting(*at, self._process, self._streams[at], t) for at, t in telling.items()],
            )
        for place, seen_at in telling.items():
            if self._untold[place] == seen_at:
                del self._untold[place]

    async def forget_the_long_gone(self) -> None:
        await self._database.write(stored.forget, clock.now() - self._away_seconds)

    def _sum_up(self, room: Room, sightings: list[Sighting]) -> Presence:
        elsewhere: dict[int, int] = {}
        for sighting in sightings:
            if sighting.process != self._process:
                elsewhere[sighting.seat] = elsewhere.get(sighting.seat, 0) + sighting.streams

        def streams(seat: int) -> int:
            return self._streams.get((room.id, seat), 0) + elsewhere.get(seat, 0)

        online = frozenset(seat.id for seat in room.seats if streams(seat.id))
        looking = frozenset(seat for seat in online if streams(seat) > streams(hidden(seat)))
        now = clock.now()
        recently = now - self._away_seconds
        seen = {sighting.seat for sighting in sightings if sighting.seen_at > recently}
        away = frozenset(
            seat.id
            for seat in room.people
            if seat.id not in online
            and seat.id not in seen
            and self._untold.get((room.id, seat.id), 0) <= recently
            and not recently < seat.since <= now  # later than now, if the clock was set back
        )
        return Presence(online, away, streams(SPECTATOR), looking)
