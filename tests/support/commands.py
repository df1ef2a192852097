"""Running `savernake` and other programs as a user would, and the files to give them."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
GAMES = ROOT / "tests" / "data" / "games"
SAVERNAKE = (sys.executable, "-m", "savernake")


def known_game(name):
    """A record as plain data, to change."""
    return json.loads((GAMES / f"{name}.json").read_text())


def environment(folder):
    """With our own `savernake` and `python` first on the PATH, and state kept in `folder`."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return {**os.environ, "PATH": path, "XDG_STATE_HOME": str(folder / "state")}


class Programs:
    """Starts programs in a folder, and kills those that a failed test leaves behind."""

    def __init__(self, folder):
        self.folder = folder
        self._started = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._started:
            with process:
                process.kill()

    def start(self, *command):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        process = subprocess.Popen(command, cwd=self.folder, env=environment(self.folder), **pipes)
        self._started.append(process)
        return process

    def run(self, *command, status=0):
        return finished(self.start(*command), status)


def finished(process, status=0):
    """What the process printed to stdout and stderr, once it has ended with this status."""
    out, errors = process.communicate(timeout=120)
    assert process.returncode == status, out + errors
    return out, errors
