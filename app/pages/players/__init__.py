"""A player's own pages, and the pieces of other pages that are about them."""

from fastapi import APIRouter

from . import devices, my_games, profile

router = APIRouter()
for _module in (my_games, profile, devices):
    router.include_router(_module.router)
