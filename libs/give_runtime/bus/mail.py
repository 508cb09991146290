"""Lists of messages over a bus. A message costs about the same however much it holds, so send few."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from itertools import islice
from typing import Any, Generic, NoReturn, TypeVar

import msgspec
from prometheus_client import Counter

from give_runtime.bus.base import Bus
from give_runtime.bus.pace import Pace
from give_runtime.logs import tolerating, warn_rarely
from give_runtime.loops import Background, repeat

MAX_LIST_BYTES = 512 << 10
MAX_WAITING = 100_000
PULSE_SECONDS = 0.5
SILENT_SECONDS = 2.0
RECOVERY_SECONDS = 1.0

DROPPED = Counter("give_bus_dropped", "Bus messages that were dropped, to be repaired later.", ["reason"])
for _reason in ("full", "unsent", "unreadable"):
    DROPPED.labels(_reason)

M = TypeVar("M")
encode = msgspec.json.Encoder().encode


class Outbox:
    """Keeps one publish in flight for each destination; all that gathers meanwhile goes as the next.

    When all is quiet a message leaves at once. Under load the sender rests, for `rest` seconds at most.
    """

    def __init__(
        self, publish: Callable[[str, bytes], Awaitable[None]], rest: float | Pace, *, least: float = 0
    ) -> None:
        self._publish = publish
        self.pace = rest if isinstance(rest, Pace) else Pace(rest)
        self._least = least
        self._waiting: dict[str, deque[bytes]] = {}
        self._senders = Background()

    def put(self, destination: str, encoded: bytes) -> None:
        waiting = self._waiting.get(destination)
        if waiting is not None and len(waiting) < MAX_WAITING:
            waiting.append(encoded)
        else:
            self.extend(destination, (encoded,))

    def extend(self, destination: str, encoded: Collection[bytes]) -> None:
        if not encoded:
            return
        if (waiting := self._waiting.get(destination)) is None:
            waiting = self._waiting[destination] = deque()
            self._senders.spawn(self._drain(destination, waiting))
        room = MAX_WAITING - len(waiting)
        waiting += islice(encoded, room)
        if len(encoded) > room:
            DROPPED.labels("full").inc(len(encoded) - room)

    async def flush(self, seconds: float) -> None:
        """Wait until what has been put has left, but no longer than `seconds`."""
        await self._senders.finish(seconds)

    async def close(self) -> None:
        await self._senders.close(grace=1)

    async def _drain(self, destination: str, waiting: deque[bytes]) -> None:
        while waiting:
            batch, size = [], 0
            while waiting and size < MAX_LIST_BYTES:
                batch.append(waiting.popleft())
                size += len(batch[-1])
            sent = False
            with tolerating("publish"):
                await self._publish(destination, b"[%b]" % b",".join(batch))
                sent = True
            if not sent:
                DROPPED.labels("unsent").inc(len(batch))
            rest = max(self._least, self.pace.after(len(batch)))
            if rest and size < MAX_LIST_BYTES:
                await asyncio.sleep(rest)
        del self._waiting[destination]


class ListDecoder(Generic[M]):
    """Reads a list so that one bad message spoils no other."""

    def __init__(self, kind: Any) -> None:
        self._whole = msgspec.json.Decoder(list[kind])
        self._single = msgspec.json.Decoder(kind)

    def decode(self, body: bytes) -> tuple[list[M], list[tuple[bytes, str]]]:
        """The good messages, and the bad ones with what is wrong with each."""
        try:
            return self._whole.decode(body), []
        except (ValueError, RecursionError):
            pass
        try:
            parts = msgspec.json.decode(body, type=list[msgspec.Raw])
        except (ValueError, RecursionError) as error:
            return [], [(body, str(error))]
        good, bad = [], []
        for part in parts:
            try:
                good.append(self._single.decode(part))
            except (ValueError, RecursionError) as error:
                bad.append((bytes(part), str(error)))
        return good, bad


class Inbox(Generic[M]):
    """A service's own address. It sends itself a pulse, to know whether the bus works."""

    def __init__(self, bus: Bus, service: str, kind: Any, receive: Callable[[list[M]], None]) -> None:
        self.name = f"{service}-{secrets.token_hex(4)}"
        self._bus = bus
        self._decoder = ListDecoder[M](kind)
        self._receive = receive
        self._heard = self._healthy_since = float("-inf")
        self._had_break = False

    @property
    def healthy(self) -> bool:
        return time.monotonic() - self._heard < SILENT_SECONDS

    @property
    def healthy_seconds(self) -> float:
        """How long the bus, and this process, have worked without a break."""
        return time.monotonic() - self._healthy_since if self.healthy else 0

    @property
    def recovering(self) -> bool:
        """Whether the bus, or this process, is in a break or just out of one. What arrives may be old."""
        return not self.healthy or (self._had_break and self.healthy_seconds < RECOVERY_SECONDS)

    @property
    def silent_seconds(self) -> float:
        return time.monotonic() - self._heard

    async def run(self) -> NoReturn:
        await self._bus.listen(self.name, self._arrived)
        await repeat("reach the bus", PULSE_SECONDS, lambda: self._bus.send(self.name, b"[]"))

    def _arrived(self, body: bytes) -> None:
        if not self.healthy:
            self._had_break = self._heard > float("-inf")
            self._healthy_since = time.monotonic()
        self._heard = time.monotonic()
        messages, bad = self._decoder.decode(body)
        if bad:
            DROPPED.labels("unreadable").inc(len(bad))
            warn_rarely("unreadable bus message", error=bad[0][1])
        if messages:
            self._receive(messages)
