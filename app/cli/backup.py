"""`savernake backup`"""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from .. import clock
from ..rooms import admin
from .support.failing import failing_on, printable
from .support.hosting import read_config, using_the_database


def backup(
    target: Annotated[
        Path, typer.Argument(help="The file to write, or a folder to write a dated file in.")
    ] = Path(),
    force: Annotated[bool, typer.Option("--force", help="Replace a file of that name.")] = False,
) -> None:
    """Copy the SQLite database to one file. Safe while the server runs."""
    config = read_config()
    with failing_on(admin.BackupFailed, OSError), using_the_database():
        if target.is_dir():
            target /= f"savernake-{datetime.fromtimestamp(clock.now(), UTC):%Y-%m-%d-%H%M%S}.db"
        count = admin.back_up(config, target, replace=force)
    print(f"Copied {count} {'room' if count == 1 else 'rooms'} to {printable(str(target))}")
