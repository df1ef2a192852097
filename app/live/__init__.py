"""Wakes whoever watches a room: in one process, or through PostgreSQL."""
