"""The cards that games are dealt from: our own two decks, or a host's."""

from collections import Counter
from enum import StrEnum
from functools import cache
from importlib.resources import files

from .cards import Card
from .deal import Deal
from .formats.allowed import check_cards
from .formats.files import read_file
from .formats.parsing import parse_deal


class DeckName(StrEnum):
    CLASSIC = "classic"  # on the scale of the printed game
    HARVEST = "harvest"  # more food, and larger numbers
    CUSTOM = "custom"  # any other cards


BUILT_IN = (DeckName.CLASSIC, DeckName.HARVEST)


def read_deck(data: bytes) -> Deal:
    """Read a deck's file. Raises `BadFile`."""
    return check_cards(parse_deal(read_file(data, "deck")))


def named_deck_file(name: DeckName | str) -> bytes:
    """A built-in deck's file. Raises `ValueError` for any other name."""
    if name not in BUILT_IN:
        raise ValueError(f"No built-in deck is called {name}. Use {' or '.join(BUILT_IN)}.")
    return files(__package__).joinpath(f"{name}.json").read_bytes()


@cache
def named_deck(name: DeckName | str) -> Deal:
    """A built-in deck's cards, not yet shuffled. Raises `ValueError` for any other name."""
    return read_deck(named_deck_file(name))


def standard_deck() -> Deal:
    """What a program gets when it names no deck: `harvest`, not yet shuffled."""
    return named_deck(DeckName.HARVEST)


def deck_name(deal: Deal) -> DeckName:
    """Which deck these cards are, in whatever order they lie."""
    for name in BUILT_IN:
        # One card rules most decks out, which saves counting them all.
        if deal.animals[0] in _cards_of(name) and _counted(deal) == _cards_of(name):
            return name
    return DeckName.CUSTOM


@cache
def _cards_of(name: DeckName) -> dict[Card, int]:
    return _counted(named_deck(name))


def _counted(deal: Deal) -> dict[Card, int]:
    return dict(Counter((*deal.animals, *deal.paths)))
