"""Each scenario gives some rows of figures. Where it compares, the first row is the baseline."""

import asyncio
import json
import os
import socket
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from savernake.rules import Mode

from .history import multiply
from .measuring import ROOMS, Figures, figures, leave, medians, seat_tables, timed, whole_games
from .servers import Servers, serving
from .sockets import Asker, request
from .tables import Table


@dataclass
class Options:
    repeats: int
    peer: Path | None
    postgres: str | None


class Rows(defaultdict[str, list[Figures]]):
    """Runs by label. Scenarios take turns among their labels, so that noise falls on all alike."""

    def __init__(self) -> None:
        super().__init__(list)

    def medians(self) -> dict[str, Figures]:
        return {label: medians(runs) for label, runs in self.items()}


async def pace(options: Options) -> Rows:
    """25 rooms with no pause."""
    rows = Rows()
    for _ in range(options.repeats):
        if options.peer:
            rows["peer"].append(_peer(options.peer))
        with serving() as servers:
            rows["SQLite"].append(await whole_games(servers))
    return rows


async def html(options: Options) -> Rows:
    """25 rooms, with the seats on the pages' streams."""
    rows = Rows()
    for _ in range(options.repeats):
        for label in ("JSON", "HTML"):
            with serving() as servers:
                rows[label].append(await whole_games(servers, html=label == "HTML"))
    return rows


async def crowd(_: Options) -> Rows:
    """1,000 rooms at every stage of a game, 4,000 streams, and 200 moves a second for 30 s."""
    rows = Rows()
    for label in ("JSON", "HTML"):
        with serving() as servers:
            tables = await seat_tables(servers, 1000, html=label == "HTML")
            await asyncio.gather(*(table.play(n % 54) for n, table in enumerate(tables)))
            rows[label].append(await _steadily(servers, tables, per_second=200, seconds=30))
            leave(tables)
    return rows


async def history(options: Options) -> Rows:
    """An empty database against one with 100,000 finished games."""
    rows = Rows()
    with TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        databases = {"new": Path(folder, "new.db"), "100,000 games": Path(folder, "old.db")}
        for database in databases.values():
            with serving(f"sqlite:///{database}") as servers:
                (table,) = await seat_tables(servers, 1)
                await table.play()
                table.leave()
        multiply(databases["100,000 games"], table.id, 100_000)
        for _ in range(options.repeats):
            for label, database in databases.items():
                with serving(f"sqlite:///{database}") as servers:
                    rows[label].append(await whole_games(servers) | await _listing(servers))
    return rows


async def duel(options: Options) -> Rows:
    """The first 16 moves of duels against their last 16, 25 rooms at a time."""
    rows = Rows()
    for kind in ("JSON", "HTML"):
        with serving() as servers:
            await whole_games(servers, html=kind == "HTML")
            for _ in range(4 * options.repeats):
                tables = await seat_tables(servers, ROOMS, Mode.DUEL, html=kind == "HTML")
                rows[f"{kind}, early"].append(await timed(servers, tables, 16))
                await timed(servers, tables, 30)
                rows[f"{kind}, late"].append(await timed(servers, tables, 16))
                leave(tables)
    return rows


async def bots(_: Options) -> Rows:
    """People's moves, 20 a second, alone and beside 20 games with three hard bots each."""
    rows = Rows()
    with serving() as servers:
        await whole_games(servers)
        for games in (0, 20):
            busy = [asyncio.create_task(_against_bots(servers)) for _ in range(games)]
            tables = await seat_tables(servers, 10)
            await asyncio.sleep(3)
            rows[f"{games} bot games"].append(await _steadily(servers, tables, 20, seconds=20))
            leave(tables)
            for task in busy:
                if task.done():
                    raise RuntimeError("A bot game ended too soon.") from task.exception()
                task.cancel()
    return rows


async def postgres(options: Options) -> Rows:
    """25 rooms on PostgreSQL. With two processes, every room has seats on both."""
    rows = Rows()
    for _ in range(options.repeats if options.postgres else 0):
        for label, count in (("1 process", 1), ("2 processes", 2)):
            with serving(options.postgres, count) as servers:
                rows[label].append(await whole_games(servers))
    return rows


def _peer(folder: Path) -> Figures:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["node", "load.js", str(ROOMS), str(port)]
    printed = subprocess.check_output(
        command, cwd=folder, env=os.environ | {"NODE_ENV": "production"}
    )
    return {name: value for name, value in json.loads(printed).items() if name != "rooms"}


async def _steadily(
    servers: Servers, tables: list[Table], per_second: int, seconds: int
) -> Figures:
    """Moves at random moments, sent whether or not the earlier ones have been answered."""
    for table in tables:
        table.waits.clear()
    random, cpu, began = Random(0), servers.cpu_seconds(), perf_counter()
    moments = sorted(random.uniform(0, seconds) for _ in range(per_second * seconds))
    playing: dict[str, asyncio.Task[None]] = {}
    for moment, table in zip(moments, islice(cycle(tables), len(moments)), strict=True):
        await asyncio.sleep(max(0, began + moment - perf_counter()))
        if table.id in playing:
            await playing[table.id]
        playing[table.id] = asyncio.create_task(table.play(1))
    await asyncio.gather(*playing.values())
    return figures(servers, tables, servers.cpu_seconds() - cpu, perf_counter() - began)


async def _listing(servers: Servers, times: int = 1000) -> Figures:
    asker = Asker()
    await asker.connect(servers.ports[0])
    for _ in range(20):
        await asker.ask("POST", "/rooms", {"name": "P1", "settings": {"public": True}})
    cpu = servers.cpu_seconds()
    for _ in range(times):
        await asker.send(request("GET", "/api/v1/rooms"))
    asker.transport.close()
    return {"cpu_ms_per_list": 1000 * (servers.cpu_seconds() - cpu) / times}


async def _against_bots(servers: Servers) -> None:
    asker = Asker()
    await asker.connect(servers.ports[0])
    host = await asker.ask("POST", "/rooms", {"name": "P1"})
    path, token = f"/rooms/{host['room']['id']}", host["token"]
    for _ in range(3):
        await asker.ask("POST", f"{path}/bots", {"level": "hard"}, token)
    room = await asker.ask("POST", f"{path}/start", token=token)
    while room["status"] == "playing":
        if room["game"]["to_move"] != host["seat"]:
            room = await asker.ask("GET", f"{path}?after={room['version']}")
            continue
        legal = await asker.ask("GET", f"{path}/legal-moves")
        option = legal["options"][0]
        move = {"turn": legal["turn"], "pick": option["pick"], **option["placements"][0]}
        bonus = next(iter(option["bonuses"]), None)
        room = await asker.ask("POST", f"{path}/moves", move | {"bonus": bonus}, token)
