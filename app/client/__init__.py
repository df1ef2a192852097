"""A client for a Savernake server's REST API. These names are public: docs/programming.md."""

from .client import Client
from .errors import ClientError, Refused, Unreachable
from .links import split_link
from .player import Player
from .seat import Seat
from .shapes import Circle, Game, Move, Option, Result, Room

__all__ = [
    "Circle",
    "Client",
    "ClientError",
    "Game",
    "Move",
    "Option",
    "Player",
    "Refused",
    "Result",
    "Room",
    "Seat",
    "Unreachable",
    "split_link",
]
