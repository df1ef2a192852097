"""How much space a trail has in which to grow."""

from functools import lru_cache
from typing import NamedTuple

from .sketch.ground import Ground, beside


class Space(NamedTuple):
    reach: int  # the free cells within three steps of a cell, itself included
    exits: int  # its free neighbours


@lru_cache(maxsize=8192)
def spaces(ground: Ground) -> dict[int, Space]:
    """The space around each open spot. A trail that ends anywhere else will never grow."""
    free, found = ground.free, {}
    for spot in ground.open_spots:
        exits = beside(1 << spot) & free
        near = exits | 1 << spot
        for _ in range(2):
            near |= beside(near) & free
        found[spot] = Space(min(near.bit_count(), ground.cards_to_come), exits.bit_count())
    return found
