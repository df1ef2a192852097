"""Printing to a terminal or a pipe, whatever its encoding."""

import sys

from rich.cells import cell_len, set_cell_size

from .failing import printable

_PLAIN = str.maketrans("│─╭╮╰╯·…", "|-++++.~")


def say(text: str = "") -> None:
    """Text from a file or a server must have been through `printable`."""
    try:
        print(text, flush=True)
    except UnicodeEncodeError:
        encoding = sys.stdout.encoding
        print(text.translate(_PLAIN).encode(encoding, "replace").decode(encoding), flush=True)


def clipped(text: str, width: int) -> str:
    """Someone else's text, made printable and at most `width` columns wide."""
    text = printable(text)
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def points(count: int) -> str:
    return f"{count} point{'' if count == 1 else 's'}"
