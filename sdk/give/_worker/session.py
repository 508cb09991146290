"""A worker's side of the protocol in `give_schemas.worker`, with no I/O and no clock."""

import secrets
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from msgspec import Raw

from give_schemas.errors import UserError
from give_schemas.worker import (
    HEARTBEAT_SECONDS,
    HELLO_ROUTE,
    MAX_BATCH_BYTES,
    SILENCE_SECONDS,
    Acknowledged,
    Act,
    Batch,
    Begin,
    Capacity,
    Done,
    Dropped,
    Failed,
    FromWorker,
    Goodbye,
    Happened,
    Hello,
    Rejected,
    Reset,
    ToWorker,
    Welcome,
)

POLL_SECONDS = HEARTBEAT_SECONDS / 4
"""How often `Session.take` must be called, even if nothing happens."""
BATCH_BYTES = MAX_BATCH_BYTES // 4
"""A batch is full once it holds this much, which leaves room for its last message and for msgpack."""

EpisodeMessage = Begin | Happened | Acknowledged | Dropped

_encode = msgspec.json.Encoder().encode
_decode_batch = msgspec.json.Decoder(Batch[ToWorker]).decode
_decode_message = msgspec.json.Decoder(ToWorker).decode


class Outgoing(NamedTuple):
    route: str
    data: bytes
    """A batch, as JSON."""


@dataclass(slots=True)
class _Delivery:
    """What must survive the loss of a session."""

    seq: int
    unacknowledged: deque[Act] = field(default_factory=deque)
    report: Done | Failed | None = None


class Session:
    """Numbers batches, notices losses and repairs them. Times are seconds on any steady clock."""

    def __init__(self, hello: Hello) -> None:
        self.route: str | None = None
        """None until the gateway has welcomed the current session."""
        self.has_left = False
        self._hello = hello
        self._capacity_in_hello = hello.capacity
        self._leaving = False
        self._episodes: dict[str, _Delivery] = {}
        self._outbox: deque[FromWorker] = deque()
        self._id = ""
        self._sent = self._received = 0
        self._sent_at = self._heard_at = 0.0
        self._hello_due = float("-inf")
        self._patience = HEARTBEAT_SECONDS

    def restart(self) -> None:
        """Give this session up. The next `take` opens another."""
        self.route = None
        self._id = ""
        self._outbox.clear()
        self._hello_due = float("-inf")
        self._patience = HEARTBEAT_SECONDS

    def emit(self, message: Act | Done | Failed) -> None:
        if (progress := self._episodes.get(message.episode)) is None:
            return
        if type(message) is Act:
            progress.unacknowledged.append(message)
        else:
            progress.report = message
        if self.route is not None:
            self._outbox.append(message)

    def forget(self, episode: str) -> None:
        """Call this once an episode's `ended` has arrived."""
        self._episodes.pop(episode, None)

    def announce(self, capacity: int) -> None:
        self._hello = msgspec.structs.replace(self._hello, capacity=capacity)
        if self.route is not None:
            self._outbox.append(Capacity(capacity))

    def leave(self) -> None:
        """Say goodbye after what is waiting. `has_left` tells when `take` has given that out."""
        self._leaving = True

    def take(self, now: float) -> Outgoing | None:
        """Return the next batch to send, if one is due."""
        if self.has_left:
            return None
        if self.route is not None and now - self._heard_at > SILENCE_SECONDS:
            self.restart()
        if self.route is None:
            return self._open(now) if now >= self._hello_due else None
        if not (self._outbox or self._leaving) and now - self._sent_at < HEARTBEAT_SECONDS - POLL_SECONDS:
            return None
        messages, size = [], 0
        while self._outbox and size < BATCH_BYTES:
            messages.append(Raw(_encode(self._outbox.popleft())))
            size += len(messages[-1])
        if self._leaving and not self._outbox:
            messages.append(Raw(_encode(Goodbye())))
            self.has_left = True
        return self._batch(self.route, messages, now)

    def receive(self, data: bytes | str, now: float) -> list[EpisodeMessage]:
        """Take in a JSON batch, and return what is new in it. Raises `UserError` on a rejection."""
        if (batch := _read(data)) is None:
            return []  # If it was a batch of this session, the next one shows the gap.
        messages = batch.messages
        # The gateway cannot name the session of a batch that it could not read.
        if batch.session != self._id and not any(isinstance(each, Rejected) for each in messages[:1]):
            return []
        for message in messages:
            if type(message) is Rejected:
                raise UserError(f"the platform does not accept this worker: {message.reason}")
            if type(message) is Reset:
                # An answer to `Hello` waits for the next attempt, or the two sides would spin.
                if self.route is not None:
                    self.restart()
                return []
        if batch.n <= self._received:
            return []
        if batch.n > self._received + 1:
            self.restart()
            return []
        self._received, self._heard_at = batch.n, now
        fresh: list[EpisodeMessage] = []
        for message in messages:
            if type(message) is Welcome:
                self._resume(message.route)
            elif type(message) is not Rejected and type(message) is not Reset and self._is_new(message):
                fresh.append(message)
        return fresh

    def _open(self, now: float) -> Outgoing:
        self._id = secrets.token_urlsafe(12)
        self._sent = self._received = 0
        self._hello_due = now + self._patience
        self._patience = min(2 * self._patience, SILENCE_SECONDS)
        episodes = {episode: progress.seq for episode, progress in self._episodes.items()}
        hello = msgspec.structs.replace(self._hello, episodes=episodes)
        self._capacity_in_hello = hello.capacity
        return self._batch(HELLO_ROUTE, [Raw(_encode(hello))], now)

    def _batch(self, route: str, messages: list[Raw], now: float) -> Outgoing:
        self._sent += 1
        self._sent_at = now
        return Outgoing(route, _encode(Batch(self._id, self._sent, self._hello.worker, messages)))

    def _resume(self, route: str) -> None:
        self.route = route
        if self._hello.capacity != self._capacity_in_hello:
            self._outbox.append(Capacity(self._hello.capacity))
        for progress in self._episodes.values():
            self._outbox.extend(progress.unacknowledged)
            if progress.report:
                self._outbox.append(progress.report)

    def _is_new(self, message: EpisodeMessage) -> bool:
        progress = self._episodes.get(message.episode)
        if progress is None:
            if isinstance(message, Begin):
                self._episodes[message.episode] = _Delivery(message.seq)
            return isinstance(message, Begin)
        if type(message) is Happened and message.seq > progress.seq:
            progress.seq = message.seq
        elif type(message) is Acknowledged:
            while progress.unacknowledged and progress.unacknowledged[0].n <= message.n:
                progress.unacknowledged.popleft()
        elif type(message) is Dropped:
            self.forget(message.episode)
        else:
            return False
        return True


def _read(data: bytes | str) -> Batch[ToWorker] | None:
    """Decode a batch, without any message of a later version of the protocol."""
    with suppress(ValueError, RecursionError):
        return _decode_batch(data)
    with suppress(ValueError, RecursionError):
        batch, known = msgspec.json.decode(data, type=Batch[Raw]), []
        for message in batch.messages:
            with suppress(msgspec.ValidationError):
                known.append(_decode_message(message))
        return Batch(batch.session, batch.n, batch.worker, known)
    return None
