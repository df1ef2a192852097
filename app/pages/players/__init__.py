"""A player's own pages."""

from fastapi import APIRouter

router = APIRouter()
