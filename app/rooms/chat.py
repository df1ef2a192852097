"""Talk at the table, and the notices that appear among it."""

from dataclasses import replace

from .. import clock
from ..store.writing import KEPT_MESSAGES
from .model.caller import Caller
from .model.messages import Kind, Message
from .model.room import Room
from .model.seat import Seat
from .model.text import clean_chat
from .runtime.service import Rooms


async def say(rooms: Rooms, caller: Caller, room_id: str, text: str) -> Message:
    speaker = caller.voice(await rooms.read(caller, room_id))
    text = clean_chat(text)
    rooms.limits.chat.spend((room_id, speaker.id))
    room = await rooms.change(
        caller, room_id, lambda room: noted(room, Kind.CHAT, caller.voice(room), text)
    )
    return room.messages[-1]


def readable(room: Room, *, seated: bool) -> list[Message]:
    """Chat is for those seated, since anyone can watch a public room. Notices are for all."""
    return [message for message in room.messages if seated or message.kind is not Kind.CHAT]


def noted(room: Room, kind: Kind, seat: Seat, text: str = "") -> Room:
    message = Message(room.said + 1, kind, seat.id, seat.name, clock.now(), text)
    return replace(room, messages=(*room.messages, message)[-KEPT_MESSAGES:])
