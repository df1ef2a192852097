"""Cards and moves from plain dicts."""

from typing import Any

from .cards import FOODS, AnimalCard, Card, Edge, Food, PathCard, Trail
from .deal import Deal
from .moves import Bonus, Move, Pick


class BadFile(ValueError):
    """A record or deck that cannot be read. The message names the place and the cause."""


def parse_card(shape: Any) -> Card:
    if shape["kind"] == "animal":
        values = tuple(shape["values"][food] for food in FOODS)
        return AnimalCard(shape["id"], shape["points"], shape["capacity"], values)
    trails = (
        Trail(Edge[t["from"]], Edge[t["to"]], tuple(map(Food, t["foods"]))) for t in shape["trails"]
    )
    return PathCard(shape["id"], tuple(trails))


def parse_deal(shape: Any) -> Deal:
    animals: Any = tuple(map(parse_card, shape["animals"]))
    paths: Any = tuple(map(parse_card, shape["paths"]))
    return Deal(animals, paths)


def parse_move(shape: Any) -> Move:
    bonus = shape.get("bonus")
    if bonus is not None:
        bonus = Bonus(bonus["x"], bonus["y"], Food(bonus["food"]) if bonus.get("food") else None)
    return Move(Pick(shape["pick"]), shape["x"], shape["y"], shape["rotation"], bonus)
