"""So that no game dies when someone walks away: stand-ins, waking a paused room, ending early."""

from dataclasses import replace

from .. import clock
from ..bots import Level
from .chat import noted
from .model.caller import Caller
from .model.errors import Forbidden, SeatNotAway
from .model.messages import Kind
from .model.room import Chooser, Room
from .model.seat import Seat
from .play import running
from .runtime.service import Rooms


async def hand_to_bot(
    rooms: Rooms, caller: Caller, room_id: str, seat_id: int, level: Level = Level.MEDIUM
) -> Room:
    """Let a bot play a person's seat: one's own, or that of someone who has stalled the game."""

    def decide(room: Room) -> Room:
        asker, seat = caller.voice(room), room.seat(seat_id)
        running(room)
        if room.daily:
            raise Forbidden("No bot helps in the daily forest. Play on, or end the game.")
        if seat.bot:
            return room
        own = caller.holds(room, seat_id)
        if not own:
            stalled = stalled_at(room, rooms.config.stalled_seconds)
            if seat != room.to_move or stalled is None or clock.now() < stalled:
                raise SeatNotAway(
                    "Another's seat can go to a bot only in a game with no clock, once they have "
                    f"sat on their turn for {rooms.config.stalled_seconds:g} seconds."
                )
        room = room.with_seat(replace(seat, bot=level)).woken()
        room = noted(room, Kind.HANDED_OVER, seat if own else asker, seat.name)
        heir = next((other for other in room.people if not other.bot), None)
        if own and room.host == seat_id and heir:
            room = noted(replace(room, host=heir.id), Kind.NEW_HOST, heir)
        return room

    return await rooms.change(caller, room_id, decide)


async def take_back(rooms: Rooms, caller: Caller, room_id: str, seat_id: int) -> Room:
    def decide(room: Room) -> Room:
        seat = caller.as_owner(room, seat_id)
        if not seat.bot:
            return room
        if seat == room.to_move:
            room = replace(room, turn_started_at=clock.now())
        return noted(room.with_seat(replace(seat, bot=None)).woken(), Kind.TOOK_BACK, seat)

    return await rooms.change(caller, room_id, decide)


async def resume(rooms: Rooms, caller: Caller, room_id: str) -> Room:
    def decide(room: Room) -> Room:
        caller.seated(room)
        running(room)
        return room.woken() if room.paused else room

    return await rooms.change(caller, room_id, decide)


async def vote_to_end(rooms: Rooms, caller: Caller, room_id: str, *, agree: bool = True) -> Room:
    """The game ends, with the scores as they stand, once all `voters` agree."""

    def decide(room: Room) -> Room:
        mine, (game, _) = {seat.id for seat in caller.seated(room)}, running(room)
        votes = {*room.end_votes, *mine} if agree else {*room.end_votes} - mine
        asker, voted = caller.voice(room), replace(room, end_votes=tuple(sorted(votes)))
        if agree and all(seat.id in votes for seat in voters(room)):
            return noted(replace(voted, game=game.stopped(), ended_early=True), Kind.ENDED, asker)
        if voted.end_votes == room.end_votes:
            return room
        return noted(voted, Kind.VOTED_TO_END, asker) if agree else voted

    return await rooms.change(caller, room_id, decide)


def voters(room: Room) -> list[Seat]:
    """Those still playing: no bot stands in, and the clock did not play their last two moves."""

    def timed_out(seat: Seat) -> bool:
        choosers = [played.by for played in room.log if played.seat == seat.id]
        return choosers[-2:] == [Chooser.CLOCK] * 2

    return [seat for seat in room.people if not seat.bot and not timed_out(seat)]


def stalled_at(room: Room, stalled_seconds: float) -> float | None:
    """From when the others may hand the seat to move to a bot. None if they never may."""
    seat = room.to_move
    if seat is None or seat.bot or room.settings.turn_seconds is not None or room.daily:
        return None
    return room.turn_started_at + stalled_seconds
