"""HTML routes, and the view models that templates draw."""

from fastapi import FastAPI, Request, Response

from ..rooms.errors import Refusal


def install(app: FastAPI) -> None:
    """Add the pages and the static files."""


def refused(request: Request, refusal: Refusal) -> Response:
    return Response(str(refusal), refusal.status, media_type="text/plain")
