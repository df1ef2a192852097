"""Bots against each other with no server, users' own functions among them."""
