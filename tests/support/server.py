"""A real `savernake serve` process, for tests to start, kill and start again."""

import os
import signal
import socket
import subprocess
import sys
import time

import httpx

QUICK = {"bot_delay": 0, "rate_limits": "off", "tick_seconds": 0.5, "bot_processes": 1}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=20):
    """The first true result of `check()`. The time limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Server:
    """Keyword arguments are SAVERNAKE_* settings, in lower case."""

    def __init__(self, folder, *arguments, **settings):
        self.folder = folder
        self.arguments = arguments
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = {"database_url": f"sqlite:///{folder}/savernake.db", **QUICK, **settings}
        self.process = None
        self._log = folder / f"server-{self.port}.log"

    @property
    def log(self):
        return self._log.read_text()

    @property
    def environment(self):
        clean = {k: v for k, v in os.environ.items() if not k.startswith("SAVERNAKE_")}
        return clean | {f"SAVERNAKE_{k.upper()}": str(v) for k, v in self.settings.items()}

    def launch(self):
        command = [sys.executable, "-m", "savernake", "serve", "--port", str(self.port)]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, *self.arguments],
                cwd=self.folder,
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        return self

    def ready(self):
        def healthy():
            assert self.process.poll() is None, self.log
            try:
                return httpx.get(f"{self.url}/healthz", verify=False).is_success
            except httpx.TransportError:
                return False

        eventually(healthy, 60)
        return self

    def start(self):
        return self.launch().ready()

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            self.process.send_signal(how)
        return self.process.wait(20)

    def kill(self):
        self.stop(signal.SIGKILL)
