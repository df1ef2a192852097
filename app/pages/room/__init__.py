"""A room's page: the lobby, and all that surrounds the table."""

from fastapi import APIRouter

from . import actions, lobby, page, seat_links, stream

router = APIRouter()
for _module in (lobby, page, stream, actions, seat_links):
    router.include_router(_module.router)
