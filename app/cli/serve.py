"""`savernake serve`"""

import errno
import os
import socket
from contextlib import suppress
from typing import Annotated

import typer

from ..config import Config
from ..rooms import admin
from ..rooms.runtime.service import deck_of
from ..rules import BadFile
from ..server import running
from ..server.connection import bound_the_kernel
from ..server.monitoring import expose_metrics
from ..web.addresses import is_local_only, shared_origin
from .support.failing import fail, failing_on
from .support.hosting import read_config, using_the_database


def serve(
    host: Annotated[
        str | None,
        typer.Option(help="Where to listen: 127.0.0.1 by default, 0.0.0.0 for the home network."),
    ] = None,
    port: Annotated[int | None, typer.Option(help="8000 by default; 0 takes a free one.")] = None,
    workers: Annotated[
        int | None, typer.Option(help="Server processes. More than 1 needs PostgreSQL.")
    ] = None,
    deck: Annotated[str | None, typer.Option(help="A deck file of your own.")] = None,
) -> None:
    """Migrate the database, serve the game, and print the link to share."""
    config = read_config(host=host, port=port, workers=workers, deck=deck)
    with failing_on(BadFile, OSError, saying=f"The deck {config.deck} cannot be used: "):
        deck_of(config)
    with using_the_database():
        if config.workers > 1 and not admin.is_shareable(config):
            fail(
                "SQLite cannot tell one process of another's moves, so players would wait.\n"
                "Use one worker, or set SAVERNAKE_DATABASE_URL to a postgresql:// URL.",
                2,
            )
        # The ports first: if an older server has them, its database must not change under it.
        listener = _listen(config)
        with failing_on(OSError, saying="SAVERNAKE_METRICS_PORT cannot be used; choose another: "):
            metrics_folder = expose_metrics(config)
        admin.prepare(config)
    config = config.model_copy(update={"port": listener.getsockname()[1]})
    bound_the_kernel(listener)
    _allow_many_connections()
    with metrics_folder, suppress(KeyboardInterrupt):
        print(greeting(config), flush=True)
        running.run(config, listener)


def _listen(config: Config) -> socket.socket:
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    try:
        return socket.create_server(
            (config.host, config.port),
            family=family,
            backlog=2048,
            dualstack_ipv6=config.host == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, TypeError) as error:  # the latter for a name that no host could have
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            fail(
                f"Port {config.port} is already in use. Stop what is using it, or choose another: "
                f"savernake serve --port {config.port + 1}, or make run PORT={config.port + 1}."
            )
        cause = getattr(error, "strerror", None) or error
        fail(f"Cannot listen on {config.host}:{config.port} ({cause}). Check --host and --port.")


def _allow_many_connections() -> None:
    """Each open page is an open file, and the usual limit is 1,024 or less."""
    if os.name == "posix":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def greeting(config: Config) -> str:
    if shared := shared_origin(config):
        return f"Savernake is ready. Open this link, and share it: {shared}"
    ready = f"Savernake is ready: http://{_local_host(config.host)}:{config.port}"
    if config.host in ("0.0.0.0", "::"):
        return (
            f"{ready}\nThis machine's address on the network cannot be found from here. "
            "Open the site by that address, or set SAVERNAKE_PUBLIC_URL, so that invites work."
        )
    return f"{ready}\nOnly this machine can open it. For friends' phones, add --host 0.0.0.0."


def _local_host(host: str) -> str:
    if host in ("0.0.0.0", "::") or not is_local_only(host):
        return "localhost"
    return f"[{host}]" if ":" in host else host
