"""Hints and reviews."""

from fastapi import Response

from ..rooms import coach
from ..rooms.model import errors
from ..rooms.model.room import Room
from ..rules.formats.shapes import move_shape
from . import coach_schemas, wire
from .deps import Anyone, RoomId, WithToken, routes
from .problems import RECORDED, SEATED, refusing

router = routes("Coach and daily forest")


@router.post(
    "/rooms/{id}/hint",
    response_model=coach_schemas.Hint,
    responses=refusing(
        *SEATED, errors.GameNotRunning, errors.HintsOff, errors.NotYourTurn, errors.StaleTurn
    ),
)
async def get_hint(id: RoomId, ask: WithToken) -> Response:
    """The move that the hard bot would play for you. The table sees that you asked."""
    hint = await coach.hint(ask.rooms, ask.caller, id)
    return wire.response({"move": {"turn": hint.turn, **move_shape(hint.move)}, "gain": hint.gain})


@router.post(
    "/rooms/{id}/review",
    status_code=202,
    response_model=coach_schemas.Review,
    responses=refusing(*RECORDED),
)
async def start_review(id: RoomId, ask: Anyone) -> Response:
    """Have a finished game's turns judged, in the background. Asking again does no harm."""
    return _review(await coach.ask_for_review(ask.rooms, ask.caller, id), 202)


@router.get(
    "/rooms/{id}/review", response_model=coach_schemas.Review, responses=refusing(*RECORDED)
)
async def get_review(id: RoomId, ask: Anyone) -> Response:
    """The scores by round, and the costliest turns as far as they have been judged."""
    return _review(await ask.rooms.read(ask.caller, id), 200)


def _review(room: Room, status: int) -> Response:
    review = coach.review_of(room)
    players = [
        {
            "seat": seat,
            "totals": totals,
            "costliest": [
                {
                    "turn": verdict.turn,
                    "played": move_shape(room.log[verdict.turn].move),
                    "better": move_shape(verdict.better),
                    "cost": round(verdict.cost, 1),
                }
                for verdict in review.costliest[seat]
            ],
        }
        for seat, totals in review.totals.items()
    ]
    progress = {"started": review.started, "done": review.done, "judged": review.judged}
    return wire.response({**progress, "turns": review.turns, "players": players}, status)
