"""The hard bot's advice: a hint during a game, and a review after it."""

from dataclasses import replace
from typing import NamedTuple

from ..bots import Level
from ..bots.coach import Verdict
from ..rules import Move
from .chat import noted
from .jobs.autoplay import bot_move
from .model.caller import Caller
from .model.errors import HintsOff, NotYourTurn
from .model.messages import Kind
from .model.room import Chooser, Room
from .play import running
from .records import record_of
from .runtime.bot_pool import Urgency
from .runtime.service import Rooms

COSTLIEST = 3


class Hint(NamedTuple):
    turn: int
    move: Move
    gain: int  # points at once; the bot may be playing for later ones


class Review(NamedTuple):
    started: bool
    judged: int
    turns: int
    totals: dict[int, list[int]]  # by seat: the score before round 1, and after each round
    costliest: dict[int, list[Verdict]]  # by seat, the worst first; final once all are judged

    @property
    def done(self) -> bool:
        return self.started and self.judged == self.turns


async def hint(rooms: Rooms, caller: Caller, room_id: str) -> Hint:
    """The move that the hard bot would play for the caller. The table sees that it was asked."""
    asked = await rooms.read(caller, room_id)
    caller.seated(asked)
    _, seat = running(asked)
    if not asked.hints_on:
        raise HintsOff
    if not caller.holds(asked, seat.id):
        raise NotYourTurn
    rooms.limits.hints.spend(caller.address)
    move = await bot_move(rooms, asked, Level.HARD, Urgency.HINT, caller.address)

    def decide(room: Room) -> Room:
        running(room, asked.turn)
        if room.turn in room.hinted:
            return room
        return noted(replace(room, hinted=(*room.hinted, room.turn)), Kind.HINT, seat)

    await rooms.change(caller, room_id, decide)
    return Hint(asked.turn, move, asked.after(move, Chooser.PERSON).log[-1].gain)


async def ask_for_review(rooms: Rooms, caller: Caller, room_id: str) -> Room:
    """Have every turn judged in the background. Each verdict is stored as it comes."""
    room = await rooms.read(caller, room_id)
    record_of(room)
    if room.review is not None:
        return room
    rooms.bot_pool.check_room_for(Urgency.BACKGROUND)
    rooms.limits.reviews.spend(caller.address)
    return await rooms.change(
        caller, room_id, lambda room: replace(room, review=()) if room.review is None else room
    )


def review_of(room: Room) -> Review:
    positions = record_of(room).positions()
    # The first position of each round is also the last of the round before.
    marks = {game.round: game for game in reversed(positions) if game.round > 0}
    ends = [marks[number] for number in sorted(marks)]
    if not ends or ends[-1] is not positions[-1]:
        ends.append(positions[-1])
    worst = sorted((v for v in room.review or () if v.cost > 0), key=lambda v: -v.cost)
    return Review(
        started=room.review is not None,
        judged=len(room.review or ()),
        turns=room.turn,
        totals={
            seat: [game.players[number].score.total for game in ends]
            for number, seat in enumerate(room.order)
        },
        costliest={
            seat: [v for v in worst if room.log[v.turn].seat == seat][:COSTLIEST]
            for seat in room.order
        },
    )
