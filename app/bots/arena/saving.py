"""Keeping the arena's games as records."""

from itertools import count
from pathlib import Path

from ...rules import Record
from ...rules.formats.record import record_file


def save(record: Record, folder: Path, name: str) -> Path:
    """Another game of that name, such as an earlier run's, stays: this one then gets a number."""
    data = record_file(record)
    paths = (folder / (f"{name}-{copy}.json" if copy > 1 else f"{name}.json") for copy in count(1))
    path = next(path for path in paths if not path.exists() or path.read_bytes() == data)
    path.write_bytes(data)
    return path
