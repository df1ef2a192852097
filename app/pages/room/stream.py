"""A room page's one event stream: the parts that have changed, as they change."""

from functools import lru_cache
from itertools import starmap

from fastapi import APIRouter, Response

from ... import clock
from ...rooms.model.errors import Refusal, RoomDamaged, RoomNotFound
from ...rooms.runtime.watching import QUIET_SECONDS, Watch
from ...web.stream import EventStream
from .. import table
from ..refusals import in_words
from ..security import check_same_origin
from ..templating import render
from ..visitor import Visiting, Visitor
from .screen import Parts, Screen

router = APIRouter()

# An event and not a comment, which the page's watchdog would never hear of.
_PING = b"event: ping\ndata:\n\n"


@router.get("/r/{room_id}/events")
async def follow_page(
    room_id: str, visitor: Visiting, shape: str = "", turn: int | None = None
) -> Response:
    """`shape` and `turn` are those of the body which the page already has."""
    check_same_origin(visitor.request)  # an open stream shows its seat as online
    try:
        watch = await Watch.open(visitor.rooms, visitor.caller, room_id, page=True)
    except (RoomNotFound, RoomDamaged) as refusal:
        return _farewell(visitor, refusal)
    return EventStream(watch, _News(Screen(visitor), shape, turn))


class _News:
    """Remembers what one page has been sent."""

    def __init__(self, screen: Screen, shape: str, turn: int | None) -> None:
        self._screen = screen
        self._shape = shape
        self._turn = turn
        self._sent: Parts = {}

    def __call__(self, watch: Watch) -> bytes:
        screen, room, sent = self._screen, watch.room, self._sent
        screen.show(room, watch.presence)
        if screen.stalls_at and 0 < (soon := screen.stalls_at - clock.now()) < QUIET_SECONDS:
            watch.wake_in(soon)

        self._sent = parts = {**screen.inside, **screen.outside}
        if screen.shape != self._shape:
            self._shape = screen.shape
            parts = {"room": screen.body(room), **screen.outside}
        elif room.game and not sent:
            kept = table.unchanged_since(room, self._turn)
            parts = {id: part for id, part in parts.items() if id not in kept}
        changed = {id: part for id, part in parts.items() if part != sent.get(id) or id == "room"}
        if not changed:
            return _PING
        greeting = "" if sent else f"event: edition\ndata: {screen.edition}\n\n"
        return _event(changed, f"{greeting}id: {room.version}\n")


def _farewell(visitor: Visitor, refusal: Refusal) -> Response:
    body = render("room/gone.html", visitor.locale, reason=in_words(refusal, visitor.locale))
    events = f"{_event({'room': body}).decode()}event: gone\ndata:\n\n"
    return visitor.send(events, EventStream.media_type)


def _event(parts: Parts, head: str = "") -> bytes:
    return b"".join([head.encode(), b"data: ", *starmap(_morph, parts.items()), b"\n\n"])


@lru_cache(maxsize=32)  # a room's readers wake one after another, and want the same parts
def _morph(id: str, part: str) -> bytes:
    html = f'<hx-partial id="{id}" hx-swap="outerMorph">{part}</hx-partial>'
    # A line break would end the event's data. Between tags and words, a space means the same.
    return html.encode().replace(b"\n", b" ").replace(b"\r", b" ")
