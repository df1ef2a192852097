"""A circle's pages."""

from fastapi import APIRouter

router = APIRouter()
