"""How long to let messages gather before dealing with them."""

import math
import time
from collections.abc import Callable

MEMORY_SECONDS = 0.25
CROWD_SECONDS = 0.04


def balanced(rate: float) -> float:
    """Balance a pause against the CPU it saves: 3 ms at 100 messages a second, and 16 ms at 3,000."""
    return 0.0003 * math.sqrt(rate)


def brief(rate: float) -> float:
    """Pause for messages that come in batches already. Each round trip would wait for a longer one twice."""
    return balanced(rate) / 3


def for_crowd(rate: float) -> float:
    """Pause for people's commands, where they enter the platform: 8 ms for 100 players, and 40 ms for 500.

    Each batch wakes every service and server once or twice, so this pause saves CPU in all of them.
    """
    return 0.00004 * rate


class Pace:
    """Turns the recent rate of messages into a pause. The few messages of one game give none."""

    def __init__(self, longest: float, pause: Callable[[float], float] = balanced) -> None:
        self.seconds = 0.0
        """The latest pause."""
        self._longest, self._pause = longest, pause
        self._rate = 0.0
        self._at = time.monotonic()

    def after(self, messages: int) -> float:
        """The time from the start of this batch to the start of the next."""
        now = time.monotonic()
        self._rate = self._rate * math.exp((self._at - now) / MEMORY_SECONDS) + messages / MEMORY_SECONDS
        self._at = now
        seconds = min(self._longest, self._pause(self._rate))
        self.seconds = seconds if seconds > 0.002 else 0
        return self.seconds
