"""The lobby's buttons and switches. The room's stream shows what comes of each."""

import re
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from ...bots import Level
from ...rooms import lobby
from ...rooms.model.errors import AlreadyStarted, InvalidRequest, NameTaken
from ...rules import Mode
from ..visitor import Visiting

router = APIRouter(prefix="/r/{room_id}")

Switch = Literal["shared_trails", "rooster_point", "public", "hints", "locked"]

_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,19}")


@router.post("/seats")
async def seat_another(
    room_id: str, visitor: Visiting, name: Annotated[str, Form()] = ""
) -> Response:
    """One more player on this device."""
    before = await visitor.rooms.read(visitor.caller, room_id)
    seated = await lobby.join(visitor.rooms, visitor.sitter(), room_id, name)
    if visitor.caller.holds(before, seated.seat):
        raise NameTaken
    return visitor.done()


@router.post("/seats/{seat_id}/remove")
async def remove_seat(room_id: str, seat_id: int, visitor: Visiting) -> Response:
    room = await lobby.remove_seat(visitor.rooms, visitor.caller, room_id, seat_id)
    return visitor.done() if visitor.caller.seats(room) else visitor.redirect("/")


@router.post("/bots")
async def add_bot(room_id: str, visitor: Visiting, level: Annotated[Level, Form()]) -> Response:
    await lobby.add_bot(visitor.rooms, visitor.caller, room_id, level)
    return visitor.done()


@router.post("/settings/{setting}")
async def change_setting(
    room_id: str,
    setting: Switch | Literal["mode", "turn_seconds", "seed"],
    visitor: Visiting,
    value: Annotated[str, Form()] = "",
) -> Response:
    """One at a time, so that a page which is behind undoes nothing."""
    change = {setting: _parsed(setting, value.strip())}
    await lobby.configure(visitor.rooms, visitor.caller, room_id, change)
    return visitor.done()


@router.post("/start")
async def start(room_id: str, visitor: Visiting) -> Response:
    with suppress(AlreadyStarted):  # by a second tap, or by someone else: either way as wished
        await lobby.start(visitor.rooms, visitor.caller, room_id)
    return visitor.done()


def _parsed(setting: str, value: str) -> Mode | int | bool | None:
    if setting == "mode":
        if value not in list(Mode):
            raise InvalidRequest(setting, f"use one of {', '.join(Mode)}.")
        return Mode(value)
    if setting in ("turn_seconds", "seed"):
        if value and not _WHOLE_NUMBER.fullmatch(value):
            raise InvalidRequest(setting, "use a whole number, or nothing.")
        return int(value) if value else None
    return value == "on"  # a switch that is off sends nothing
