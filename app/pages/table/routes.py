"""What the table's scripts ask of the server."""

import asyncio
from typing import Annotated

import orjson
from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel

from ... import clock
from ...rooms import coach, play
from ...rooms.model.errors import GameNotRunning, StaleTurn
from ...rules import Bonus, Food, Move, Pick
from ...rules.formats.shapes import move_shape
from ..visitor import Visiting, Visitor
from . import log
from .staging import outlook
from .suggestions import Trial

router = APIRouter()


class Picked(BaseModel):
    """A card, and the bonus's place if one has been chosen."""

    pick: Pick
    bonus_x: int | None = None
    bonus_y: int | None = None
    bonus_food: Food | None = None

    @property
    def bonus(self) -> Bonus | None:
        if self.bonus_x is None or self.bonus_y is None:
            return None
        return Bonus(self.bonus_x, self.bonus_y, self.bonus_food)


class Tried(Picked):
    seat: int
    round: int
    cards: int  # in the seat's forest. With the round, it shows whether the page is behind.


class Confirmed(Picked):
    turn: int
    x: int
    y: int
    rotation: int


@router.get("/r/{room_id}/staging")
async def stage_card(room_id: str, tried: Annotated[Tried, Query()], visitor: Visiting) -> Response:
    room = await visitor.rooms.read(visitor.caller, room_id)
    seat = visitor.caller.as_holder(room, tried.seat)
    game, _ = play.running(room)
    number = room.order.index(seat.id)
    if (tried.round, tried.cards) != (game.round, len(game.players[number].forest.tiles)):
        raise StaleTurn("The game has moved on.")
    trial = Trial(game, number, tried.pick, tried.bonus)
    # A duel has over a hundred tries, and other rooms' moves should not wait for them all.
    return _json(visitor, await asyncio.to_thread(outlook, trial, visitor.locale))


@router.post("/r/{room_id}/moves")
async def confirm(room_id: str, sent: Annotated[Confirmed, Form()], visitor: Visiting) -> Response:
    move = Move(sent.pick, sent.x, sent.y, sent.rotation, sent.bonus)
    await play.move(visitor.rooms, visitor.caller, room_id, sent.turn, move)
    return visitor.done()


@router.post("/r/{room_id}/hint")
async def ask_for_hint(room_id: str, visitor: Visiting) -> Response:
    hint = await coach.hint(visitor.rooms, visitor.caller, room_id)
    return _json(visitor, {"turn": hint.turn, **move_shape(hint.move)})


@router.get("/r/{room_id}/log")
async def whole_log(room_id: str, visitor: Visiting) -> Response:
    room = await visitor.rooms.read(visitor.caller, room_id)
    if room.game is None:
        raise GameNotRunning
    return visitor.send(log.whole(room, visitor.locale))


@router.get("/now")
async def now(visitor: Visiting) -> Response:
    """The time by which deadlines are kept. A phone's own clock may be far out."""
    return _json(visitor, clock.now())


def _json(visitor: Visitor, data: object) -> Response:
    return visitor.send(orjson.dumps(data), "application/json")
