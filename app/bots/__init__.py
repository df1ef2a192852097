"""Computer players. How they think, and how well they play: docs/bots.md."""

from .levels import Level, choose

__all__ = ["Level", "choose"]
