"""One HTTP connection, with the bounds that uvicorn leaves to a proxy. A host may have none."""

import asyncio
import socket
from contextlib import suppress

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD = 64 * 1024  # a request's line and headers together
REQUEST_SECONDS = 60  # to send a whole request, from its first byte or from connecting
PARTING_SECONDS = 0.8  # for an answer to be finished and read, once the server is stopping


def bound_the_kernel(listener: socket.socket) -> None:
    """Connections inherit these options, on the systems that have them."""
    wanted = {
        "TCP_NODELAY": 1,
        # Else megabytes of old events queue for a reader that stalls, ahead of the latest.
        "TCP_NOTSENT_LOWAT": 32 * 1024,
        "TCP_USER_TIMEOUT": 120_000,  # milliseconds, after which a reader that takes nothing is cut
    }
    for name, value in wanted.items():
        with suppress(AttributeError, OSError):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


class Connection(HttpToolsProtocol):
    _head: int | None = 0  # bytes read towards a request's head; None while in its body
    _arriving = True  # whether the client owes the rest of a request
    _patience: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait_for_the_rest()

    def data_received(self, data: bytes) -> None:
        if self._head is not None:
            self._head += len(data)
        self._arriving = True
        super().data_received(data)
        if self._head is not None and self._head > MAX_HEAD and not self.transport.is_closing():
            self.send_400_response(f"Send at most {MAX_HEAD // 1024} KB of URL and headers.")
        # Nearly every request comes in one piece, and so costs no timer.
        if self._arriving:
            self._wait_for_the_rest()

    def on_headers_complete(self) -> None:
        self._head = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head, self._arriving = 0, False
        self._stop_waiting()
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        """A client whose answer is cut off tries again. Left to uvicorn, it would be told 500."""
        super().shutdown()
        self.loop.call_later(PARTING_SECONDS, self.transport.abort)

    def _wait_for_the_rest(self) -> None:
        if self._patience is None:
            self._patience = self.loop.call_later(REQUEST_SECONDS, self.transport.abort)

    def _stop_waiting(self) -> None:
        if self._patience is not None:
            self._patience.cancel()
            self._patience = None
