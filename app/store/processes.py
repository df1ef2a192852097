"""Which server processes are alive, and the work that falls to each."""

from sqlalchemy import Connection, case, delete, func, or_, select, update

from .database import upsert
from .tables import presence, processes, rooms

_BEAT_LOCK = 0x5A7E0002


def beat(connection: Connection, process: str, now: float, silence: float) -> bool:
    """Say that this process lives, and settle the affairs of those silent for `silence` seconds.

    Gives False if the process was itself unknown: it is new, or had been given up for dead.
    """
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_BEAT_LOCK)))
    beats: dict[str, float] = {row.id: row.beat_at for row in connection.execute(select(processes))}
    downtime = now - max(beats.values(), default=now)
    if downtime > silence:
        _give_back_time(connection, now, downtime)
    for other, beat_at in beats.items():
        if other != process and now - beat_at > silence:
            still_open = (presence.c.process == other) & (presence.c.streams > 0)
            connection.execute(update(presence).where(still_open).values(streams=0, seen_at=now))
            connection.execute(delete(processes).where(processes.c.id == other))
    query = upsert(connection, processes).values(id=process, beat_at=now)
    connection.execute(query.on_conflict_do_update(index_elements=["id"], set_={"beat_at": now}))
    return process in beats


def _give_back_time(connection: Connection, now: float, downtime: float) -> None:
    """Move running clocks on by the time in which no process could take a move."""
    started = rooms.c.turn_started_at
    lost = case((started + downtime > now, now - started), else_=downtime)
    connection.execute(
        update(rooms)
        .where(rooms.c.due_at.is_not(None), rooms.c.due_at > started)  # a bot is due at once
        .values(
            turn_started_at=started + lost,
            due_at=rooms.c.due_at + lost,
            version=rooms.c.version + 1,
        )
    )


def due(connection: Connection, process: str | None, until: float, limit: int) -> list[str]:
    """Rooms that need the server by `until`: this process's, and those of the dead. None: all."""
    query = select(rooms.c.id).where(rooms.c.due_at.is_not(None), rooms.c.due_at <= until)
    if process is not None:
        orphaned = rooms.c.minder.not_in(select(processes.c.id))
        query = query.where(or_(rooms.c.minder == process, orphaned))
    return list(connection.scalars(query.order_by(rooms.c.due_at).limit(limit)))
