"""Reading a file that a command was given."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ..rules import BadFile
from ..rules.formats.files import MAX_BYTES
from .support.failing import fail, printable

Result = TypeVar("Result")


def read_or_fail(name: str, read: Callable[[bytes], Result]) -> Result:
    """What `read` makes of the file, or of standard input for `-`. Stops at the size limit."""
    shown = "standard input" if name == "-" else printable(name)
    try:
        if name == "-":
            return read(sys.stdin.buffer.read(MAX_BYTES + 1))
        with Path(name).open("rb") as file:
            return read(file.read(MAX_BYTES + 1))
    except OSError as error:
        fail(f"Cannot read {shown}: {error.strerror}.")
    except BadFile as error:
        fail(f"{shown}: {error}")
