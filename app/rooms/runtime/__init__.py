"""The machinery under rooms: storing, caching, following, limits, and the bots' pool."""
