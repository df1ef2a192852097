"""What else the table's scripts ask of the server, besides the requests of a turn."""

import gzip
from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Response

from ... import clock
from ...rooms import coach
from ...rooms.model.errors import GameNotFinished, GameNotRunning
from ...rooms.model.room import Status
from ...rules import Placement
from ...rules.formats.shapes import move_shape
from ..assets import release, takes_gzip
from ..replay.reasons import sentence
from ..security import HEADERS
from ..visitor import Visiting, Visitor
from . import log
from .kit import gzipped_kit
from .results import gzipped_forests
from .staging import bonus_choices
from .turn import Laid, Seen, position_of

router = APIRouter()


class Staged(Seen, Laid):
    pass


@router.post("/r/{room_id}/hint")
async def ask_for_hint(room_id: str, visitor: Visiting) -> Response:
    hint = await coach.hint(visitor.rooms, visitor.caller, room_id)
    why = sentence(hint.reason, hint.room, visitor.locale)
    advice = {"why": why, "names": hint.reason.rival is not None}
    return _json(visitor, {"turn": hint.turn, "advice": advice, **move_shape(hint.move)})


@router.get("/r/{room_id}/bonuses")
async def list_bonuses(
    room_id: str, staged: Annotated[Staged, Query()], visitor: Visiting
) -> Response:
    position = await position_of(visitor, room_id, staged)
    placement = Placement(staged.x, staged.y, staged.rotation)
    return visitor.send(bonus_choices(position, staged.pick, placement, visitor.locale))


@router.get("/r/{room_id}/cards")
async def cards(room_id: str, visitor: Visiting, edition: str = "") -> Response:
    room = await visitor.rooms.read(visitor.caller, room_id)
    if room.game is None:
        raise GameNotRunning
    response = _packed(visitor, gzipped_kit(room.game.deal, visitor.locale), "application/json")
    if edition == f"{release()}-{visitor.locale}":
        response.headers["cache-control"] = "private, max-age=604800, immutable"
    return response


@router.get("/r/{room_id}/forests")
async def final_forests(room_id: str, visitor: Visiting) -> Response:
    room = await visitor.rooms.read(visitor.caller, room_id)
    if room.status is not Status.FINISHED:
        raise GameNotFinished
    return _packed(visitor, gzipped_forests(room, visitor.locale), "text/html")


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


def _packed(visitor: Visitor, gzipped: bytes, media_type: str) -> Response:
    if not takes_gzip(visitor.request):
        return Response(gzip.decompress(gzipped), 200, HEADERS, media_type)
    return Response(gzipped, 200, {**HEADERS, "content-encoding": "gzip"}, media_type)


def _json(visitor: Visitor, data: object) -> Response:
    return visitor.send(orjson.dumps(data), "application/json")
