"""A bot by the name that a command line gives it: one of ours, or a function in a user's file."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from ..rules import Game, Move
from ..rules.shapes import Shape, move_shape
from .baselines import greedy_move, random_move
from .levels import Level, choose
from .visible import visible_game

Bot: TypeAlias = Callable[[Game, int], Move]
PlainBot: TypeAlias = Callable[[Shape, list[Shape]], Shape]


class BadBot(ValueError):
    """A bot that cannot be loaded. The message says what to do."""


def load_bot(spec: str) -> Bot:
    """The bot as a function of a game and a seed. Raises `BadBot`."""
    if spec in ("random", "greedy"):
        brain = random_move if spec == "random" else greedy_move
        return lambda game, seed: brain(game, Random(seed))
    if spec in tuple(Level):
        return lambda game, seed: choose(Level(spec), game, seed)
    raise BadBot(f"There is no bot {spec!r}. Use random, greedy, easy, medium or hard.")


def load_plain_bot(spec: str, settings: Shape) -> PlainBot:
    """The bot as a function of Room's `game` and legal-moves' `options`. Raises `BadBot`."""
    bot, seeds = load_bot(spec), Random()
    return lambda game, _: move_shape(bot(visible_game(game, settings), seeds.getrandbits(64)))
