"""Giving a bot the seat of someone who has twice run out of time, as soon as they are away."""

import asyncio

from ..model.room import Room
from ..model.votes import lapsed, settled
from ..runtime.service import Rooms


async def attend_to(rooms: Rooms, room: Room) -> Room:
    """Look now and, since going away changes no room, keep looking while anyone has lapsed."""
    room = await look(rooms, room)
    if lapsed(room):
        rooms.background.start(("desertion", room.id), lambda: _keep_looking(rooms, room.id))
    return room


async def look(rooms: Rooms, room: Room) -> Room:
    if not lapsed(room):
        return room
    away = (await rooms.presence.of(room)).away
    if settled(room, away) is room:
        return room
    return await rooms.ledger.change(room.id, lambda room: settled(room, away))


async def _keep_looking(rooms: Rooms, room_id: str) -> None:
    while True:
        await asyncio.sleep(rooms.config.tick_seconds)
        if not lapsed(await look(rooms, await rooms.ledger.read(room_id))):
            return
