"""Numbered jobs spread over the machine's cores."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

_AHEAD = 8  # jobs queued for each process, so that one long job leaves none of them idle


def cores() -> int:
    """A container may be allowed fewer cores than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(job: Callable[[int], Result], count: int, processes: int) -> Iterator[Result]:
    """`job(0)`, `job(1)`, ... in that order, whichever process finishes first."""
    # Spawned, not forked: a progress bar has a thread, and its lock could be copied while held.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(min(processes, count), context, initializer=_die_quietly_on_ctrl_c)
    queued: deque[Future[Result]] = deque()
    try:
        for number in range(count):
            queued.append(pool.submit(job, number))
            if len(queued) > _AHEAD * processes:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _die_quietly_on_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
