"""PostgreSQL's advisory locks, which last until their transaction ends."""

from enum import IntEnum, unique

from sqlalchemy import Connection, func, select


@unique
class Lock(IntEnum):
    """Every release must use the same numbers."""

    MIGRATION = 0x5A7E0001
    HEARTBEAT = 0x5A7E0002  # taken before rooms' rows
    PLAYERS = 0x5A7E0003  # taken after them, so the two would deadlock if they were one

    def take(self, connection: Connection) -> None:
        connection.execute(select(func.pg_advisory_xact_lock(self.value)))
