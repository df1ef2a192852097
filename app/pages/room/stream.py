"""How a room's page follows it: by one event stream or, failing that, by requests that wait.

Either carries JSON: `parts` has the edits for each part that has changed, `frame` a new frame,
`edition` comes first, and `gone` last. The page says what it has by `have`, a list of stamps.
"""

import asyncio
from contextlib import suppress
from typing import Annotated

import orjson
from fastapi import APIRouter, Query, Response

from ... import clock
from ...rooms.model.errors import Refusal, RoomDamaged, RoomNotFound
from ...rooms.runtime.watching import QUIET_SECONDS, Watch
from ...web.stream import EventStream, until_disconnected
from ..edits import edits_json, stamp
from ..refusals import in_words
from ..security import check_same_origin
from ..templating import render
from ..visitor import Visiting, Visitor
from .screen import Parts, Screen
from .surroundings import changes_at

router = APIRouter()

Message = dict[str, object]
Stamps = Annotated[str, Query(max_length=4096)]

# An event and not a comment, which the page's watchdog would never hear of.
_PING = b"data: {}\n\n"
_BETWEEN_REQUESTS = 5  # seconds for which a page that has been answered still counts as here


@router.get("/r/{room_id}/events")
async def follow_page(
    room_id: str, visitor: Visiting, have: Stamps = "", hidden: bool = False
) -> Response:
    try:
        watch = await _watch(visitor, room_id, hidden)
    except (RoomNotFound, RoomDamaged) as refusal:
        farewell = b"data: %b\n\n" % orjson.dumps(_farewell(visitor, refusal))
        return visitor.send(farewell, EventStream.media_type)
    return EventStream(watch, _News(visitor, room_id, have).event)


@router.get("/r/{room_id}/news")
async def wait_for_news(
    room_id: str, visitor: Visiting, have: Stamps = "", hidden: bool = False, wait: bool = False
) -> Response:
    """One message. With `wait`, not before there is something to say or a while has passed."""
    try:
        watch = await _watch(visitor, room_id, hidden)
    except (RoomNotFound, RoomDamaged) as refusal:
        return visitor.send(orjson.dumps(_farewell(visitor, refusal)), "application/json")
    news = _News(visitor, room_id, have)
    with watch, until_disconnected(watch, visitor.request.receive):
        message = news.since_last(watch)
        with suppress(TimeoutError):
            async with asyncio.timeout(QUIET_SECONDS):
                while wait and not message and not watch.ended:
                    await watch.wait()
                    message = news.since_last(watch)
        watch.linger(_BETWEEN_REQUESTS)
    return visitor.send(orjson.dumps({**message, "edition": news.edition}), "application/json")


async def _watch(visitor: Visitor, room_id: str, hidden: bool) -> Watch:
    check_same_origin(visitor.request)  # watching shows a seat as online
    return await Watch.open(visitor.rooms, visitor.caller, room_id, page=True, unseen=hidden)


class _News:
    """Remembers what one page has."""

    def __init__(self, visitor: Visitor, room_id: str, have: str) -> None:
        self._visitor = visitor
        self._screen = Screen(visitor, room_id)
        self._have = have
        self._sent: Parts = {}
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
        room, sent = watch.room, self._sent
        frame = self._screen.show(room, watch.presence)
        when = changes_at(room, self._visitor)
        if when and 0 < (soon := when - clock.now()) < QUIET_SECONDS:
            watch.wake_in(soon)

        parts = self._sent = self._screen.parts
        message: Message = {}
        changed: dict[str, object] = {}
        if sent:
            for id, part in parts.items():
                if (old := sent.get(id, "")) != part:
                    changed[id] = edits_json(old, part)
        else:
            have = self._have.split(".")
            changed = {id: [str(part)] for id, part in parts.items() if stamp(part) not in have}
        if changed:
            message["parts"] = changed
        if frame:
            if stamp(frame) not in self._have.split("."):
                message["frame"] = str(frame)
            self._have = stamp(frame)
        return message


def _farewell(visitor: Visitor, refusal: Refusal) -> Message:
    frame = render("room/gone.html", visitor.locale, reason=in_words(refusal, visitor.locale))
    return {"frame": str(frame), "gone": True}
