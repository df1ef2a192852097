"""What an alert can say."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from ...rooms.model.room import Room
from ...rooms.model.seat import Seat

_WARNING_SHARE = 1 / 5  # of a turn's time, within these bounds:
_WARNING_SECONDS = (7, 3 * 3600)


class AlertKind(StrEnum):
    """These are stored, in the outbox and in players' choices."""

    TURN = "turn"
    CLOCK = "clock"
    NUDGE = "nudge"
    STARTED = "started"
    ENDED = "ended"
    REMATCH = "rematch"
    CIRCLE = "circle"


class Alert(NamedTuple):
    """All that its words are made from."""

    kind: AlertKind
    room: Room  # that a tap opens
    own: list[Seat]  # the reader's seats there
    circle: str = ""  # its name


# The title and the body, in a language given as in Accept-Language. The pages have the words.
Wording: TypeAlias = Callable[[Alert, str], tuple[str, str]]


def warning_at(room: Room) -> float | None:
    """When the running clock is nearly out."""
    deadline = room.deadline
    if deadline is None:
        return None
    least, most = _WARNING_SECONDS
    return deadline - min(max(least, (deadline - room.turn_started_at) * _WARNING_SHARE), most)
