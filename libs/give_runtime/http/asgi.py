"""The little of ASGI that the services use directly: plain replies, and sockets on the hot path."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, MutableMapping
from contextlib import asynccontextmanager, suppress
from typing import Any

from give_runtime.http.wsprotocol import EXTENSION, WebSocketProtocol

Scope = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
App = Callable[[Any, Any, Any], Awaitable[None]]

MAX_UNSENT_BYTES = 16 << 20


async def reply(
    send: Send, status: int, body: bytes, content_type: str = "text/plain; charset=utf-8"
) -> None:
    headers = [(b"content-type", content_type.encode()), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def turn_away(receive: Receive, send: Send, status: int) -> None:
    """Answer a WebSocket's handshake with an HTTP status."""
    await receive()
    await send({"type": "websocket.http.response.start", "status": status, "headers": []})
    await send({"type": "websocket.http.response.body", "body": b""})


def header(scope: Scope, name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


class Socket:
    """An accepted WebSocket whose `send` never waits. A peer that stops reading is cut off."""

    def __init__(self, wire: WebSocketProtocol, receive: Receive, max_unsent: int) -> None:
        self.closing = False
        self.close_code = 1006
        self._wire = wire
        self._receive = receive
        self._max_unsent = max_unsent
        self._closed = asyncio.Event()
        self._patience = asyncio.timeout(None)

    async def receive(self) -> str | bytes | None:
        """The next frame, or None once the socket is closed."""
        message = await self._receive()
        if message["type"] != "websocket.receive" or self.closing:
            self.close_code = message.get("code", 1000)
            return None
        frame: str | bytes | None = message.get("text")
        return message.get("bytes") if frame is None else frame

    async def listen(self, take: Callable[[bytes], None]) -> None:
        """Pass on every frame until the socket is closed. It is the cheaper way, as no task need wake."""

        def take_while_open(frame: bytes) -> None:
            if not self.closing:
                take(frame)

        self._wire.listener = take_while_open
        try:
            while (frame := await self.receive()) is not None:
                take(frame.encode() if isinstance(frame, str) else frame)
        finally:
            self._wire.listener = None

    def send(self, frame: str | bytes) -> None:
        if self.closing:
            return
        if self._wire.transport.get_write_buffer_size() > self._max_unsent:
            self.close()
            self._wire.transport.abort()
        else:
            self._wire.write(frame)

    def close(self) -> None:
        """Close once what has been sent is on its way."""
        if not self.closing:
            self.closing = True
            self._closed.set()
            with suppress(RuntimeError):  # The handler has already left.
                self._patience.reschedule(asyncio.get_running_loop().time() + 2)

    async def _say_goodbye(self, send: Send) -> None:
        await self._closed.wait()
        # The server raises if the peer has gone, which `receive` finds out too.
        with suppress(OSError, RuntimeError):
            await send({"type": "websocket.close", "code": 1000})


@asynccontextmanager
async def accept(
    scope: Scope, receive: Receive, send: Send, max_unsent: int = MAX_UNSENT_BYTES
) -> AsyncIterator[Socket]:
    await receive()
    await send({"type": "websocket.accept"})
    socket = Socket(scope["extensions"][EXTENSION]["protocol"], receive, max_unsent)
    goodbye = asyncio.create_task(socket._say_goodbye(send))
    try:
        with suppress(TimeoutError):
            async with socket._patience:
                yield socket
                socket.close()
                await goodbye
    finally:
        socket.closing = True
        goodbye.cancel()
        if socket._patience.expired():  # An orderly close would keep the backlog until the peer took it.
            socket._wire.transport.abort()
