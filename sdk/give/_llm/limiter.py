"""Shares one endpoint's limits between all the games of a process."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import monotonic


class Limiter:
    """First come, first served. It works across threads, as `give worker --threads` needs."""

    def __init__(self, concurrency: int, requests_per_minute: float | None) -> None:
        self._places = concurrency
        self._interval = 60 / requests_per_minute if requests_per_minute else 0.0
        self._lock = threading.Lock()
        self._line: list[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = []
        """The first `_places` of these have their turn."""
        self._next_at = 0.0
        self.paused_until = 0.0

    def pause(self, seconds: float) -> None:
        """Let nobody start for this long."""
        with self._lock:
            self.paused_until = max(self.paused_until, monotonic() + seconds)
            self._next_at = max(self._next_at, self.paused_until)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        called = asyncio.Event()
        ticket = asyncio.get_running_loop(), called
        with self._lock:
            self._line.append(ticket)
            if len(self._line) <= self._places:
                called.set()
        try:
            await called.wait()
            while wait := self._start_or_wait():  # noqa: ASYNC110 - it waits for a time, which may move
                await asyncio.sleep(wait)
            yield
        finally:
            with self._lock:
                self._line.remove(ticket)
                for loop, event in self._line[self._places - 1 : self._places]:
                    with suppress(RuntimeError):  # That game's loop has closed.
                        loop.call_soon_threadsafe(event.set)

    def _start_or_wait(self) -> float:
        with self._lock:
            now = monotonic()
            if now < self._next_at:
                return self._next_at - now
            self._next_at = now + self._interval
            return 0.0
