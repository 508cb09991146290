"""The shapes of background work."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, NoReturn

from give_runtime.logs import tolerating


async def repeat(activity: str, seconds: float, work: Callable[[], Awaitable[object]]) -> NoReturn:
    """Do `work` for ever, resting in between. A failure is logged, and the next round comes as usual."""
    while True:
        with tolerating(activity):
            await work()
        await asyncio.sleep(seconds)


async def together(*loops: Coroutine[Any, Any, object]) -> None:
    async with asyncio.TaskGroup() as group:
        for loop in loops:
            group.create_task(loop)


async def wait_for_event(changed: asyncio.Event, seconds: float) -> None:
    """Wait until `changed` is set, but no longer than `seconds`, and clear it."""
    if not changed.is_set():
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await changed.wait()
    changed.clear()


class Background:
    """Keeps tasks alive until they finish, and cancels those that have not when it is closed."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def finish(self, seconds: float) -> None:
        """Wait for the present tasks, but no longer than `seconds`."""
        if self._tasks and seconds:
            await asyncio.wait(self._tasks, timeout=seconds)

    async def close(self, grace: float = 0) -> None:
        await self.finish(grace)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
