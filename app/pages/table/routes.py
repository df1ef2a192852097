"""What the table's scripts ask of the server."""

import gzip
from typing import Annotated

import orjson
from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel

from ... import clock
from ...rooms import coach, play
from ...rooms.model.errors import GameNotRunning, StaleTurn
from ...rooms.model.room import Room
from ...rules import Bonus, Food, Move, Pick, Placement
from ...rules.formats.shapes import move_shape
from ..assets import release, takes_gzip
from ..security import HEADERS
from ..visitor import Visiting, Visitor
from . import log
from .kit import gzipped_kit
from .staging import bonus_choices, outlook
from .trial import Position

router = APIRouter()


class Bonused(BaseModel):
    """The bonus's place, if one has been chosen."""

    bonus_x: int | None = None
    bonus_y: int | None = None
    bonus_food: Food | None = None

    @property
    def bonus(self) -> Bonus | None:
        if self.bonus_x is None or self.bonus_y is None:
            return None
        return Bonus(self.bonus_x, self.bonus_y, self.bonus_food)


class Laid(BaseModel):
    pick: Pick
    x: int
    y: int
    rotation: int


class Seen(BaseModel):
    """Whose forest a page asks about, and enough of it to show whether the page is behind."""

    seat: int
    round: int
    cards: int


class Tried(Seen, Bonused):
    pick: Pick | None = None


class Staged(Seen, Laid):
    pass


class Confirmed(Laid, Bonused):
    turn: int


@router.get("/r/{room_id}/staging")
async def stage_cards(
    room_id: str, tried: Annotated[Tried, Query()], visitor: Visiting
) -> Response:
    shape = outlook(await _position(visitor, room_id, tried), tried.pick, tried.bonus)
    # It fits in two packets, and compressing it would cost a tenth of the request.
    return Response(orjson.dumps(shape), 200, HEADERS, "application/json")


@router.post("/r/{room_id}/moves")
async def confirm(room_id: str, sent: Annotated[Confirmed, Form()], visitor: Visiting) -> Response:
    move = Move(sent.pick, sent.x, sent.y, sent.rotation, sent.bonus)
    await play.move(visitor.rooms, visitor.caller, room_id, sent.turn, move)
    return visitor.done()


@router.post("/r/{room_id}/hint")
async def ask_for_hint(room_id: str, visitor: Visiting) -> Response:
    hint = await coach.hint(visitor.rooms, visitor.caller, room_id)
    return _json(visitor, {"turn": hint.turn, **move_shape(hint.move)})


@router.get("/r/{room_id}/bonuses")
async def list_bonuses(
    room_id: str, staged: Annotated[Staged, Query()], visitor: Visiting
) -> Response:
    position = await _position(visitor, room_id, staged)
    placement = Placement(staged.x, staged.y, staged.rotation)
    return visitor.send(bonus_choices(position, staged.pick, placement, visitor.locale))


@router.get("/r/{room_id}/cards")
async def cards(room_id: str, visitor: Visiting, edition: str = "") -> Response:
    room = await visitor.rooms.read(visitor.caller, room_id)
    if room.game is None:
        raise GameNotRunning
    kit, headers = gzipped_kit(room.game.deal, visitor.locale), dict(HEADERS)
    if edition == f"{release()}-{visitor.locale}":
        headers["cache-control"] = "private, max-age=604800, immutable"
    if not takes_gzip(visitor.request):
        return Response(gzip.decompress(kit), 200, headers, "application/json")
    return Response(kit, 200, {**headers, "content-encoding": "gzip"}, "application/json")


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


async def _position(visitor: Visitor, room_id: str, seen: Seen) -> Position:
    def ask(room: Room) -> Position:
        seat = visitor.caller.as_holder(room, seen.seat)
        game, _ = play.running(room)
        number = room.order.index(seat.id)
        if (seen.round, seen.cards) != (game.round, len(game.players[number].forest.tiles)):
            raise StaleTurn("The game has moved on.")
        return Position(game, number)

    return await visitor.rooms.consult(visitor.caller, room_id, ask)


def _json(visitor: Visitor, data: object) -> Response:
    return visitor.send(orjson.dumps(data), "application/json")
