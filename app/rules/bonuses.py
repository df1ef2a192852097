"""The armadillo's burrow and the goat's water drop."""

from collections.abc import Sequence

from .cards import FOODS, AnimalCard, Food
from .errors import BadBonus
from .forest import Forest, Tile
from .moves import Bonus, Pick

# Where on an animal each token goes: on a food, or for a burrow (None) on the animal itself.
_SPOTS: dict[Pick, tuple[Food | None, ...]] = {Pick.ARMADILLO: (None,), Pick.GOAT: FOODS}
WITH_TOKEN = frozenset(_SPOTS)
_WANTED = {
    Pick.ARMADILLO: "The armadillo's burrow must go on one of your animals: "
    "give that animal's x and y as the bonus, with no food.",
    Pick.GOAT: "The goat's drop must go on a food that has none yet, of one of your animals: "
    "give that animal's x and y, and the food, as the bonus.",
}


def bonuses(forest: Forest, pick: Pick) -> tuple[Bonus, ...]:
    """Every place where this advisor's token may go. Empty if there is none to place."""
    if pick not in _SPOTS:
        return ()
    return tuple([Bonus(a.x, a.y, food) for a in forest.animals for food in spots(a, pick)])


def grant(forest: Forest, pick: Pick, bonus: Bonus | None) -> Forest:
    """The forest with the token placed. A bonus that can be placed must be."""
    old = forest.cells.get(bonus[:2]) if bonus else None
    if bonus is None or old is None or bonus.food not in spots(old, pick):
        if bonuses(forest, pick):
            raise BadBonus(_WANTED[pick])
        if bonus is not None:
            raise BadBonus(f"The pick {pick} has no token to place here. Leave the bonus out.")
        return forest
    return forest.with_changed(old, with_token(old, bonus.food))


def with_token(animal: Tile, food: Food | None) -> Tile:
    """The animal with a drop on this food, or with a burrow if there is no food."""
    burrows = animal.burrows + (food is None)
    water = animal.water if food is None else (*animal.water, food)
    return Tile(animal.x, animal.y, animal.rotation, animal.card, burrows, water)


def spots(tile: Tile, pick: Pick) -> Sequence[Food | None]:
    """Where on this card the token may still go."""
    every = _SPOTS.get(pick, ()) if isinstance(tile.card, AnimalCard) else ()
    return [spot for spot in every if spot not in tile.water] if tile.water else every
