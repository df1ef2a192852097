"""Reaching into a server's database from outside, to look at it or to do it harm."""

from typing import Any

from sqlalchemy import NullPool, create_engine, text

LISTENERS = "FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN %'"


def sql(url: str, statement: str, **values: object) -> list[tuple[Any, ...]]:
    with create_engine(url, poolclass=NullPool).begin() as connection:
        result = connection.execute(text(statement), values)
        return [tuple(row) for row in result] if result.returns_rows else []


def listeners(url: str) -> int:
    return len(sql(url, f"SELECT pid {LISTENERS}"))


def cut_listeners(url: str) -> int:
    """End the servers' LISTEN connections to this database. Gives how many there were."""
    return len(sql(url, f"SELECT pg_terminate_backend(pid) {LISTENERS}"))
