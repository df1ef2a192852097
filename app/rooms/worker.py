"""Start-up of a process that thinks for bots. It imports little, so that it starts quickly."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable


def prepare() -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # a person's move comes before any bot's thought
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    when_orphaned(lambda: os._exit(0))


def when_orphaned(action: Callable[[], object]) -> None:
    """Act when the process that spawned this one is gone, even by kill -9."""
    parent = multiprocessing.parent_process()
    if parent is not None:

        def wait() -> None:
            parent.join()
            action()

        threading.Thread(target=wait, daemon=True).start()
