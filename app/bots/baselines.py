"""Two yardsticks that use nothing but the plain rules."""

from random import Random

from ..rules import Game, Move


def random_move(game: Game, random: Random) -> Move:
    """Any legal move, each as likely as another."""
    return random.choice(game.legal_moves())


def greedy_move(game: Game, random: Random) -> Move:
    """The move that scores the most points now."""
    mover = game.waiting[0]
    moves = game.legal_moves()
    random.shuffle(moves)
    return max(moves, key=lambda move: game.play(move).players[mover].score.total)
