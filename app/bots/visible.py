"""A game rebuilt from what the API shows of it, for a bot that plays over the network."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any, TypeVar

from ..rules import (
    AnimalCard,
    Card,
    Deal,
    Food,
    Forest,
    Game,
    Mode,
    PathCard,
    Pick,
    Player,
    Tile,
    Variant,
    standard_deck,
)
from ..rules.deal import ANIMAL_COUNT, PATH_COUNT
from ..rules.parsing import parse_card
from ..rules.shapes import Shape

Kind = TypeVar("Kind", AnimalCard, PathCard)


def visible_game(shape: Shape, settings: Shape) -> Game:
    """The running game that Room's `game` and `settings` describe, with a guess at the decks."""
    variant = Variant(
        Mode(settings.get("mode", Mode.STANDARD)),
        settings.get("shared_trails", False),
        settings.get("rooster_point", False),
    )
    seats = [player["seat"] for player in shape["players"]]
    players = tuple(map(_player, shape["players"]))
    market = {Pick(pick): parse_card(card) for pick, card in shape["market"].items() if card}
    seen = [tile.card for player in players for tile in player.forest.tiles]
    seen += [player.start for player in players if player.start]
    seen += market.values()
    return Game(
        variant,
        _likely_deal(seen),
        players,
        shape["turn"],
        shape["round"],
        _waiting(shape, seats.index(shape["to_move"]), variant.mode),
        None if shape["rooster"] is None else seats.index(shape["rooster"]),
        market,
    )


def _player(shape: Shape) -> Player:
    tiles = (
        Tile(
            tile["x"],
            tile["y"],
            tile["rotation"],
            parse_card(tile["card"]),
            tile["burrows"],
            tuple(map(Food, tile["water"])),
        )
        for tile in shape["forest"]
    )
    start: Any = shape["start"] and parse_card(shape["start"])
    return Player(Forest(tuple(tiles)), start, shape["score"]["rooster"])


def _waiting(shape: Shape, mover: int, mode: Mode) -> tuple[int, ...]:
    count = len(shape["players"])
    if shape["round"] == 0:
        return tuple(range(mover, count))
    moves_a_round = count * mode.picks_per_round
    played = shape["turn"] - (count if mode is Mode.DUEL else 0)
    return tuple((mover + step) % count for step in range(moves_a_round - played % moves_a_round))


def _likely_deal(seen: Sequence[Card]) -> Deal:
    deck = standard_deck()
    animals = [card for card in seen if isinstance(card, AnimalCard)]
    paths = [card for card in seen if isinstance(card, PathCard)]
    return Deal(
        _likely_pile(animals, deck.animals, ANIMAL_COUNT),
        _likely_pile(paths, deck.paths, PATH_COUNT),
    )


def _likely_pile(seen: list[Kind], standard: tuple[Kind, ...], count: int) -> tuple[Kind, ...]:
    """The seen cards, then the others. A host's own cards are taken to be like those seen."""
    if set(seen) <= set(standard):
        return (*seen, *(card for card in standard if card not in seen))[:count]
    return tuple(islice(cycle(seen), count))
