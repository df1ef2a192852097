"""The daily forest."""

from datetime import date
from typing import Annotated

from fastapi import Query, Response

from ..rooms import daily
from ..rooms.model import errors
from . import daily_schemas, requests, responses, wire
from .deps import Anyone, routes
from .problems import refusing

router = routes("Coach and daily forest")


@router.get("/daily", response_model=daily_schemas.Daily, responses=refusing(errors.NotFound))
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
