"""The daily forest's pages."""

from fastapi import APIRouter

from . import result

router = APIRouter()
router.include_router(result.router)
