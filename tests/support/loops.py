"""Running a coroutine from a test."""

import asyncio
from concurrent.futures import ThreadPoolExecutor


def apart(function, *arguments):
    """In a thread of its own: once a browser test has run, Playwright's loop owns the main one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(function, *arguments).result()


def run(coroutine):
    return apart(asyncio.run, coroutine)
