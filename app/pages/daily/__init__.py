"""The daily forest's pages."""

from fastapi import APIRouter

from . import page, result

router = APIRouter()
router.include_router(page.router)
router.include_router(result.router)
