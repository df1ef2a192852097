"""Drawing something again only when what it was drawn from has changed.

Templates are given a stand-in for the room, which notes what they read. So there is no list of
fields to keep in step with them, and a move redraws nothing that does not show it.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from types import MethodType
from typing import TypeVar, cast

from ..memo import per_object
from ..rooms.model.room import Room
from ..rules import Game

Facts = TypeVar("Facts")
Drawn = TypeVar("Drawn")


class Redrawing:
    __slots__ = ("_facts", "_read", "_values")

    def __init__(self) -> None:
        self._read = _getter("id")
        self._values: object = None
        self._facts: object = None

    def if_changed(
        self, draw: Callable[[Room, Facts], Drawn], room: Room, facts: Facts
    ) -> Drawn | None:
        """`draw(room, facts)`, or None if it would give what it gave last time."""
        if _values(room, self._read) == self._values and facts == self._facts:
            return None
        names = {"id"}
        drawn = draw(cast(Room, _Noting(room, names)), facts)
        self._read = _getter(*sorted(names))
        self._values, self._facts = _values(room, self._read), facts
        return drawn

    def earlier_facts(self, room: Room) -> object:
        """For `draw`: the facts of last time if only they have changed since, or else None."""
        return self._facts if self._read(room) == self._values else None


class _Noting:
    __slots__ = ("_names", "_path", "_subject")

    def __init__(self, subject: object, names: set[str], path: str = "") -> None:
        self._subject, self._names, self._path = subject, names, path

    def __getattr__(self, name: str) -> object:
        value = getattr(self._subject, name)
        if isinstance(value, MethodType):
            return MethodType(value.__func__, self)
        if isinstance(value, Game):  # every move makes a new one, but seldom changes `game.over`
            return _Noting(value, self._names, f"{self._path}{name}.")
        self._names.add(self._path + name)
        return value


_getter: Callable[..., Callable[[Room], object]] = lru_cache(maxsize=256)(attrgetter)


@per_object
def _values(room: Room, read: Callable[[Room], object]) -> object:
    """A room's pages mostly read the same things."""
    return read(room)
