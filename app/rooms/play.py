"""Playing a move, trying one, and playing again."""

from dataclasses import replace
from typing import NamedTuple

from .. import clock
from ..rules import Game, Move, Score
from .lobby import started
from .model import tokens
from .model.caller import Caller
from .model.errors import GameNotFinished, GameNotRunning, NotYourTurn, StaleTurn
from .model.room import Chooser, Room, Status
from .model.seat import Seat
from .runtime.service import Rooms


class Tried(NamedTuple):
    turn: int
    seat: int
    score: Score
    gain: int


async def move(rooms: Rooms, caller: Caller, room_id: str, turn: int, move: Move) -> Room:
    """Play a move, once however often it is sent. Returns when it is on disk."""

    def decide(room: Room) -> Room:
        mine = [seat.id for seat in caller.seated(room)]
        rooms.presence.note(room.id, mine)
        if 0 <= turn < room.turn and room.log[turn].seat in mine and room.log[turn].move == move:
            return room
        _, seat = running(room, turn)
        if seat.id not in mine:
            raise NotYourTurn
        if seat.bot:
            room = room.with_seat(replace(seat, bot=None))  # its owner is evidently back
        return room.after(move, Chooser.PERSON)

    return await rooms.ledger.change(room_id, decide)


async def preview(
    rooms: Rooms, caller: Caller, room_id: str, turn: int | None, move: Move
) -> Tried:
    """What this move would bring the seat to move. Nothing is stored."""
    room = await rooms.read(caller, room_id)
    game, seat = running(room, turn)
    mover = room.order.index(seat.id)
    score = game.play(move).players[mover].score
    return Tried(room.turn, seat.id, score, score.total - game.players[mover].score.total)


async def rematch(rooms: Rooms, caller: Caller, room_id: str) -> Room:
    """The room of the next game: same seats, tokens and settings, new deal, already started."""
    old = await rooms.read(caller, room_id)
    caller.seated(old)
    if old.status is not Status.FINISHED:
        raise GameNotFinished
    if old.rematch is None:
        rooms.limits.rooms.spend(caller.address)
        # Everyone who taps at once arrives at the same id, so only one room is made.
        next_id = tokens.room_id(await rooms.derive("rematch", old.id))
        await rooms.ledger.create(started(_same_table(old, next_id, caller), rooms.deck))
        old = await rooms.change(
            caller, old.id, lambda room: room if room.rematch else replace(room, rematch=next_id)
        )
    return await rooms.read(caller, old.rematch or "")


def running(room: Room, turn: int | None = None) -> tuple[Game, Seat]:
    """The game and the seat to move, provided that the game is running and is at `turn`."""
    seat = room.to_move
    if room.game is None or seat is None:
        raise GameNotRunning
    if turn is not None and turn != room.turn:
        raise StaleTurn(f"The game is at turn {room.turn}. Read the room, and choose again.")
    return room.game, seat


def _same_table(old: Room, room_id: str, asker: Caller) -> Room:
    """Bots go on standing in for those who left, but whoever asks for more means to play."""
    now, own = clock.now(), asker.seats(old)
    seats = (replace(seat, bot=None) if seat in own else seat for seat in old.seats)
    return Room(
        id=room_id,
        created_at=now,
        settings=replace(old.settings, seed=None, hints=None if old.daily else old.settings.hints),
        seats=tuple(replace(seat, since=now, request=None) for seat in seats),
        host=old.host,
        seats_made=old.seats_made,
    )
