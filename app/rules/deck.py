"""The cards that games are dealt from: our own, or a host's."""

import json
from functools import cache
from importlib.resources import files

from .deal import Deal
from .parsing import parse_deal


def read_deck(data: bytes) -> Deal:
    """Read a deck's file. Raises `BadFile`."""
    return parse_deal(json.loads(data))


@cache
def standard_deck() -> Deal:
    """The built-in cards, not yet shuffled."""
    return read_deck(files(__package__).joinpath("deck.json").read_bytes())
