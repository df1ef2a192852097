"""How a room's page follows it: by one event stream or, failing that, by requests that wait.

Either carries JSON: `parts` has the edits for each part that has changed, `frame` a new frame,
`edition` comes first, and `gone` last. The page says what it has by `have`, a list of stamps.
"""

from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Request, Response
from starlette.datastructures import QueryParams
from starlette.routing import Route

from ...rooms.model.errors import Refusal, RoomDamaged, RoomNotFound
from ...rooms.runtime.watching import QUIET_SECONDS, Watch
from ...web.stream import EventStream, wait_until
from ..edits import edits_json, stamp
from ..refusals import in_words
from ..security import check_same_origin
from ..templating import render
from ..visitor import Visiting, Visitor, visitor_of
from .screen import FRAME, Parts, Screen

router = APIRouter()

Message = dict[str, object]
_LONGEST_HAVE = 4096
Stamps = Annotated[str, Query(max_length=_LONGEST_HAVE)]

# An event and not a comment, which the page's watchdog would never hear of.
_PING = b"data: {}\n\n"
_BETWEEN_REQUESTS = 5  # seconds for which a page that has been answered still counts as here


async def follow_page(request: Request) -> Response:
    visitor, room_id = await visitor_of(request), request.path_params["room_id"]
    query = QueryParams(request.scope["query_string"])
    have, hidden = query.get("have", "")[:_LONGEST_HAVE], "hidden" in query
    try:
        watch = await _watch(visitor, room_id, hidden)
    except (RoomNotFound, RoomDamaged) as refusal:
        farewell = b"data: %b\n\n" % orjson.dumps(_farewell(visitor, refusal))
        return visitor.send(farewell, EventStream.media_type)
    return EventStream(watch, _News(visitor, room_id, have).event)


# A plain route: FastAPI's own would hold some kilobytes more for as long as each stream is open.
_EVENTS = Route("/r/{room_id}/events", follow_page)
_EVENTS.methods = {"GET"}  # a HEAD would never end
router.routes.append(_EVENTS)


@router.get("/r/{room_id}/news")
async def wait_for_news(
    room_id: str, visitor: Visiting, have: Stamps = "", hidden: bool = False, wait: bool = False
) -> Response:
    """One message. With `wait`, not before there is something to say or a while has passed."""
    try:
        watch = await _watch(visitor, room_id, hidden)
    except (RoomNotFound, RoomDamaged) as refusal:
        return visitor.send(orjson.dumps(_farewell(visitor, refusal)), "application/json")
    news, message = _News(visitor, room_id, have), {}

    def has_news() -> bool:
        message.update(news.since_last(watch))
        return bool(message) or not wait

    with watch:
        await wait_until(visitor.request, watch, has_news, QUIET_SECONDS)
        watch.linger(_BETWEEN_REQUESTS)
    return visitor.send(orjson.dumps({**message, "edition": news.edition}), "application/json")


async def _watch(visitor: Visitor, room_id: str, hidden: bool) -> Watch:
    check_same_origin(visitor.request)  # watching shows a seat as online
    return await Watch.open(visitor.rooms, visitor.caller, room_id, page=True, unseen=hidden)


class _News:
    """Remembers what one page has."""

    def __init__(self, visitor: Visitor, room_id: str, have: str) -> None:
        self._screen = Screen(visitor, room_id)
        self._have = have.split(".")  # until the first message
        self._sent: Parts = {}
        self._stamps: dict[str, str] = {}  # of the parts that are sent whole
        self.edition = self._screen.edition

    def event(self, watch: Watch) -> bytes:
        greeting = not self._sent
        message = self.since_last(watch)
        if greeting:
            message["edition"] = self.edition
        elif not message:
            return _PING
        return b"id: %d\ndata: %b\n\n" % (watch.room.version, orjson.dumps(message))

    def since_last(self, watch: Watch) -> Message:
        live, whole = self._screen.show(watch.room, watch.presence)
        if self._screen.lasts < QUIET_SECONDS:  # or a quiet wake-up comes first
            watch.wake_in(self._screen.lasts)

        changed: dict[str, object] = {}
        if self._sent:
            sent = self._sent
            for id, part in live.items():
                if (old := sent.get(id, "")) != part:
                    changed[id] = edits_json(old, part)
        else:
            changed = {
                id: [str(part)] for id, part in live.items() if stamp(part) not in self._have
            }
        message: Message = {}
        for id, part in whole.items():
            had, self._stamps[id] = self._stamps.get(id), stamp(part)
            if self._stamps[id] not in (had, *self._have):
                if id == FRAME:
                    message["frame"] = str(part)
                else:
                    changed[id] = [str(part)]
        self._sent, self._have = live, []
        return {**message, "parts": changed} if changed else message


def _farewell(visitor: Visitor, refusal: Refusal) -> Message:
    frame = render("room/gone.html", visitor.locale, reason=in_words(refusal, visitor.locale))
    return {"frame": str(frame), "gone": True}
