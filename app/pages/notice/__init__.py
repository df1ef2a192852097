"""What the server stores about a player, and for how long."""

from fastapi import APIRouter

router = APIRouter()
