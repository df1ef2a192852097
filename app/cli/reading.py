"""Moved: see support/reading.py."""

from .support.reading import read_or_fail

__all__ = ["read_or_fail"]
