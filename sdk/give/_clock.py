"""An episode's own clock."""

import asyncio
from time import monotonic
from typing import Any


class Clock:
    """Follows the times of an episode's events, and wakes the tasks that sleep on it.

    Between events a real clock runs on, and a simulated one stands still.
    """

    def __init__(self, at: float, *, simulated: bool) -> None:
        self.simulated = simulated
        self._at = at
        self._origin = monotonic() - at
        self._sleepers: dict[asyncio.Task[Any], tuple[float, asyncio.Future[None]]] = {}

    @property
    def now(self) -> float:
        if not self.simulated and (at := monotonic() - self._origin) > self._at:
            self._at = at
        return self._at

    @property
    def wake_at(self) -> float | None:
        return min(until for until, _ in self._sleepers.values()) if self._sleepers else None

    def observe(self, at: float, received: float) -> None:
        """Take in the time of an event that arrived at the monotonic time `received`."""
        if at > self._at:
            self._at = at
        self._origin = received - at
        if self.simulated and self._sleepers:
            for until, alarm in sorted(self._sleepers.values(), key=lambda sleeper: sleeper[0]):
                if until <= at:
                    _ring(alarm)

    def is_asleep(self, task: asyncio.Task[Any]) -> bool:
        return task in self._sleepers and not self._sleepers[task][1].done()

    async def sleep(self, task: asyncio.Task[Any], seconds: float) -> None:
        loop = task.get_loop()
        alarm = loop.create_future()
        self._sleepers[task] = (self.now + seconds, alarm)
        timer = None if self.simulated else loop.call_later(seconds, _ring, alarm)
        try:
            await alarm
        finally:
            del self._sleepers[task]
            if timer:
                timer.cancel()

    def cancel_sleepers(self) -> None:
        for _, alarm in self._sleepers.values():
            alarm.cancel()


def _ring(alarm: asyncio.Future[None]) -> None:
    if not alarm.done():
        alarm.set_result(None)
