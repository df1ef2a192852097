"""Who is looking at a room."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Viewer:
    """All that a room's page may depend on, besides the room. Equal viewers can share HTML."""

    locale: str
    seats: tuple[int, ...] = ()  # none for a spectator; several on a shared device
