"""`savernake backup`"""

import os
from pathlib import Path
from typing import Annotated

import typer

from ..rooms import admin
from .support.failing import failing_on, printable
from .support.hosting import count_of_rooms, read_config, using_the_database
from .support.terminal import say


def backup(
    target: Annotated[
        str, typer.Argument(help="The file to write, or a folder to write a dated file in.")
    ] = ".",
    force: Annotated[bool, typer.Option("--force", help="Replace a file of that name.")] = False,
) -> None:
    """Copy the SQLite database to one file. Safe while the server runs."""
    config = read_config()
    with failing_on(admin.BackupFailed, OSError), using_the_database():
        if target.endswith(("/", os.sep)):  # a folder is meant, whether or not it is there yet
            Path(target).mkdir(exist_ok=True)
        count, copy = admin.back_up(config, Path(target), replace=force)
    say(printable(f"Copied {count_of_rooms(count)} to {copy}"))
