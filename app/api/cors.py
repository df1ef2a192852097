"""Lets pages on other origins use the API."""

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send


class ApiCors:
    """CORS for the API alone, which reads no cookie. Pages, which do, never get it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._open = CORSMiddleware(
            app,
            allow_origins=["*"],
            allow_methods=["*"],
            allow_headers=["Authorization", "Content-Type", "Idempotency-Key", "Last-Event-ID"],
            expose_headers=["Retry-After", "Content-Disposition"],
            max_age=86400,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        shared = (
            scope["type"] == "http"
            and scope["path"].startswith(("/api/", "/openapi.json"))
            and any(name == b"origin" for name, _ in scope["headers"])
        )
        await (self._open if shared else self._app)(scope, receive, send)
