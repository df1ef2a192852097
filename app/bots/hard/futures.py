"""Markets that the next round might bring, drawn from the cards that nobody has seen."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import TypeAlias

from ...rules import Card, Game, Pick
from ...rules.moves import ADVISORS

Market: TypeAlias = Mapping[Pick, Card]


def sample_markets(game: Game, count: int, random: Random) -> list[Market]:
    """Dealing whole shuffles, one after another, shows every card about equally often."""
    animals, paths = game.undealt
    rabbit, others = _shuffles(animals, random), _shuffles(paths, random)
    return [
        {pick: next(rabbit if pick is Pick.RABBIT else others) for pick in ADVISORS}
        for _ in range(count)
    ]


def _shuffles(cards: Sequence[Card], random: Random) -> Iterator[Card]:
    while cards:
        yield from random.sample(cards, len(cards))
