"""Takes a forest apart, and adds up a number for each feature of each part."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache

from ..sketch.ground import WIDTH
from ..sketch.sketch import Sketch
from ..space import spaces
from . import features
from .features import Features

# From a cell's ports to those of its neighbours.
_NEXT_CELL = (-4 * WIDTH, -4, 4, 4 * WIDTH)


class Encoder:
    """`row` gives a feature's number. Positions share most parts, so each part's sum is cached."""

    def __init__(self, row: Callable[[str], int]) -> None:
        def summed(describe: Callable[..., Features]) -> Callable[..., int]:
            @lru_cache(maxsize=8192)
            def total(*part: Hashable) -> int:
                return sum([row(name) * amount for name, amount in describe(*part).items()])

            return total

        self._ground = summed(features.of_ground)
        self._animal = summed(features.of_animal)
        self._head = summed(features.of_head)
        self._loose_end = summed(features.of_loose_end)
        self._link = summed(features.of_link)
        self._rivals = summed(features.of_rivals)

    def encode(self, sketch: Sketch) -> int:
        larders, around = sketch.larders, spaces(sketch.ground)
        total = self._ground(sketch.ground) + sum(map(self._animal, larders))
        ends = []
        for port, (foods, far) in sketch.loose.items():
            if port >> 2 in around:
                open_ended = far >> 2 in around
                total += self._loose_end(foods, open_ended, around[port >> 2])
                ends.append((port, foods, open_ended))
        heads: list[tuple[int, int]] = []
        for port, animal in sketch.heads.items():
            if port >> 2 in around:
                larder, ways = larders[animal], _ways_from(port)
                total += self._head(larder, around[port >> 2])
                for end, foods, open_ended in ends:
                    if end in ways:
                        total += self._link(larder, foods, open_ended, ways[end])
                for end, other in heads:
                    if end in ways:
                        total += self._rivals(larder, larders[other], ways[end])
                heads.append((port, animal))
        return total


@cache
def _ways_from(port: int) -> dict[int, str]:
    """The ports of this cell and the next ones, and what it would take to lead a trail there."""
    first = port - port % 4
    ways = {first + step + edge: "two cards" for step in _NEXT_CELL for edge in range(4)}
    ways |= {
        first + edge: "a straight" if (port - edge) % 2 == 0 else "a bend" for edge in range(4)
    }
    return ways
