"""HTML routes, and the view models that templates draw."""

from fastapi import FastAPI

from . import assets, home, language, replay, room, rulebook, table
from .refusals import refused

__all__ = ["install", "refused"]


def install(app: FastAPI) -> None:
    """Add the pages and the static files."""
    for module in (assets, home, language, replay, room, rulebook, table):
        app.include_router(module.router, include_in_schema=False)
