"""Tables and queries for players, results and circles."""
