"""The armadillo's burrow and the goat's water drop."""

from .cards import FOODS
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
    if pick == Pick.ARMADILLO:
        return tuple([Bonus(animal.x, animal.y) for animal in forest.animals])
    if pick == Pick.GOAT:
        return tuple(
            [Bonus(a.x, a.y, food) for a in forest.animals for food in FOODS if food not in a.water]
        )
    return ()


def grant(forest: Forest, pick: Pick, bonus: Bonus | None) -> Forest:
    """The forest with the token placed. A bonus that can be placed must be."""
    allowed = bonuses(forest, pick)
    if not allowed:
        if bonus is not None:
            raise BadBonus(f"The pick {pick} has no token to place here. Leave the bonus out.")
        return forest
    if bonus is None or bonus not in allowed:
        raise BadBonus(_WANTED[pick])
    old = forest.cells[bonus.x, bonus.y]
    if bonus.food is None:
        burrows, water = old.burrows + 1, old.water
    else:
        burrows, water = old.burrows, (*old.water, bonus.food)
    return forest.with_changed(old, Tile(old.x, old.y, old.rotation, old.card, burrows, water))
