"""What else the table's scripts ask of the server, besides the requests of a turn."""

import gzip
from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Response

from ... import clock
from ...rooms import coach
from ...rooms.model.errors import GameNotRunning
from ...rules import Placement
from ...rules.formats.shapes import move_shape
from ..assets import release, takes_gzip
from ..replay.reasons import sentence
from ..security import HEADERS
from ..visitor import Visiting, Visitor
from . import log
from .kit import gzipped_kit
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


def _json(visitor: Visitor, data: object) -> Response:
    return visitor.send(orjson.dumps(data), "application/json")
