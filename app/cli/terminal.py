from .support.terminal import clipped, points, say

__all__ = ["clipped", "points", "say"]
