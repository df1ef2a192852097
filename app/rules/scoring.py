"""What each animal stores for winter, and what a forest scores."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .cards import Food, Value
from .forest import Forest, Tile
from .moves import Cell
from .trails import Walk, trail_of


@dataclass(frozen=True)
class Stores(Value):
    """One animal's part of the score. A discarded animal has no foods and no points."""

    animal: Tile
    foods: tuple[Food, ...]
    points: int
    trail: Walk = field(repr=False, compare=False)
    discarded: bool = False


class Score(NamedTuple):
    total: int
    rooster: int  # the optional point for the rooster token, counted in `total`
    animals: tuple[Stores, ...]  # in the order laid


def score(forest: Forest, rooster: int = 0) -> Score:
    """The forest's score, as if the game ended now."""
    return rescore(Score(rooster, rooster, ()), forest, ())


def rescore(before: Score, forest: Forest, changed: Collection[Cell]) -> Score:
    """The same, given the score before a card or a token went to the `changed` cells.

    A trail can only change at its ends, so most animals keep the very same `Stores`. Two that
    share a trail are each other's end, so they walk again together or not at all.
    """
    animals = [*before.animals]
    walked: dict[Cell, int] = {}
    for number, animal in enumerate(forest.animals):
        cell = animal.x, animal.y
        known = number < len(animals)
        if known and cell not in changed and animals[number].trail.end not in changed:
            continue
        trail = trail_of(forest, animal)
        foods = tuple(trail.foods[: animal.capacity])
        points = animal.animal.points + sum(map(animal.worth, foods))
        animals[number : number + 1] = [Stores(animal, foods, points, trail)]
        if trail.meets and (earlier := walked.get(trail.end)) is not None:
            loser = earlier if animals[earlier].points < points else number
            animals[loser] = replace(animals[loser], foods=(), points=0, discarded=True)
        walked[cell] = number
    total = sum([stores.points for stores in animals]) + before.rooster
    return Score(total, before.rooster, tuple(animals))
