"""Runs the bots' thinking in other processes, behind a bounded queue."""

import asyncio
import multiprocessing
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from enum import Enum
from typing import TypeVar, TypeVarTuple

from .. import metrics
from . import worker
from .errors import RateLimited

Result = TypeVar("Result")
Args = TypeVarTuple("Args")

_STUCK_SECONDS = 120


class Urgency(Enum):
    """In order of service, each with the number of jobs that may wait."""

    HINT = 8  # a person is waiting; few, so that hints cannot starve the games
    MOVE = 500
    BACKGROUND = 50


class Thinkers:
    def __init__(self, processes: int) -> None:
        self._processes = self._idle = processes
        self._queues: dict[Urgency, deque[asyncio.Future[None]]] = {u: deque() for u in Urgency}
        self._pool: ProcessPoolExecutor | None = None

    def check_room_for(self, urgency: Urgency) -> None:
        if len(self._queues[urgency]) >= urgency.value:
            raise RateLimited("The bots are all busy. Try again shortly.", retry_after=3)

    async def think(self, urgency: Urgency, job: Callable[[*Args], Result], *args: *Args) -> Result:
        """Raises `RateLimited` if the queue is full, and whatever the job or its process does."""
        self.check_room_for(urgency)
        with metrics.THINKING.track_inprogress():
            await self._take_turn(urgency)
            try:
                return await self._run(job, *args)
            finally:
                self._pass_turn_on()

    def close(self) -> None:
        """End the processes at once: what they were thinking can be thought again."""
        pool, self._pool = self._pool, None
        if pool:
            # Python has no public way to do this before 3.14's `kill_workers`.
            for process in list(pool._processes.values()):
                process.kill()
            pool.shutdown(cancel_futures=True)

    async def _run(self, job: Callable[[*Args], Result], *args: *Args) -> Result:
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")  # forking a threaded server is unsafe
            self._pool = ProcessPoolExecutor(self._processes, spawn, worker.prepare)
        pool = self._pool
        try:
            async with asyncio.timeout(_STUCK_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(pool, job, *args)
        except (BrokenProcessPool, TimeoutError):
            if self._pool is pool:
                self.close()
            raise

    async def _take_turn(self, urgency: Urgency) -> None:
        if self._idle:
            self._idle -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        self._queues[urgency].append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._pass_turn_on()
            raise

    def _pass_turn_on(self) -> None:
        for queue in self._queues.values():
            while queue:
                turn = queue.popleft()
                if not turn.cancelled():
                    turn.set_result(None)
                    return
        self._idle += 1
