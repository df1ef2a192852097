"""Runs the bots' thinking in other processes, behind a bounded queue."""

import asyncio
import atexit
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from typing import TypeVar, TypeVarTuple

from ... import metrics
from ..model.errors import RateLimited
from .worker import Worker

Result = TypeVar("Result")
Args = TypeVarTuple("Args")


class Urgency(Enum):
    """Each with the number of jobs that may wait."""

    HINT = 40  # a whole class may ask at once
    MOVE = 500
    BACKGROUND = 50


class BotPool:
    def __init__(self, processes: int) -> None:
        self._workers = [Worker() for _ in range(processes)]
        self._idle = self._workers.copy()
        self._threads = ThreadPoolExecutor(processes, "thinker")
        self._queues: dict[Urgency, deque[asyncio.Future[Worker]]] = {u: deque() for u in Urgency}
        self._pressing = [Urgency.HINT, Urgency.MOVE]
        atexit.register(self.close)  # Python waits for its children, who ignore its SIGTERM

    def check_room_for(self, urgency: Urgency) -> None:
        if len(self._queues[urgency]) >= urgency.value:
            raise RateLimited("The bots are all busy. Try again shortly.", retry_after=3)

    async def think(
        self, urgency: Urgency, asker: str, job: Callable[[*Args], Result], *args: *Args
    ) -> Result:
        """Raises `RateLimited` if the queue is full, and `ThoughtFailed` if the job fails."""
        self.check_room_for(urgency)
        with metrics.THINKING.track_inprogress():
            worker = await self._take_turn(urgency)
            thought: asyncio.Future[Result] = asyncio.get_running_loop().run_in_executor(
                self._threads, worker.run, job, *args
            )
            # The worker is busy until it answers, even if the asker has stopped waiting.
            thought.add_done_callback(lambda _: self._pass_on(worker))
            thought.add_done_callback(lambda done: done.cancelled() or done.exception())
            return await asyncio.shield(thought)

    def close(self) -> None:
        atexit.unregister(self.close)
        for worker in self._workers:
            worker.close()

    async def _take_turn(self, urgency: Urgency) -> Worker:
        if self._idle:
            return self._idle.pop()  # the latest used, so that a quiet server starts only one
        turn: asyncio.Future[Worker] = asyncio.get_running_loop().create_future()
        self._queues[urgency].append(turn)
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._pass_on(turn.result())
            raise

    def _pass_on(self, worker: Worker) -> None:
        """Hints and moves take turns, so that neither can starve the other. The rest waits."""
        self._pressing.reverse()
        for urgency in (*self._pressing, Urgency.BACKGROUND):
            queue = self._queues[urgency]
            while queue:
                turn = queue.popleft()
                if not turn.cancelled():
                    turn.set_result(worker)
                    return
        self._idle.append(worker)
