"""The move to play when there is no time to think."""

from ..rules import Game, Move


def simple_move(game: Game) -> Move:
    """A legal move, found at once."""
    return game.options()[0].moves()[0]
