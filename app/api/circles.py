"""Circles."""

from .deps import routes

router = routes("Circles")
