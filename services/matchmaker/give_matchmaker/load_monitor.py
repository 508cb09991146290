"""How fast newcomers may be let in, judged by how quickly the running episodes are being answered."""

import math
import time
from collections.abc import Callable

FEW_EPISODES = 200
"""With fewer than this here, slowness is not the crowd's doing, and holding people back would not help."""
MOST_PER_SECOND = 200
MEMORY_SECONDS = 0.5


class LoadMonitor:
    """Admission slows as commands take longer, and stops when their mean time reaches `slow_seconds`."""

    def __init__(self, slow_seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self.episodes = 0
        self.batching_seconds = 0.0
        """The part of a command's time that is on purpose, and so is no sign of overload."""
        self._slow = slow_seconds
        self._clock = clock
        self._at = clock()
        self._seconds = self._commands = self._allowance = 0.0

    def observe(self, seconds: float) -> None:
        self._seconds += seconds - self.batching_seconds
        self._commands += 1

    def room(self) -> int:
        """How many may be admitted now."""
        elapsed, self._at = self._clock() - self._at, self._clock()
        # The added 1 lets the mean sink once commands stop coming.
        ease = max(0.0, 1 - max(0, self._seconds) / (self._commands + 1) / self._slow)
        kept = math.exp(-elapsed / MEMORY_SECONDS)
        self._seconds, self._commands = self._seconds * kept, self._commands * kept
        if self.episodes < FEW_EPISODES:
            return MOST_PER_SECOND
        rate = MOST_PER_SECOND * ease
        self._allowance = min(self._allowance + rate * elapsed, math.ceil(rate * MEMORY_SECONDS))
        return int(self._allowance)

    def admitted(self, count: int) -> None:
        self._allowance = max(0, self._allowance - count)
