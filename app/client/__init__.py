"""A client for a Savernake server's REST API. These names are public: docs/programming.md."""

from .client import Client, Seat
from .errors import ClientError, Refused, Unreachable
from .links import split_link
from .shapes import Game, Move, Option, Room

__all__ = [
    "Client",
    "ClientError",
    "Game",
    "Move",
    "Option",
    "Refused",
    "Room",
    "Seat",
    "Unreachable",
    "split_link",
]
