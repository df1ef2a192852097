"""What a host does: runs commands, reads metrics, looks at processes."""

import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from threading import Barrier
from urllib.parse import urlsplit

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families
from typer.testing import CliRunner

from savernake.cli import build
from tests.support.api import Api
from tests.support.server import SAVERNAKE, Server, environment
from tests.support.sql import sql

_visitors = count(1)


def command(*arguments, answer=None, **settings):
    """A command run in this process, which is quick. Keywords are settings, as for `Server`."""
    variables = {f"SAVERNAKE_{name.upper()}": str(value) for name, value in settings.items()}
    cli, words = build(arguments[:1]), list(map(str, arguments))
    return CliRunner().invoke(cli, words, answer, variables, catch_exceptions=False)


def process(*arguments, cwd, **settings):
    """A command run to its end in a process of its own."""
    words = [*SAVERNAKE, *map(str, arguments)]
    variables = environment(**settings)
    return subprocess.run(words, cwd=cwd, env=variables, capture_output=True, text=True, timeout=90)


@contextmanager
def serving(folder, *arguments, processes=1, **settings):
    """Servers that start at the same moment on one database, and must log no traceback."""
    servers = [Server(folder, *arguments, **settings).launch() for _ in range(processes)]
    try:
        yield [server.ready() for server in servers]
    finally:
        for server in servers:
            server.kill()
    for server in servers:
        assert "Traceback" not in server.log, server.log


def at_once(*actions):
    """The results of actions that threads begin together."""
    gate = Barrier(len(actions))

    def act(action):
        gate.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(act, actions))


def metric(server, name, **labels):
    text = httpx.get(
        f"http://127.0.0.1:{server.settings['metrics_port']}/metrics", verify=False
    ).text
    samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def spawned_by(pid):
    """A server's workers, or the processes that think for its bots."""
    found = []
    for child in psutil.Process(pid).children():
        with suppress(psutil.Error):
            found += [child] if "--multiprocessing-fork" in child.cmdline() else []
    return found


def all_gone(processes):
    for each in processes:
        with suppress(psutil.NoSuchProcess):
            if each.is_running() and each.status() != psutil.STATUS_ZOMBIE:
                return False
    return True


def run_clock_down(server, room, seconds):
    """As if the player to move had been thinking for that much longer."""
    sql(
        server.database_url,
        "UPDATE rooms SET turn_started_at = turn_started_at - :seconds, "
        "due_at = due_at - :seconds, version = version + 1 WHERE id = :room",
        room=room,
        seconds=seconds,
    )


def raw_connection(server, request=b""):
    """A socket that has sent `request`, with as little room for an answer as the system allows."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", urlsplit(server.url).port))
    connection.sendall(request)
    return connection


def stalled_reader(server, room):
    """An open stream that nobody reads."""
    request = f"GET /api/v1/rooms/{room}/events HTTP/1.1\r\nHost: localhost\r\n\r\n"
    connection = raw_connection(server, request.encode())
    assert connection.recv(12) == b"HTTP/1.1 200"
    return connection


def client_at(address, server, **headers):
    """An HTTP client whose requests come from another of this machine's loopback addresses."""
    transport = httpx.HTTPTransport(local_address=address, verify=False)
    return httpx.Client(base_url=f"{server.url}/api/v1", transport=transport, headers=headers)


def visitor(server):
    """A client at an address of its own, as told by a proxy that the server trusts."""
    api = Api(server)
    api.headers["x-forwarded-for"] = f"2001:db8:{next(_visitors):x}::1"
    return api
