"""Queries for looking after the database as a whole."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from .tables import rooms


class Summary(NamedTuple):
    id: str
    status: str
    turn: int
    changed_at: float


_SUMMARIES = select(*(rooms.c[name] for name in Summary._fields))


def summaries(connection: Connection, status: str | None, limit: int | None) -> list[Summary]:
    """Rooms, the most recently changed first."""
    query = _SUMMARIES
    if status:
        query = query.where(rooms.c.status == status)
    query = query.order_by(rooms.c.changed_at.desc()).limit(limit)
    return [Summary(*row) for row in connection.execute(query)]


def summary(connection: Connection, room_id: str) -> Summary | None:
    row = connection.execute(_SUMMARIES.where(rooms.c.id == room_id)).first()
    return Summary(*row) if row else None


def untouched(connection: Connection, status: str, before: float, limit: int) -> list[str]:
    """A scan, on purpose: an index on `changed_at` would cost every move to save an hourly job."""
    query = select(rooms.c.id).where(rooms.c.status == status, rooms.c.changed_at < before)
    return list(connection.scalars(query.limit(limit)))


def remove_untouched(connection: Connection, room_ids: list[str], before: float) -> int:
    query = delete(rooms).where(rooms.c.id.in_(room_ids), rooms.c.changed_at < before)
    return connection.execute(query).rowcount
