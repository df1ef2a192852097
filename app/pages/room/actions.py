"""What people at a table can do besides move."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from ...rooms import absence, chat, rematch
from ..visitor import Visiting

router = APIRouter(prefix="/r/{room_id}")


@router.post("/chat")
async def say(room_id: str, visitor: Visiting, text: Annotated[str, Form()] = "") -> Response:
    await chat.say(visitor.rooms, visitor.caller, room_id, text)
    return visitor.done()


@router.post("/seats/{seat_id}/bot")
async def hand_to_bot(room_id: str, seat_id: int, visitor: Visiting) -> Response:
    await absence.hand_to_bot(visitor.rooms, visitor.caller, room_id, seat_id)
    return visitor.done()


@router.post("/seats/{seat_id}/back")
async def take_back(room_id: str, seat_id: int, visitor: Visiting) -> Response:
    await absence.take_back(visitor.rooms, visitor.caller, room_id, seat_id)
    return visitor.done()


@router.post("/resume")
async def resume(room_id: str, visitor: Visiting) -> Response:
    await absence.resume(visitor.rooms, visitor.caller, room_id)
    return visitor.done()


@router.post("/end")
async def vote_to_end(room_id: str, visitor: Visiting) -> Response:
    await absence.vote_to_end(visitor.rooms, visitor.caller, room_id)
    return visitor.done()


@router.post("/play-on")
async def withdraw_vote(room_id: str, visitor: Visiting) -> Response:
    await absence.decline_to_end(visitor.rooms, visitor.caller, room_id)
    return visitor.done()


@router.post("/rematch")
async def play_again(room_id: str, visitor: Visiting) -> Response:
    room = await rematch.start(visitor.rooms, visitor.caller, room_id)
    return visitor.redirect(f"/r/{room.id}")
