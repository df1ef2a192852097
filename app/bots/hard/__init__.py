"""The hard bot: a search, and a network that judges forests."""
