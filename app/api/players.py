"""Players."""

from .deps import routes

router = routes("Players")
