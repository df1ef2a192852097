"""Which cards a new deck or record may hold. Two cards may be alike, in their ids too."""

from collections.abc import Iterator
from typing import TypeAlias

from ..cards import AnimalCard, Card, PathCard, Trail
from ..deal import Deal
from .fields import BadValue

MAX_ID = 40
MAX_NUMBER = 99  # two digits are what a card has room for
MAX_FOODS = 3

_JOINERS = "\u200c\u200d"  # not printable by themselves, but part of words and emoji

_Faults: TypeAlias = Iterator[tuple[str, str]]  # the place in the card, and the cause


def check_cards(deal: Deal) -> Deal:
    """The same deal, or `BadFile` for the first card that the rules do not allow."""
    piles: dict[str, tuple[Card, ...]] = {"animals": deal.animals, "paths": deal.paths}
    for pile, cards in piles.items():
        for number, card in enumerate(cards):
            for place, cause in _faults(card):
                fault = BadValue(cause, f"{pile}[{number}].{place}")
                fault.card = card.id
                raise fault
    return deal


def _faults(card: Card) -> _Faults:
    if len(card.id) > MAX_ID or not any(c.isprintable() for c in card.id.strip()):
        yield "id", f"use 1 to {MAX_ID} characters."
    for character in card.id:
        if not character.isprintable() and character not in _JOINERS:
            yield "id", f"U+{ord(character):04X} is not a printable character. Leave it out."
    yield from _animal_faults(card) if isinstance(card, AnimalCard) else _path_faults(card)


def _animal_faults(card: AnimalCard) -> _Faults:
    values = {f"values.{food}": value for food, value in card.value_of.items()}
    for place, number in {"points": card.points, "capacity": card.capacity, **values}.items():
        if not 0 <= number <= MAX_NUMBER:
            yield place, f"{number} is out of range. Use 0 to {MAX_NUMBER}."


def _path_faults(card: PathCard) -> _Faults:
    trails = card.trails
    if len(trails) not in (1, 2):
        yield "trails", f"a path card has one trail or two, not {len(trails)}."
    for number, trail in enumerate(trails):
        if trail.start is trail.end:
            yield f"trails[{number}]", f"from and to are both {trail.end.name}. Join two edges."
        if len(trail.foods) > MAX_FOODS:
            cause = f"a trail carries at most {MAX_FOODS} foods, not {len(trail.foods)}."
            yield f"trails[{number}].foods", cause
    if len(trails) == 2:
        edges = {edge for trail in trails for edge in (trail.start, trail.end)}
        if len(edges) < 4 or any(map(_straight, trails)):
            advice = "Two trails must be separate bends, such as N to E and S to W."
            yield "trails", f"these {'share an edge' if len(edges) < 4 else 'cross'}. {advice}"


def _straight(trail: Trail) -> bool:
    return trail.start.turned(180) is trail.end
