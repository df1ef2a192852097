"""Looking back on a finished game: its replay, review, picture and record."""

from fastapi import APIRouter

from . import picture, records, replay, review, upload

router = APIRouter()
for _module in (records, upload, replay, review, picture):
    router.include_router(_module.router)
