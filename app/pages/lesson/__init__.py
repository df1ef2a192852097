"""A first game that teaches."""

from fastapi import APIRouter

router = APIRouter()
