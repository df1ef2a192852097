"""The little forests of the rules page.

They have cards of their own, so that a change of deck cannot spoil a lesson. The real rules lay
and score them, so none can show what the game would not do.
"""

from dataclasses import replace

from ...rules import (
    AnimalCard,
    Bonus,
    Card,
    Edge,
    Food,
    Forest,
    PathCard,
    Pick,
    Placement,
    Player,
    Tile,
    Trail,
    Variant,
)
from ...rules.bonuses import grant
from ...rules.laying import lay

HEDGEHOG = AnimalCard("hedgehog", points=1, capacity=3, values=(1, 3, 0, 1))
_FOX = AnimalCard("fox", points=2, capacity=4, values=(0, 1, 3, 0))
_OWL = AnimalCard("owl", points=3, capacity=2, values=(0, 2, 3, 0))
_BEAVER = AnimalCard("beaver", points=2, capacity=4, values=(1, 0, 0, 3))


def _path(*trails: str) -> PathCard:
    """Each trail is written as it is walked: "W worm egg E"."""
    walks = [trail.split() for trail in trails]
    ways = [Trail(Edge[start], Edge[end], tuple(map(Food, foods))) for start, *foods, end in walks]
    return PathCard(" ".join(trails), tuple(ways))


def _forest(*rows: list[Card | tuple[Card, int]], shared_trails: bool = False) -> Player:
    """Row by row. A card may come with its rotation."""
    forest = None
    for y, row in enumerate(rows):
        for x, entry in enumerate(row):
            card, rotation = entry if isinstance(entry, tuple) else (entry, 0)
            if forest is None:
                forest = Forest((Tile(x, y, rotation, card),))
            else:
                variant = Variant(shared_trails=shared_trails)
                forest = lay(forest, card, Placement(x, y, rotation), variant)
    assert forest is not None
    return Player(forest)


def _granted(player: Player, pick: Pick, food: Food | None = None) -> Player:
    return replace(player, forest=grant(player.forest, pick, Bonus(0, 0, food)))


MARKET: dict[Pick, Card] = {
    Pick.ROOSTER: _path("N nut egg S"),
    Pick.ARMADILLO: _path("N berry E", "S worm W"),
    Pick.GOAT: _path("W worm berry S"),
    Pick.RABBIT: _OWL,
}

WHOLE_FOREST = _forest(
    [(_FOX, 270), _path("W egg worm E"), _path("W egg S"), _OWL],
    [HEDGEHOG, _path("E egg berry S"), _path("N W", "E worm S"), _path("N egg W")],
    [_path("N worm berry E"), _path("W S", "N nut E"), _path("N E", "W S"), _path("W berry E")],
    [_path("E worm W"), _path("N worm W", "E nut S"), _path("E nut nut berry W"), (_BEAVER, 90)],
)

_FIRST, _SECOND = _path("W worm egg E"), _path("W berry worm E")
WALK = _forest([(HEDGEHOG, 270), _FIRST, _SECOND])
TURNED = _forest([(HEDGEHOG, 270), _FIRST, (_SECOND, 180)])
BURROW = _granted(TURNED, Pick.ARMADILLO)
DROP = _granted(BURROW, Pick.GOAT, Food.WORM)

DEAD_END = _forest([(HEDGEHOG, 270), _FIRST, _path("N nut berry S")])
SHARED = _forest([(HEDGEHOG, 270), _FIRST, (_FOX, 90)], shared_trails=True)
