"""The servers and their database, and the harm that can be done to them."""

import resource
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from tests.support.postgres import Postgres
from tests.support.server import Server, eventually
from tests.support.sql import cut_listeners


@dataclass
class Site:
    servers: list[Server]
    random: Random
    postgres: Postgres | None
    file: Path  # of the SQLite database
    own_disk: bool  # whether that has a small disk to itself


@dataclass(frozen=True)
class Fault:
    name: str
    lasting: Callable[[Site], AbstractContextManager[None]]  # leaving the block ends it
    outage: bool = False  # if so, it lasts until some client has been told 503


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
        servers = [
            Server(folder, database_url=url, **settings) for _ in range(2 if postgres else 1)
        ]
        for server in servers:
            stack.callback(server.launch().kill)
        yield Site([server.ready() for server in servers], random, postgres, file, own_disk)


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


@contextmanager
def _killed(site: Site) -> Iterator[None]:
    server = site.random.choice(site.servers)
    server.kill()
    yield
    server.start()


@contextmanager
def _postgres_down(site: Site) -> Iterator[None]:
    assert site.postgres
    site.postgres.stop(site.random.choice(["fast", "immediate"]))  # the latter is a crash
    yield
    site.postgres.start()


@contextmanager
def _listen_cut(site: Site) -> Iterator[None]:
    eventually(lambda: cut_listeners(site.servers[0].database_url))
    yield


@contextmanager
def _locked(site: Site) -> Iterator[None]:
    with closing(sqlite3.connect(site.file, timeout=60)) as intruder:
        intruder.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def _disk_full(site: Site) -> Iterator[None]:
    if not site.own_disk:
        with _writes_refused(site):
            yield
        return
    with closing(sqlite3.connect(site.file, timeout=60)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # or its log has room to spare
    filler = site.file.with_name("filler")
    with suppress(OSError), filler.open("wb") as file:
        file.write(bytes(shutil.disk_usage(filler).total))
    yield
    filler.unlink()


@contextmanager
def _writes_refused(site: Site) -> Iterator[None]:
    pid = site.servers[0].process.pid
    soft, hard = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, hard))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (soft, hard))


KILL = Fault("kill -9", _killed)
OTHERS = {
    "sqlite": [
        Fault("full disk", _disk_full, outage=True),
        Fault("file size limit", _writes_refused, outage=True),
        Fault("locked file", _locked, outage=True),
    ],
    "postgresql": [
        Fault("PostgreSQL restart", _postgres_down, outage=True),
        Fault("cut LISTEN", _listen_cut),
    ],
}
