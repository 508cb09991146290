"""The embedded form's bus."""

import asyncio
from collections.abc import Callable

from give_runtime.bus.base import Bus, LogHandler


class MemoryBus(Bus):
    """A bus inside one process.

    Its log queue need not be durable: the live store keeps each event until it is in the database.
    """

    def __init__(self) -> None:
        self._inboxes: dict[str, Callable[[bytes], None]] = {}
        self._log: asyncio.Queue[bytes] = asyncio.Queue(maxsize=256)

    async def listen(self, inbox: str, receive: Callable[[bytes], None]) -> None:
        self._inboxes[inbox] = receive

    async def send(self, inbox: str, body: bytes) -> None:
        if receive := self._inboxes.get(inbox):
            asyncio.get_running_loop().call_soon(receive, body)

    async def log(self, body: bytes, partition: int = 0) -> None:
        await self._log.put(body)

    async def consume_log(self, store: LogHandler, dead_letter: LogHandler) -> None:
        while True:
            first = await self._log.get()
            await store([first, *(self._log.get_nowait() for _ in range(self._log.qsize()))])

    async def close(self) -> None:
        self._inboxes.clear()
