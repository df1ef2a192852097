"""Records and decks as files, and the game as plain dicts."""
