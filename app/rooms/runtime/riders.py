"""What is stored together with a change to a room, or not at all: results and alerts."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from ..model.room import Room


class Rider(NamedTuple):
    write: Callable[[Any], object]  # given the connection; runs again after a rollback
    done: Callable[[], object] = lambda: None  # on the event loop, after the commit


# Given the room before (None for a new one) and after. Nearly every change has no rider.
RiderFor: TypeAlias = Callable[[Room | None, Room], Rider | None]
