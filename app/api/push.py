"""Alerts."""

from .deps import routes

router = routes("Alerts")
