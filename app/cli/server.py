"""Running the site under uvicorn, in one process or several."""

import asyncio
import gc
import os
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from tempfile import TemporaryDirectory
from types import FrameType
from typing import Any

import uvicorn
from fastapi import FastAPI
from prometheus_client import REGISTRY, CollectorRegistry, start_http_server
from prometheus_client.multiprocess import MultiProcessCollector
from uvicorn.supervisors import Multiprocess

from ..config import Config
from ..main import create_app
from ..rooms.worker import when_orphaned


def run(config: Config, listener: socket.socket) -> None:
    options = uvicorn.Config(
        partial(_app, config),
        factory=True,
        workers=config.workers,
        proxy_headers=bool(config.trusted_proxies),
        forwarded_allow_ips=config.trusted_proxies,
        log_config=_logging(config.log_level.upper()),
        access_log=config.log_level.lower() == "debug",
        server_header=False,
        ws="none",
        timeout_keep_alive=75,  # longer than a proxy's, so that the proxy is the one to close
        timeout_graceful_shutdown=1,  # for a reader too stalled to hear that its stream has ended
    )
    if config.workers > 1:
        Multiprocess(options, sockets=[listener]).run()
    else:
        uvicorn.Server(options).run([listener])


def expose_metrics(config: Config) -> AbstractContextManager[object]:
    """Serve metrics on their own port, if asked. Leave the result when the server has stopped."""
    if config.metrics_port is None:
        return nullcontext()
    registry = REGISTRY
    folder: AbstractContextManager[object] = nullcontext()
    if config.workers > 1:
        folder = shared = TemporaryDirectory(prefix="savernake-metrics-")
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = shared.name  # where the workers will count
        MultiProcessCollector(registry := CollectorRegistry())  # type: ignore[no-untyped-call]
    start_http_server(config.metrics_port, config.metrics_host, registry)
    return folder


def _app(config: Config) -> FastAPI:
    """Called by uvicorn in each serving process, once its signal handlers are in place."""
    app = create_app(config)
    _on_stop_signal(app.state.rooms.feeds.close)
    when_orphaned(lambda: os.kill(os.getpid(), signal.SIGTERM))
    # What exists by now stays for good, so the collector need not keep walking through it.
    gc.freeze()
    gc.set_threshold(20_000, 10, 20)
    return app


def _on_stop_signal(action: Callable[[], None]) -> None:
    """uvicorn waits for open streams before the app hears of a shutdown, so they must end first."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()

    def first(then: Any, number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        then(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, partial(first, signal.getsignal(number)))


def _logging(level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"format": "%(asctime)s %(levelname)s [%(process)d] %(message)s"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "savernake": {"level": level},
            "uvicorn.error": {"level": "WARNING"},
            "uvicorn.access": {"level": "INFO"},
        },
    }
