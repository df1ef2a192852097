"""Following a room over HTTP: server-sent events as ready-made bytes, and requests that wait."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from ..rooms.model.caller import Caller
from ..rooms.model.room import Room
from ..rooms.runtime.watching import Watch
from .context import rooms_of

PING = b": ping\n\n"
_BODY = "http.response.body"


class EventStream(Response):
    """Sends `render(watch)` at once, and again whenever the watch wakes.

    `render` gives whole events, and a ping when it has no news. While a reader stalls, `send`
    waits and nothing piles up; when it catches up it gets the latest state.
    FastAPI's own SSE route would serialise each event again for every reader.
    """

    media_type = "text/event-stream"

    def __init__(
        self,
        watch: Watch,
        render: Callable[[Watch], bytes],
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self.status_code = 200
        self.background = None
        self.init_headers(
            {
                "cache-control": "no-store, no-transform",
                "x-accel-buffering": "no",
                **(headers or {}),
            }
        )
        self._watch = watch
        self._render = render

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._watch, until_disconnected(self._watch, receive):
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            # In its own task, a wake-up resumes one frame and not the framework's dozen.
            await asyncio.create_task(self._send_events(send))

    async def _send_events(self, send: Send) -> None:
        watch = self._watch
        while not watch.ended:
            # No name holds the event, which would then stay in memory until the next.
            await send({"type": _BODY, "body": self._render(watch), "more_body": True})
            await watch.wait()
        await send({"type": _BODY, "body": b""})


async def newer_than(
    request: Request, caller: Caller, room_id: str, version: int, seconds: float
) -> Room:
    """The room once it is past `version`, or as it is after `seconds`."""
    rooms = rooms_of(request)
    watch = await Watch.open(rooms, caller, room_id)
    with watch, until_disconnected(watch, request.receive), suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while watch.room.version <= version and not watch.ended:
                await watch.wait()
    return await rooms.read(caller, room_id) if watch.room_ended else watch.room


@contextmanager
def until_disconnected(watch: Watch, receive: Receive) -> Iterator[None]:
    """Stop the watch as soon as its client goes."""

    async def notice() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        watch.stop()

    noticing = asyncio.create_task(notice())
    try:
        yield
    finally:
        noticing.cancel()
