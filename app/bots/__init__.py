"""Computer players. How they think, and how well they play: docs/bots.md."""

from .levels import Level, choose
from .simple import simple_move as simple_move

__all__ = ["Level", "choose"]
