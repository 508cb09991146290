"""How long to let messages gather before dealing with them."""

import math
import time

SECONDS_PER_ROOT = 0.0003
MEMORY_SECONDS = 0.25


class Pace:
    """A pause grows with the root of the message rate, which balances its delay against the CPU it saves.

    A hundred messages a second give 3 ms and 3,000 give 16 ms. The few of one game give none.
    """

    def __init__(self, longest: float) -> None:
        self._longest = longest
        self._rate = 0.0
        self._at = time.monotonic()

    def after(self, messages: int) -> float:
        """The time from the start of this batch to the start of the next."""
        now = time.monotonic()
        self._rate = self._rate * math.exp((self._at - now) / MEMORY_SECONDS) + messages / MEMORY_SECONDS
        self._at = now
        seconds = min(self._longest, SECONDS_PER_ROOT * math.sqrt(self._rate))
        return seconds if seconds > 0.002 else 0
