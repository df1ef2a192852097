"""The cards that games are dealt from: our own, or a host's."""

from functools import cache
from importlib.resources import files

from .deal import Deal
from .formats.allowed import check_cards
from .formats.files import read_file
from .formats.parsing import parse_deal


def read_deck(data: bytes) -> Deal:
    """Read a deck's file. Raises `BadFile`."""
    return check_cards(parse_deal(read_file(data, "deck")))


def standard_deck_file() -> bytes:
    return files(__package__).joinpath("deck.json").read_bytes()


@cache
def standard_deck() -> Deal:
    """The built-in cards, not yet shuffled."""
    return read_deck(standard_deck_file())
