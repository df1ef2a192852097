"""A circle's page, and what can be done from it."""

from fastapi import APIRouter

from . import actions, page

router = APIRouter()
for _module in (page, actions):
    router.include_router(_module.router)
