"""Where a card may be laid."""

from .cards import EDGES, ROTATIONS, AnimalCard, Card
from .errors import BadRotation, CellOccupied, NotAdjacent, OutsideForest, SharedTrail
from .forest import Forest, Tile
from .moves import Placement
from .trails import Walk, walk
from .variant import Variant


def placements(forest: Forest, card: Card, variant: Variant) -> tuple[Placement, ...]:
    """Every legal placement of a card, with all four rotations even where two look alike."""
    cells = forest.open_cells(variant.mode.forest_size)
    apart = () if variant.shared_trails else _keeping_animals_apart(forest, card, variant)
    return apart or tuple(Placement(x, y, rotation) for x, y in cells for rotation in ROTATIONS)


def lay(forest: Forest, card: Card, placement: Placement, variant: Variant) -> Forest:
    """The forest with the card laid, or the first rule that the placement breaks."""
    x, y, rotation = placement
    if rotation not in ROTATIONS:
        raise BadRotation(f"rotation is {rotation}. Use 0, 90, 180 or 270.")
    if (x, y) in forest.cells:
        raise CellOccupied(f"There is already a card at ({x}, {y}). Choose an empty cell.")
    if not forest.touches(x, y):
        raise NotAdjacent(f"({x}, {y}) touches no card. Choose a cell beside the forest.")
    size = variant.mode.forest_size
    if not forest.fits(x, y, size):
        raise OutsideForest(
            f"With a card at ({x}, {y}) the forest would not fit in {size[0]} × {size[1]}. "
            "Choose a cell further in."
        )
    if (
        not variant.shared_trails
        and _joins_animals(card, placement, _ways_out(forest, x, y))
        and _keeping_animals_apart(forest, card, variant)
    ):
        raise SharedTrail(
            "That would put two animals on one trail. Turn the card, or choose another cell."
        )
    return forest.with_tile(Tile(x, y, rotation, card))


def _keeping_animals_apart(forest: Forest, card: Card, variant: Variant) -> tuple[Placement, ...]:
    apart: list[Placement] = []
    for x, y in forest.open_cells(variant.mode.forest_size):
        ways = _ways_out(forest, x, y)
        turns = (Placement(x, y, rotation) for rotation in ROTATIONS)
        apart += (turn for turn in turns if not _joins_animals(card, turn, ways))
    return tuple(apart)


def _ways_out(forest: Forest, x: int, y: int) -> list[Walk]:
    return [walk(forest, x, y, edge) for edge in EDGES]


def _joins_animals(card: Card, placement: Placement, ways: list[Walk]) -> bool:
    """Whether a trail through this card would have an animal at each end.

    A pair that already shares a trail closes both its ends, so no new card is ever on it.
    """
    if isinstance(card, AnimalCard):
        return ways[card.door(placement.rotation)].meets is not None
    crossings = card.crossings[placement.rotation]
    for edge in EDGES:
        if ways[edge].meets is None:
            continue
        entry = edge
        while entry in crossings:
            onward = ways[crossings[entry][0]]
            if onward.meets is not None:
                return True
            if onward.end != placement[:2]:
                break
            entry = onward.entry  # the trail has come back, perhaps to the card's other bend
    return False
