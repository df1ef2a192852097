"""The cards on offer, by the pick that takes each."""

from typing import NoReturn

from .cards import Card
from .moves import Pick


class Market(dict[Pick, Card]):
    """A dict that cannot be changed. Unlike a `MappingProxyType`, it can be copied and pickled."""

    __slots__ = ()

    def __reduce__(self) -> tuple[type, tuple[dict[Pick, Card]]]:
        return Market, (dict(self),)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("A game's market cannot be changed. Make a copy: dict(game.market)")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse
