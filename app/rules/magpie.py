"""The solo player's rival."""

from collections.abc import Mapping

from .cards import Card
from .moves import Pick

_THEFTS = (Pick.GOAT, Pick.RABBIT, Pick.ARMADILLO)


def magpie_theft(round_: int) -> Pick:
    """Whose card the magpie steals in this round, unless the player holds the rooster token."""
    return _THEFTS[round_ % 3]


def after_magpie(dealt: Mapping[Pick, Card], round_: int, rooster: int | None) -> dict[Pick, Card]:
    """What is left of a round's cards when its first turn begins."""
    stolen = magpie_theft(round_) if rooster is None else None
    return {pick: card for pick, card in dealt.items() if pick is not stolen}
