"""Server-sent events, as ready-made bytes."""

import asyncio
from collections.abc import Callable, Mapping

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from ..rooms.runtime.watching import Watch

PING = b": ping\n\n"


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
        with self._watch:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            leaving = asyncio.create_task(self._notice_leaving(receive))
            try:
                # In its own task, a wake-up resumes one frame and not the framework's dozen.
                await asyncio.create_task(self._send_events(send))
            finally:
                leaving.cancel()

    async def _send_events(self, send: Send) -> None:
        watch = self._watch
        while not watch.ended:
            body = self._render(watch)
            await send({"type": "http.response.body", "body": body, "more_body": True})
            await watch.wait()
        await send({"type": "http.response.body", "body": b""})

    async def _notice_leaving(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._watch.stop()
