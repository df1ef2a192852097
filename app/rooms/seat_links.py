"""Opening a seat on another device, and getting a lost one back."""

from dataclasses import replace
from typing import NamedTuple

from .. import clock
from .chat import noted
from .lobby import Seated, acts_as_host, token_for
from .model import tokens
from .model.caller import Caller
from .model.errors import Forbidden, LinkExpired, SeatNotAway
from .model.messages import Kind
from .model.room import Room
from .model.seat import Key, Seat, SeatLink
from .runtime.service import Rooms

LINK_SECONDS = 600
_MAX_KEYS = 16


class Issued(NamedTuple):
    code: str
    expires_at: float

    def path(self, room_id: str) -> str:
        """The code is in the fragment, which reaches no proxy's log and no link preview."""
        return f"/r/{room_id}/claim#{self.code}"


async def issue(rooms: Rooms, caller: Caller, room_id: str, seat_id: int) -> Issued:
    """A link to one's own seat; or from the host, in sight of all, to a seat that is away."""
    away = (await rooms.presence.of(await rooms.read(caller, room_id))).away
    issued = Issued(tokens.new_token(), clock.now() + LINK_SECONDS)

    def decide(room: Room) -> Room:
        asker, seat = caller.voice(room), room.seat(seat_id)
        if own := seat.key(caller.digest):
            generation = own.generation
        elif not acts_as_host(caller, room, away) or not seat.is_person:
            raise Forbidden("Only the host can issue a link to another person's seat. Ask them.")
        elif seat_id not in away:
            raise SeatNotAway("That seat's owner is still here. They can make a link themselves.")
        else:
            generation = max(key.generation for key in seat.keys) + 1
            room = noted(room, Kind.LINK_ISSUED, asker, seat.name)
        link = SeatLink(tokens.digest_of(issued.code), seat_id, generation, issued.expires_at)
        others = (old for old in room.links if old.seat != seat_id and old.expires_at > clock.now())
        return replace(room, links=(*others, link))

    await rooms.change(caller, room_id, decide)
    return issued


async def claim(rooms: Rooms, caller: Caller, room_id: str, code: str) -> Seated:
    """Use a link up. The seat's earlier tokens keep working."""
    token = token_for(caller)
    digest, wanted = tokens.digest_of(token), tokens.digest_of(code)
    opened: list[int] = []

    def decide(room: Room) -> Room:
        link = next((link for link in room.links if link.digest == wanted), None)
        if link is None or link.expires_at < clock.now():
            raise LinkExpired
        opened.append(link.seat)
        seat = room.seat(link.seat)
        room = replace(room, links=tuple(other for other in room.links if other is not link))
        if seat.key(digest):
            return room
        if all(key.generation < link.generation for key in seat.keys):
            room = noted(room, Kind.LINK_USED, seat)
        # When there are too many, the first token of all is never the one to go.
        kept = sorted(seat.keys, key=lambda key: key.generation)[: _MAX_KEYS - 1]
        return room.with_seat(replace(seat, keys=(*kept, Key(digest, link.generation))))

    room = await rooms.change(caller, room_id, decide)
    rooms.presence.note(room_id, opened[-1:])
    return Seated(room, opened[-1], token)


async def reclaim(rooms: Rooms, caller: Caller, room_id: str, seat_id: int) -> Room:
    """Shut out whoever was let into the caller's seat by a link from the host."""

    def decide(room: Room) -> Room:
        seat = caller.as_owner(room, seat_id)
        if not can_reclaim(caller, room, seat):
            return room
        mine = _generation(caller, seat)
        keys = tuple(key for key in seat.keys if key.generation <= mine)
        room = replace(room, links=tuple(link for link in room.links if link.seat != seat_id))
        return noted(room.with_seat(replace(seat, keys=keys)), Kind.RECLAIMED, seat)

    return await rooms.change(caller, room_id, decide)


def can_reclaim(caller: Caller, room: Room, seat: Seat) -> bool:
    if not seat.key(caller.digest):
        return False
    held: list[Key | SeatLink] = [*seat.keys, *(k for k in room.links if k.seat == seat.id)]
    return any(other.generation > _generation(caller, seat) for other in held)


def _generation(caller: Caller, seat: Seat) -> int:
    return next(key.generation for key in seat.keys if key.digest == caller.digest)
