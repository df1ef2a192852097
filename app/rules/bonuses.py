"""The armadillo's burrow and the goat's water drop."""

from .cards import FOODS, AnimalCard, Food
from .errors import BadBonus
from .forest import Forest, Tile
from .moves import Bonus, Pick

_WANTED = {
    Pick.ARMADILLO: "The armadillo's burrow must go on one of your animals: "
    "give that animal's x and y as the bonus, with no food.",
    Pick.GOAT: "The goat's drop must go on a food that has none yet, of one of your animals: "
    "give that animal's x and y, and the food, as the bonus.",
}


def bonuses(forest: Forest, pick: Pick) -> tuple[Bonus, ...]:
    """Every place where this advisor's token may go. Empty if there is none to place."""
    if pick not in _WANTED:
        return ()
    return tuple([Bonus(a.x, a.y, food) for a in forest.animals for food in _spots(a, pick)])


def grant(forest: Forest, pick: Pick, bonus: Bonus | None) -> Forest:
    """The forest with the token placed. A bonus that can be placed must be."""
    old = forest.cells.get(bonus[:2]) if bonus else None
    if bonus is None or old is None or bonus.food not in _spots(old, pick):
        if bonuses(forest, pick):
            raise BadBonus(_WANTED[pick])
        if bonus is not None:
            raise BadBonus(f"The pick {pick} has no token to place here. Leave the bonus out.")
        return forest
    if bonus.food is None:
        burrows, water = old.burrows + 1, old.water
    else:
        burrows, water = old.burrows, (*old.water, bonus.food)
    return forest.with_changed(old, Tile(old.x, old.y, old.rotation, old.card, burrows, water))


def _spots(tile: Tile, pick: Pick) -> list[Food | None]:
    """Where on this card the token may go: on a food, or for a burrow (None) the animal itself."""
    if isinstance(tile.card, AnimalCard):
        if pick == Pick.ARMADILLO:
            return [None]
        if pick == Pick.GOAT:
            return [food for food in FOODS if food not in tile.water]
    return []
