"""The rules page, and the gallery of cards."""

from .routes import router

__all__ = ["router"]
