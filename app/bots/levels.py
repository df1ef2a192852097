"""The three opponents."""

from enum import StrEnum
from random import Random

from ..rules import Game, Move
from .baselines import greedy_move


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def choose(level: Level, game: Game, seed: int) -> Move:
    """The level's move for whoever is to move. The same position and seed give the same move."""
    return greedy_move(game, Random(seed))
