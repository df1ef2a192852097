"""Queries on rooms, and on the processes that serve them."""
