"""When garbage is collected, which stops every request for as long as it takes.

Left to itself, Python collects once objects have grown in number. But a move frees about as many as
it makes, so among a thousand games new objects pile up unseen, to be walked in one long pause.
"""

import asyncio
import gc
import sys

_LOOK_SECONDS = 0.1
_LOOKS_TO_A_COUNT = 50  # counting the heap takes a millisecond
_GROWTH = 2  # of the heap, before old objects are walked again
_NEVER = 2**31 - 1


class Collector:
    """Walks new objects often, and so briefly; and old ones only when memory has grown."""

    def __init__(self) -> None:
        self._looks = 0
        self._least = sys.getallocatedblocks()  # since old objects were last walked

    def take_over(self) -> None:
        gc.freeze()  # what exists by now stays for good
        gc.set_threshold(20_000, 10, _NEVER)
        self._keep_looking()

    def look(self) -> None:
        gc.collect(1)
        self._looks += 1
        if self._looks % _LOOKS_TO_A_COUNT:
            return
        blocks = sys.getallocatedblocks()
        self._least = min(self._least, blocks)
        if blocks > self._least * _GROWTH:
            gc.collect()
            self._least = sys.getallocatedblocks()

    def _keep_looking(self) -> None:
        asyncio.get_running_loop().call_later(_LOOK_SECONDS, self._keep_looking)
        self.look()
