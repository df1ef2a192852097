"""Settings, cards and moves from plain dicts. Each function raises `BadFile`.

Stored games are loaded through these, so they check only that a value can be read. Whether a new
file's cards are allowed is asked in `allowed`, which may grow stricter without losing a game.
"""

from difflib import get_close_matches
from itertools import islice
from typing import Any

from ..cards import FOODS, AnimalCard, Card, Edge, PathCard, Trail
from ..deal import ANIMAL_COUNT, PATH_COUNT, Deal
from ..moves import Bonus, Move, Pick
from ..variant import RULES, Mode, Variant
from .fields import (
    BadValue,
    field,
    list_of,
    one_of,
    optional,
    quoted,
    text,
    true_or_false,
    whole_number,
)

_COMPARED = 50  # settings searched for a misspelling: each is slow, and a file can hold thousands

_mode = one_of("a mode", {mode.value: mode for mode in Mode})
_food = one_of("a food", {food.value: food for food in FOODS})
_foods = list_of(_food)
_edge = one_of("an edge", {edge.name: edge for edge in Edge})
_pick = one_of("a pick", {pick.value: pick for pick in Pick})
_kind = one_of("a kind of card", {"animal": AnimalCard, "path": PathCard})


def parse_variant(shape: Any) -> Variant:
    return Variant(field(shape, "mode", _mode), **{rule: _rule(shape, rule) for rule in RULES})


def parse_card(shape: Any) -> Card:
    card_id = field(shape, "id", text)
    try:
        if field(shape, "kind", _kind) is PathCard:
            return PathCard(card_id, field(shape, "trails", _trails))
        return AnimalCard(
            card_id,
            field(shape, "points", whole_number),
            field(shape, "capacity", whole_number),
            field(shape, "values", _values),
        )
    except BadValue as fault:
        fault.card = card_id
        raise


def parse_deal(shape: Any) -> Deal:
    return Deal(
        _pile(shape, "animals", AnimalCard, ANIMAL_COUNT),
        _pile(shape, "paths", PathCard, PATH_COUNT),
    )


def parse_move(shape: Any) -> Move:
    return Move(
        field(shape, "pick", _pick),
        field(shape, "x", whole_number),
        field(shape, "y", whole_number),
        field(shape, "rotation", whole_number),
        optional(shape, "bonus", _bonus),
    )


def _rule(shape: dict[str, Any], name: str) -> bool:
    """An optional rule is off when left out, so a misspelt one must not pass as an unknown key."""
    if name not in shape and (alike := get_close_matches(name, islice(shape, _COMPARED), 1, 0.8)):
        raise BadValue(f"{quoted(alike[0])} is not a setting. Write {name}.")
    return optional(shape, name, true_or_false) or False


def _pile(shape: Any, key: str, kind: type[Card], count: int) -> tuple[Any, ...]:
    cards = field(shape, key, _cards)
    for number, card in enumerate(cards):
        if not isinstance(card, kind):
            fault = BadValue(f"this card is not one of the {key}. Move it.", f"{key}[{number}]")
            fault.card = card.id
            raise fault
    if len(cards) != count:
        advice = f"{'Add' if len(cards) < count else 'Remove'} {abs(count - len(cards))}."
        raise BadValue(f"a game needs {count} cards here, not {len(cards)}. {advice}", key)
    return cards


def _trail(shape: Any) -> Trail:
    start, end = field(shape, "from", _edge), field(shape, "to", _edge)
    return Trail(start, end, field(shape, "foods", _foods))


def _values(shape: Any) -> tuple[int, ...]:
    return tuple([field(shape, food.value, whole_number) for food in FOODS])


def _bonus(shape: Any) -> Bonus:
    x, y = field(shape, "x", whole_number), field(shape, "y", whole_number)
    return Bonus(x, y, optional(shape, "food", _food))


_trails = list_of(_trail)
_cards = list_of(parse_card)
