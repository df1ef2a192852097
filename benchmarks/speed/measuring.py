"""One timed batch of games, and sums over several."""

import asyncio
from collections.abc import Iterable
from itertools import count
from statistics import median
from time import perf_counter
from typing import TypeAlias

from savernake.rules import Mode

from .servers import Servers
from .tables import Table

Figures: TypeAlias = dict[str, float]

ROOMS = 25
_WARM_UP_ROOMS = 5
_seeds = count()  # no game is played twice, so no cache can flatter the server


async def seat_tables(
    servers: Servers, rooms: int, mode: Mode = Mode.STANDARD, html: bool = False
) -> list[Table]:
    return [await Table.sit_down(servers.ports, next(_seeds), mode, html) for _ in range(rooms)]


async def timed(servers: Servers, tables: list[Table], moves: int | None = None) -> Figures:
    """All the tables play at once, with no pause."""
    for table in tables:
        table.waits.clear()
    cpu, began = servers.cpu_seconds(), perf_counter()
    await asyncio.gather(*(table.play(moves) for table in tables))
    return figures(servers, tables, servers.cpu_seconds() - cpu, perf_counter() - began)


def figures(servers: Servers, tables: list[Table], cpu: float, seconds: float) -> Figures:
    waits = [wait for table in tables for wait in table.waits]
    return {
        "cpu_ms_per_move": 1000 * cpu / len(waits),
        "moves_per_second": len(waits) / seconds,
        **percentiles(waits),
        "rss_mb": servers.megabytes(),
    }


def percentiles(waits: list[float]) -> Figures:
    waits = sorted(waits)
    return {"p50_ms": 1000 * median(waits), "p99_ms": 1000 * waits[int(len(waits) * 0.99)]}


async def whole_games(servers: Servers, html: bool = False) -> Figures:
    """The same as the peer's load: a small batch to warm up, then 25 four-player games."""
    for rooms in (_WARM_UP_ROOMS, ROOMS):
        tables = await seat_tables(servers, rooms, html=html)
        result = await timed(servers, tables)
        leave(tables)
    return result


def leave(tables: Iterable[Table]) -> None:
    for table in tables:
        table.leave()


def medians(runs: list[Figures]) -> Figures:
    return {name: median(run[name] for run in runs) for name in runs[0]}
