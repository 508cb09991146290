"""What a worker needs of a transport."""

import ssl
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

import msgspec

from give_schemas.errors import UserError

Encoding = Literal["json", "msgpack"]


class Connection(NamedTuple):
    """An open connection to the platform. Both calls raise `OSError` when the connection is lost."""

    send: Callable[[str, bytes], Awaitable[None]]
    """Takes a route and a JSON batch."""
    listen: Callable[[Callable[[bytes], None]], Awaitable[None]]
    """Hands over each batch as JSON, until the connection ends."""


class Link(Protocol):
    address: str
    """Fit for the log: it holds no password."""

    def connect(self, system: str, worker: str) -> AbstractAsyncContextManager[Connection]:
        """Raises `OSError` if another attempt may work, and `UserError` if not."""


def trust(ca_file: Path | None, *, encrypted: bool) -> ssl.SSLContext | None:
    """Trust the authorities in `ca_file`, or without it the machine's."""
    if not encrypted:
        if ca_file:
            raise UserError("--ca-file needs an address that begins with https:// or amqps://")
        return None
    try:
        return ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        cause = "it holds no certificate in PEM form" if isinstance(error, ssl.SSLError) else error.strerror
        raise UserError(f"cannot use --ca-file {ca_file}: {cause}") from None


def check_certificate(error: BaseException | None, address: str) -> None:
    """Raise a `UserError` if `error` comes from a certificate that could not be verified."""
    while error:
        if isinstance(error, ssl.SSLCertVerificationError):
            raise UserError(
                f"the certificate of {address} cannot be trusted: {error.verify_message}. "
                "If the operator gave you a CA file, name it with --ca-file."
            ) from None
        error = error.__cause__


def to_msgpack(data: bytes) -> bytes:
    return msgspec.msgpack.encode(msgspec.json.decode(data))


def from_msgpack(data: bytes) -> bytes:
    try:
        return msgspec.json.encode(msgspec.msgpack.decode(data))
    except (ValueError, TypeError, RecursionError):
        return b""  # The session treats it as it does bad JSON.
