"""Hearing of other processes' changes through PostgreSQL's LISTEN."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

log = logging.getLogger(__name__)


async def listen(
    arguments: dict[str, Any], channel: str, heard: Callable[[str, int], None]
) -> None:
    """Call `heard(room, version)` for each notification, for ever, reconnecting as needed.

    What is sent while the connection is down is lost. That costs only time: every process
    also looks for itself on each tick.
    """
    import psycopg  # an optional extra
    from psycopg import sql

    connected = True
    while True:
        try:
            connection = await psycopg.AsyncConnection.connect(**arguments, autocommit=True)
            async with connection:
                await connection.execute(sql.SQL("LISTEN {}").format(sql.Identifier(channel)))
                if not connected:
                    log.warning("Listening to PostgreSQL again")
                connected = True
                async for notification in connection.notifies():
                    for news in notification.payload.split():
                        room_id, _, version = news.partition(":")
                        if version.isdecimal():
                            heard(room_id, int(version))
        except psycopg.Error as error:
            if connected:
                log.warning("Not listening to PostgreSQL: %s", " ".join(str(error).split()))
            connected = False
            await asyncio.sleep(1)
