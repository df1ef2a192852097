"""What each animal stores for winter, and what a forest scores."""

from typing import NamedTuple

from .cards import Food
from .forest import Forest, Tile
from .trails import trail_of


class Stores(NamedTuple):
    """One animal's part of the score. A discarded animal has no foods and no points."""

    animal: Tile
    foods: tuple[Food, ...]
    points: int
    discarded: bool = False


class Score(NamedTuple):
    total: int
    rooster: int  # the optional point for the rooster token, counted in `total`
    animals: tuple[Stores, ...]  # in the order laid


def score(forest: Forest, rooster: int = 0) -> Score:
    """The forest's score, as if the game ended now."""
    stores: dict[tuple[int, int], Stores] = {}
    for animal in forest.animals:
        trail = trail_of(forest, animal)
        foods = tuple(trail.foods[: animal.capacity])
        mine = Stores(animal, foods, animal.animal.points + sum(map(animal.worth, foods)))
        # Found only if it was laid earlier, which is why it stays on a tie.
        rival = stores.get(trail.meets.cell) if trail.meets else None
        if rival and rival.points >= mine.points:
            mine = _discarded(animal)
        elif rival:
            stores[rival.animal.cell] = _discarded(rival.animal)
        stores[animal.cell] = mine
    animals = tuple(stores.values())
    return Score(sum([each.points for each in animals]) + rooster, rooster, animals)


def _discarded(animal: Tile) -> Stores:
    return Stores(animal, (), 0, discarded=True)
