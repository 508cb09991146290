"""Bounds costly work."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from give_runtime.http.problems import ProblemError


class ConcurrencyLimit:
    """Lets so many calls run at once and so many more wait, and refuses the rest."""

    def __init__(self, *, at_once: int, waiting: int) -> None:
        self._running = asyncio.Semaphore(at_once)
        self._room = at_once + waiting

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        if not self._room:
            raise ProblemError(429, "busy", "The console is busy. Please try again in a moment.")
        self._room -= 1
        try:
            async with self._running:
                yield
        finally:
            self._room += 1
