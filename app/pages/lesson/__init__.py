"""A first game that teaches."""

from .routes import router

__all__ = ["router"]
