"""`savernake arena`: bots against each other, with no server."""

from ..bots.custom import load_bot


def arena(bots: list[str]) -> None:
    """Play bots against each other."""
    for spec in bots:
        load_bot(spec)
