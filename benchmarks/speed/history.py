"""A database that has seen a great many games."""

import sqlite3
from contextlib import closing
from pathlib import Path

from savernake.rooms.model.tokens import room_id
from savernake.store.tables import deals, moves, rooms, seat_keys


def multiply(database: Path, finished_room: str, copies: int) -> list[str]:
    """Store one finished game again and again, under ids spread as real ones are."""
    with closing(sqlite3.connect(database)) as connection:
        with connection:
            connection.execute("CREATE TEMP TABLE copies (copy TEXT PRIMARY KEY)")
            ids = [(room_id(),) for _ in range(copies)]
            connection.executemany("INSERT INTO copies VALUES (?)", ids)
        for table in (rooms, deals, moves, seat_keys):
            key, *rest = table.columns.keys()
            with connection:
                connection.execute(
                    f"INSERT INTO {table.name} ({key}, {', '.join(rest)}) "
                    f"SELECT copy, {', '.join(rest)} FROM copies CROSS JOIN {table.name} "
                    f"WHERE {key} = ?",
                    (finished_room,),
                )
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return [copy for (copy,) in ids]
