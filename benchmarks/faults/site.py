"""The servers and their database."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from tests.support.clock import ShiftedClock
from tests.support.postgres import Postgres
from tests.support.server import Server


@dataclass
class Site:
    servers: list[Server]
    random: Random
    clock: ShiftedClock
    postgres: Postgres | None
    file: Path  # of the SQLite database
    own_disk: bool  # whether that has a small disk to itself


@contextmanager
def running(database: str, random: Random, **settings: Any) -> Iterator[Site]:
    """One server on SQLite, or two on a PostgreSQL cluster of their own."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="savernake-faults-")))
        file, postgres, own_disk = folder / "disk" / "savernake.db", None, False
        if database == "postgresql":
            postgres = Postgres()
            stack.callback(postgres.remove)
            url = postgres.start().new_database()
        else:
            own_disk = stack.enter_context(_small_disk(file.parent))
            url = f"sqlite:///{file}"
        clock = ShiftedClock(folder / "clock")
        servers = [
            Server(folder, clock=clock, database_url=url, **settings)
            for _ in range(2 if postgres else 1)
        ]
        for server in servers:
            stack.callback(server.launch().kill)
        yield Site([server.ready() for server in servers], random, clock, postgres, file, own_disk)


@contextmanager
def _small_disk(folder: Path) -> Iterator[bool]:
    """Mounting one takes root on Linux."""
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=64m", "savernake", str(folder)]
    mounted = subprocess.run(mount, capture_output=True).returncode == 0
    try:
        yield mounted
    finally:
        if mounted:
            subprocess.run(["umount", "--lazy", str(folder)], check=True)
