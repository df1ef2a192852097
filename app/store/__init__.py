"""Tables and queries: the only SQL in the project. Only `rooms` imports this."""
