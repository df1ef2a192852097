"""A game rebuilt from what the API shows of it, for a bot that plays over the network."""

from collections.abc import Iterable
from itertools import cycle, islice
from random import Random
from typing import Any, TypeVar

from ..rules import (
    AnimalCard,
    Card,
    Deal,
    Food,
    Forest,
    Game,
    PathCard,
    Pick,
    Player,
    Tile,
    standard_deck,
)
from ..rules.formats.parsing import parse_card, parse_variant
from ..rules.formats.shapes import Shape
from ..rules.turns import turns_left

Kind = TypeVar("Kind", bound=Card)


class Onlooker:
    """Remembers the cards that it has been shown, as a player who counts them would."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._seen: dict[Card, None] = {}  # a set that keeps its order
        self._turn = 0

    def game(self, shape: Shape, settings: Shape) -> Game:
        """The running game that Room's `game` and `settings` describe, with a guess at the deal."""
        variant = parse_variant(settings)
        seats = [player["seat"] for player in shape["players"]]
        players = tuple(map(_player, shape["players"]))
        market = {Pick(pick): parse_card(card) for pick, card in shape["market"].items() if card}
        to_move = seats.index(shape["to_move"])
        self._notice(shape["turn"], players, market.values())
        return Game(
            variant,
            self._likely_deal(),
            players,
            shape["turn"],
            shape["round"],
            turns_left(variant.mode, len(seats), shape["round"], shape["turn"], to_move),
            None if shape["rooster"] is None else seats.index(shape["rooster"]),
            market,
        )

    def _notice(self, turn: int, players: Iterable[Player], market: Iterable[Card]) -> None:
        if turn < self._turn:  # a new game has begun
            self._seen.clear()
        self._turn = turn
        for player in players:
            self._seen |= dict.fromkeys(tile.card for tile in player.forest.tiles)
            if player.start:
                self._seen[player.start] = None
        self._seen |= dict.fromkeys(market)

    def _likely_deal(self) -> Deal:
        deck = standard_deck()
        animals = [card for card in self._seen if isinstance(card, AnimalCard)]
        paths = [card for card in self._seen if isinstance(card, PathCard)]
        return Deal(self._likely_pile(animals, deck.animals), self._likely_pile(paths, deck.paths))

    def _likely_pile(self, seen: list[Kind], standard: tuple[Kind, ...]) -> tuple[Kind, ...]:
        """The seen cards, then the others. A host's own cards are taken to be like those seen."""
        if not set(seen) <= set(standard):
            return tuple(islice(cycle(seen), len(standard)))
        unseen = [card for card in standard if card not in self._seen]
        self._random.shuffle(unseen)  # some were discarded unseen, and any might have been
        return (*seen, *unseen)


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
