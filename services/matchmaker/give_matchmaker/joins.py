"""Limits how many newcomers one network address can add to the database."""

import hmac
import secrets
from collections import OrderedDict

from give_runtime.http.problems import ProblemError
from give_runtime.logs import warn_rarely

HOUR = 3_600
MAX_ADDRESSES = 100_000
"""Past this, the address that joined longest ago is forgotten."""


class JoinLimit:
    """A token bucket for each address, which holds `per_hour` joins and refills in an hour.

    The buckets are in this process's memory alone, under keyed digests. Loopback has no limit, so that
    load tests work and visitors behind a local proxy that hides their addresses do not share one bucket.
    """

    def __init__(self, per_hour: int) -> None:
        self._per_hour = per_hour
        self._key = secrets.token_bytes(32)
        self._buckets = OrderedDict[bytes, tuple[float, float]]()
        """The joins that an address had left, and when."""

    def count(self, address: str, now: float) -> None:
        """Count a newcomer from an address that `visitor_address` gave, or refuse them with 429."""
        if not self._per_hour or address.startswith("127.") or address == "::/64":
            return
        digest = hmac.digest(self._key, address.encode(), "sha256")
        left, then = self._buckets.get(digest, (self._per_hour, now))
        left = min(self._per_hour, left + (now - then) * self._per_hour / HOUR)
        if left < 1:
            warn_rarely(
                "refused a newcomer: too many from one address",
                advice="Behind a proxy, check GIVE_PROXIES. GIVE_JOINS_PER_HOUR sets the limit.",
            )
            reason = "Very many people have joined from your network. Please try again in a few minutes."
            raise ProblemError(429, "too_many_joins", reason)
        self._buckets[digest] = left - 1, now
        self._buckets.move_to_end(digest)
        if len(self._buckets) > MAX_ADDRESSES:
            self._buckets.popitem(last=False)
