"""What the host's commands share: settings, and the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from ..config import Config
from ..rooms.service import DatabaseUnavailable
from .failing import fail


def read_config(**flags: Any) -> Config:
    """The environment's settings, with the flags that were given on top."""
    try:
        return Config(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        faults = (f"SAVERNAKE_{str(e['loc'][0]).upper()}: {e['msg']}." for e in error.errors())
        fail("\n".join(faults), 2)


@contextmanager
def using_the_database() -> Iterator[None]:
    try:
        yield
    except DatabaseUnavailable as error:
        fail(
            f"The database cannot be used: {error}\n"
            "Check SAVERNAKE_DATABASE_URL, and that the database is running and can be written to."
        )
