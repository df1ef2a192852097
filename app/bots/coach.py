"""What a move cost, in the hard bot's judgement."""

from dataclasses import dataclass

from ..rules import Game, Move
from .levels import Level, choose


@dataclass(frozen=True, slots=True)
class Verdict:
    turn: int
    better: Move  # the played move itself, if none is better
    cost: float  # an estimate of the final points lost; 0 if the played move is as good


def judge(game: Game, played: Move, seed: int) -> Verdict:
    """Weigh a move against the best alternative. `game` is the position before the move."""
    mover, better = game.waiting[0], choose(Level.HARD, game, seed)
    best, got = (game.play(move).players[mover].score.total for move in (better, played))
    return Verdict(game.turn, better, best - got) if best > got else Verdict(game.turn, played, 0)
