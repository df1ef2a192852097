"""Which rotation and which bonus to suggest. It looks no further than this move: planning is the
hint's job. These are preferences, and nothing that is shown as a score comes from here.
"""

from functools import lru_cache
from typing import NamedTuple

from ...rules import Edge, Food, Pick, Stores, Tile
from ...rules.bonuses import spots


class Wish(NamedTuple):
    """The best use that one animal has for a token. The greatest wish gets it."""

    strength: tuple[int, ...]
    animal: int
    food: Food | None


def wish_of(animal: int, stores: Stores, grows: bool, pick: Pick) -> Wish | None:
    """Points now come first, and then the chance of points later."""
    tile = stores.animal
    foods = spots(tile, pick)
    if not foods:
        return None
    room = tile.capacity - len(stores.foods)
    if foods[0] is None:
        waiting = () if room or stores.discarded else stores.trail.foods[tile.capacity :]
        gain = tile.worth(waiting[0]) if waiting else 0
        return Wish((gain, grows, -room, _appetite(tile), -animal), animal, None)
    stored, values = stores.foods, tile.animal.value_of
    gain, value, food = max([(stored.count(food), values[food], food) for food in foods if food])
    return Wish((gain, grows * room, value, -animal), animal, food)


def hunger_of(stores: Stores) -> int:
    """How much an animal stands to gain from a trail that can still grow."""
    return (stores.animal.capacity - len(stores.foods)) * _appetite(stores.animal)


@lru_cache(maxsize=1024)
def tidiness(edges: tuple[Edge, ...], welcomes: tuple[int, ...]) -> tuple[int, ...]:
    """For each rotation of a card whose trails reach `edges`, how well they fit their cell.

    Even where it feeds no one, a card does better to join trails than to end them.
    """
    return tuple(sum(welcomes[(edge + turns) % 4] for edge in edges) for turns in range(4))


def _appetite(animal: Tile) -> int:
    return sum(animal.animal.values) + len(animal.water)
