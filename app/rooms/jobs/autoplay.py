"""What the server does in a room by itself: bots' moves, clocks' moves, and reviews.

Two processes may do the same chore. That wastes a thought and no more, since each result is
stored only if the room is still where the thought began.
"""

import asyncio
import logging

from ... import clock, metrics
from ...bots import Level, choose, simple_move
from ...rules import Move
from ..model.errors import RateLimited, RoomDamaged
from ..model.room import Chooser, Room
from ..play import running
from ..runtime.bot_pool import Urgency
from ..runtime.service import Rooms
from .reviewing import judge_a_turn

log = logging.getLogger(__name__)

_CLOCK_LEVEL = Level.MEDIUM
_DAMAGED_SECONDS = 600


def attend_to(rooms: Rooms, room_id: str) -> None:
    rooms.background.start(("chores", room_id), lambda: _do_all(rooms, room_id))


def is_near(rooms: Rooms, room: Room) -> bool:
    """Whether a chore comes before the next tick, which would otherwise find it."""
    return room.due_at is not None and room.due_at <= clock.now() + rooms.config.tick_seconds


async def bot_move(rooms: Rooms, room: Room, level: Level, urgency: Urgency, asker: str) -> Move:
    game, _ = running(room)
    try:
        move = await rooms.bot_pool.think(
            urgency, asker, choose, level, game, room.bot_seed(room.turn)
        )
        game.play(move)
    except RateLimited:
        raise
    except Exception:
        log.exception("Room %s: the %s bot failed on turn %d", room.id, level, room.turn)
        metrics.BOT_FAILURES.inc()
        return simple_move(game)
    return move


async def _do_all(rooms: Rooms, room_id: str) -> None:
    try:
        room = await rooms.ledger.read(room_id)
    except RoomDamaged:
        # Holding on to the chore keeps each tick from starting it, and logging it, again.
        await asyncio.sleep(_DAMAGED_SECONDS)
        return
    while is_near(rooms, room):
        room = await (judge_a_turn if room.reviewing else _play_a_turn)(rooms, room)
        room = rooms.ledger.known(room_id) or room


async def _play_a_turn(rooms: Rooms, before: Room) -> Room:
    _, seat = running(before)
    move = await bot_move(
        rooms, before, seat.bot or _CLOCK_LEVEL, Urgency.MOVE, rooms.sponsor(before.id)
    )
    play_at = before.deadline or before.turn_started_at + rooms.config.bot_delay
    await asyncio.sleep(max(0, play_at - clock.now()))

    def decide(room: Room) -> Room:
        if (room.turn, room.to_move, room.due_at) != (before.turn, seat, before.due_at):
            return room
        return room.after(move, Chooser.BOT if seat.bot else Chooser.CLOCK)

    return await rooms.ledger.change(before.id, decide)
