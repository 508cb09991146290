"""What a worker needs of a transport."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Literal, NamedTuple, Protocol

import msgspec

Encoding = Literal["json", "msgpack"]


class Connection(NamedTuple):
    """Both calls raise `OSError` when the connection is lost."""

    send: Callable[[str, bytes], Awaitable[None]]
    """Takes a route and a JSON batch."""
    listen: Callable[[Callable[[bytes], None]], Awaitable[None]]
    """Hands over each batch as JSON, until the connection ends."""


class Link(Protocol):
    address: str
    """Fit for the log: it holds no password."""

    def connect(self, system: str, worker: str) -> AbstractAsyncContextManager[Connection]:
        """Raises `OSError` if another attempt may work, and `UserError` if not."""


def to_msgpack(data: bytes) -> bytes:
    return msgspec.msgpack.encode(msgspec.json.decode(data))


def from_msgpack(data: bytes) -> bytes:
    try:
        return msgspec.json.encode(msgspec.msgpack.decode(data))
    except (ValueError, TypeError, RecursionError):
        return b""  # The session treats it as it does bad JSON.
