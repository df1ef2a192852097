"""The time of day, read in one place so that a test can set it.

Waits that only measure a span within one process use `time.monotonic` instead.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_source: Callable[[], float] = time.time


def now() -> float:
    """Unix seconds."""
    return _source()


@contextmanager
def reading(source: Callable[[], float]) -> Iterator[None]:
    """Take the time from `source` for as long as the block runs."""
    global _source
    before, _source = _source, source
    try:
        yield
    finally:
        _source = before
