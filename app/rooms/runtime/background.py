"""Work that nobody awaits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

from ...store.database import DatabaseUnavailable
from ..model.errors import Refusal

log = logging.getLogger(__name__)


class Background:
    """At most one task for each key. A failed one is not retried here: a later tick starts it."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}

    def start(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._run(key, work))

    async def stop(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        try:
            await work()
        except (Refusal, DatabaseUnavailable) as error:
            log.debug("%s was put off: %s", key, error)
        except Exception:
            log.exception("%s failed", key)
        finally:
            del self._tasks[key]
