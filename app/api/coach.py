"""Hints, reviews and the daily forest."""

from datetime import date
from typing import Annotated

from fastapi import Query, Response

from ..rooms import coach, daily
from ..rooms.model import errors
from ..rooms.model.room import Room
from ..rules.formats.shapes import move_shape
from . import requests, responses, wire
from .deps import Anyone, RoomId, WithToken, routes
from .problems import RECORDED, SEATED, refusing

router = routes("Coach and daily forest")


@router.post(
    "/rooms/{id}/hint",
    response_model=responses.Hint,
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
    response_model=responses.Review,
    responses=refusing(*RECORDED),
)
async def start_review(id: RoomId, ask: Anyone) -> Response:
    """Have a finished game's turns judged, in the background. Asking again does no harm."""
    return _review(await coach.ask_for_review(ask.rooms, ask.caller, id), 202)


@router.get("/rooms/{id}/review", response_model=responses.Review, responses=refusing(*RECORDED))
async def get_review(id: RoomId, ask: Anyone) -> Response:
    """The scores by round, and the costliest turns as far as they have been judged."""
    return _review(await ask.rooms.read(ask.caller, id), 200)


@router.get("/daily", response_model=responses.Daily, responses=refusing(errors.NotFound))
async def get_daily(
    ask: Anyone, day: Annotated[date | None, Query(description="By default today, UTC.")] = None
) -> Response:
    """A daily forest's par."""
    found = await daily.of_day(ask.rooms, day.isoformat() if day else daily.today())
    return wire.response(found._asdict())


@router.post("/daily", status_code=201, response_model=responses.Seated, responses=refusing())
async def start_daily(body: requests.NewSeat, ask: Anyone) -> Response:
    """Start a solo game on today's deal."""
    return ask.seat(await daily.begin(ask.rooms, ask.caller, body.name))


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
