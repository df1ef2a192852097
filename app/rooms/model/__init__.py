"""A room and its parts, as plain values."""
