"""How much one system may send to one gateway.

Everything is counted in units: a message is one, so is a KiB, and a batch is `BATCH` more. Each event that
the system is told of earns it units, so the budget grows with its games and with a simulation's speed.
"""

import asyncio
import time
from collections.abc import Callable

PER_SECOND = 2_000
PER_EVENT = 10
BURST = 20_000
BATCH = 4
PATIENCE_SECONDS = 10.0
"""A system that has been held back for this long without a let-up is refused."""

REFUSAL = (
    f"this system has sent too much for {PATIENCE_SECONDS:g} s on end. It may send about {PER_SECOND:,} "
    f"messages or KiB a second, and {PER_EVENT} more for each event. Look for a loop that keeps sending."
)


class Budget:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._units = float(BURST)
        self._at = clock()
        self._short_since: float | None = None

    def earn(self, events: int) -> None:
        self._units += PER_EVENT * events

    def spend(self, units: float) -> None:
        self._refill()
        self._units -= units
        if self._units < 0 and self._short_since is None:
            self._short_since = self._at

    @property
    def delay(self) -> float:
        """The seconds until the system's next batch may be read."""
        self._refill()
        return max(0.0, -self._units / PER_SECOND)

    @property
    def flooding(self) -> bool:
        self._refill()
        return self._short_since is not None and self._at - self._short_since > PATIENCE_SECONDS

    async def wait(self) -> None:
        """Wait until the budget allows more.

        Meanwhile what the system sends piles up in its own socket or queue.
        """
        while delay := self.delay:  # noqa: ASYNC110 - time itself pays the debt
            await asyncio.sleep(min(max(delay, 0.005), 0.25))

    def _refill(self) -> None:
        now = self._clock()
        self._units = min(BURST, self._units + (now - self._at) * PER_SECOND)
        self._at = now
        if self._units >= PER_SECOND:
            self._short_since = None
