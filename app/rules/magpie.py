"""The solo player's rival."""

from .moves import Pick

_THEFTS = (Pick.GOAT, Pick.RABBIT, Pick.ARMADILLO)


def magpie_theft(round_: int) -> Pick:
    """Whose card the magpie steals in this round, unless the player holds the rooster token."""
    return _THEFTS[round_ % 3]
