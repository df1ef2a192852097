"""Runs the bots' thinking in other processes. Those who ask for it take turns."""

import asyncio
import atexit
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from typing import TypeAlias, TypeVar, TypeVarTuple

from ... import metrics
from ..model.errors import RateLimited
from .worker import Worker

Result = TypeVar("Result")
Args = TypeVarTuple("Args")
_Turn: TypeAlias = asyncio.Future[Worker]

SERVER = ""  # the asker of the server's own work, which is never refused
_FULL_QUEUES = 10  # all askers together may have this many times one asker's jobs waiting


class Urgency(Enum):
    """Each with the number of one asker's jobs that may wait."""

    CLOCK = 0  # not counted: a room has one at most, and it goes before all else
    HINT = 40  # a whole class may ask at once
    MOVE = 500
    BACKGROUND = 50


class _Queue:
    """One asker's jobs."""

    def __init__(self) -> None:
        self.turns: dict[Urgency, deque[_Turn]] = {urgency: deque() for urgency in Urgency}
        self._pressing = [Urgency.HINT, Urgency.MOVE]

    def pop(self) -> tuple[Urgency, _Turn]:
        """Hints and moves take turns, so that neither can starve the other. The rest waits."""
        self._pressing.reverse()
        order = (Urgency.CLOCK, *self._pressing, Urgency.BACKGROUND)
        urgency = next(urgency for urgency in order if self.turns[urgency])
        return urgency, self.turns[urgency].popleft()


class BotPool:
    """A thought cannot be interrupted. So one more process than asked for is kept in reserve, for
    an asker who finds all the others busy and has none of them.
    """

    def __init__(self, processes: int) -> None:
        self._workers = [Worker() for _ in range(processes + 1)]
        self._idle = self._workers.copy()
        self._threads = ThreadPoolExecutor(len(self._workers), "thinker")
        self._queues: dict[str, _Queue] = {}  # by asker, the longest unserved first
        self._waiting: Counter[Urgency] = Counter()
        self._thinking: list[str] = []  # the asker of each job that has a worker
        atexit.register(self.close)  # Python waits for its children, who ignore its SIGTERM

    def check_room_for(self, urgency: Urgency, asker: str = SERVER) -> None:
        if urgency is Urgency.CLOCK or asker == SERVER or asker not in self._queues:
            return
        own = len(self._queues[asker].turns[urgency])
        if own >= urgency.value or self._waiting[urgency] >= _FULL_QUEUES * urgency.value:
            raise RateLimited("The bots are all busy. Try again shortly.", retry_after=3)

    async def think(
        self, urgency: Urgency, asker: str, job: Callable[[*Args], Result], *args: *Args
    ) -> Result:
        """Raises `RateLimited` if the queue is full, and `ThoughtFailed` if the job fails."""
        self.check_room_for(urgency, asker)
        with metrics.THINKING.track_inprogress():
            worker = await self._take_turn(urgency, asker)
            thought: asyncio.Future[Result] = asyncio.get_running_loop().run_in_executor(
                self._threads, worker.run, job, *args
            )
            # The worker is busy until it answers, even if the asker has stopped waiting.
            thought.add_done_callback(lambda _: self._give_back(worker, asker))
            thought.add_done_callback(lambda done: done.cancelled() or done.exception())
            return await asyncio.shield(thought)

    def close(self) -> None:
        atexit.unregister(self.close)
        for worker in self._workers:
            worker.close()

    async def _take_turn(self, urgency: Urgency, asker: str) -> Worker:
        turn: _Turn = asyncio.get_running_loop().create_future()
        self._queues.setdefault(asker, _Queue()).turns[urgency].append(turn)
        self._waiting[urgency] += 1
        self._hand_out()
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._give_back(turn.result(), asker)
            raise

    def _give_back(self, worker: Worker, asker: str) -> None:
        self._thinking.remove(asker)
        self._idle.append(worker)
        self._hand_out()

    def _hand_out(self) -> None:
        while self._idle and (asker := self._next_asker()) is not None:
            queue = self._queues.pop(asker)
            urgency, turn = queue.pop()
            self._waiting[urgency] -= 1
            if any(queue.turns.values()):
                self._queues[asker] = queue
            if not turn.cancelled():
                self._thinking.append(asker)
                # The latest used, so that a quiet server starts only one.
                turn.set_result(self._idle.pop())

    def _next_asker(self) -> str | None:
        """Whoever has a clock's job; else the longest unserved, those with no worker first."""

        def rank(asker: str) -> tuple[bool, bool]:
            return not self._queues[asker].turns[Urgency.CLOCK], asker in self._thinking

        in_reserve = len(self._idle) == 1
        askers = [asker for asker in self._queues if not (in_reserve and asker in self._thinking)]
        return min(askers, key=rank, default=None)
