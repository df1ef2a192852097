"""Pages to read and to look back with: the rules, the deck, and all about a finished game."""

from fastapi import APIRouter

from . import picture, records, replay, review, rulebook

router = APIRouter()
for _module in (rulebook, records, replay, review, picture):
    router.include_router(_module.router)
