"""A user's bot says by its parameters what it wants to be given."""

from collections.abc import Callable
from inspect import signature


def accepts(function: Callable[..., object], count: int) -> bool:
    try:
        signature(function).bind(*[None] * count)
    except TypeError:
        return False
    except ValueError:  # written in C, with no signature to read
        pass
    return True


def wants_game(bot: Callable[..., object]) -> bool:
    """Whether it is `bot(game)`, for a `Game`, and not `bot(game, options)`, for plain dicts."""
    return not accepts(bot, 2)
