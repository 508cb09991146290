"""An accepted WebSocket. It goes past ASGI's queues and tasks, which cost more than a frame's own work."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from picows import WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport

from give_runtime.http.asgi import Receive, Scope
from give_runtime.http.wsprotocol import EXTENSION, WebSocketProtocol

MAX_UNSENT_BYTES = 16 << 20
CLOSING_SECONDS = 2
"""How long a peer has to take what is left for it, and to answer a close."""
CLOSING_BYTES = 4_096
"""A peer that sends more at once, after it was told to close, is left to the time-out."""
MAX_IDLE_FRAMES = 1_000
"""So many fragments, pings and pongs may come between two messages."""
_COPIED_BYTES = 8_192
"""picows lends the transport the header of a longer message, and may reuse it before it is sent."""
_HEADER_BYTES = 14

_TEXT, _BINARY = WSMsgType.TEXT, WSMsgType.BINARY


class Socket(WSListener):
    """Its `send` never waits. A peer that stops reading is cut off."""

    _wire: WSTransport

    def __init__(self, upgrade: WebSocketProtocol, max_unsent: int) -> None:
        self.closing = False
        self.close_code = 1006
        self._gone = asyncio.Event()
        self._upgrade, self._transport, self._max_unsent = upgrade, upgrade.transport, max_unsent
        self._listener: Callable[[bytes], None] | None = None
        self._waiting: deque[str | bytes] = deque()
        self._changed = asyncio.Event()
        self._begun: tuple[WSMsgType, bytearray] | None = None
        """A message that comes in fragments."""
        self._idle_frames = 0
        self._patience = asyncio.timeout(None)

    async def receive(self) -> str | bytes | None:
        """Return the next message, or None once the socket is closed."""
        while not self.closing:
            if self._waiting:
                return self._waiting.popleft()
            if self._transport.is_closing():
                break
            self._transport.resume_reading()
            self._changed.clear()
            await self._changed.wait()
        return None

    async def listen(self, take: Callable[[bytes], None]) -> None:
        """Pass on every message until the socket is closed. It is the cheaper way, as no task need wake."""
        self._listener = take
        try:
            while (message := await self.receive()) is not None:
                take(message.encode() if isinstance(message, str) else message)
        finally:
            self._listener = None

    def send(self, message: bytes, kind: WSMsgType = _TEXT) -> None:
        """Send a message, by default as text, which must be UTF-8."""
        if self.closing or self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > self._max_unsent:
            self.close()
            self._transport.abort()
        elif len(message) <= _COPIED_BYTES:
            self._wire.send(kind, message)
        else:
            self._wire.send_reuse_external_bytearray(kind, bytearray(_HEADER_BYTES) + message, _HEADER_BYTES)

    def send_binary(self, message: bytes) -> None:
        self.send(message, _BINARY)

    def close(self, code: WSCloseCode = WSCloseCode.OK) -> None:
        """Close once what has been sent is on its way."""
        if self.closing:
            return
        self.closing = True
        self._changed.set()
        if not self._transport.is_closing():
            self.close_code = code.value
            self._wire.send_close(code)
            self._transport.resume_reading()
        with suppress(RuntimeError):  # The handler has already left.
            self._patience.reschedule(asyncio.get_running_loop().time() + CLOSING_SECONDS)

    def shutdown(self) -> None:
        """Close because the server is stopping."""
        self.close(WSCloseCode.SERVICE_RESTART)
        self._transport.close()

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._wire = transport

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._upgrade.connection_lost(None)
        self._changed.set()
        self._gone.set()

    def pause_writing(self) -> None:
        """`send` has a limit of its own."""

    def resume_writing(self) -> None:
        """`send` has a limit of its own."""

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        kind = frame.msg_type
        if (
            kind == _TEXT
            and frame.fin
            and self._listener
            and not (self._waiting or self._begun or self.closing)
        ):
            self._idle_frames = 0
            self._listener(frame.get_payload_as_bytes())
        elif kind == WSMsgType.CLOSE:
            if not self.closing:
                self.close_code = int.from_bytes(frame.get_payload_as_bytes()[:2]) or 1005
                transport.send_close(WSCloseCode.OK)
            self._transport.close()
            self._changed.set()
        elif self.closing or transport.is_close_frame_sent:
            if frame.tail_size + frame.payload_size > CLOSING_BYTES:
                self._transport.pause_reading()
        elif (frames := self._idle_frames + 1) > MAX_IDLE_FRAMES:
            self.close(WSCloseCode.POLICY_VIOLATION)
        else:
            self._idle_frames = frames
            if kind == WSMsgType.PING:
                self.send(frame.get_payload_as_bytes(), WSMsgType.PONG)
            elif kind != WSMsgType.PONG:
                self._gather(frame)

    def _gather(self, frame: WSFrame) -> None:
        """Add a frame to its message, and leave a whole message for `receive`."""
        if (frame.msg_type == WSMsgType.CONTINUATION) != bool(self._begun):
            self.close(WSCloseCode.PROTOCOL_ERROR)
            return
        kind, data = self._begun = self._begun or (frame.msg_type, bytearray())
        data += frame.get_payload_as_bytes()
        if len(data) > self._upgrade.config.ws_max_size:
            self.close(WSCloseCode.MESSAGE_TOO_BIG)
        elif frame.fin:
            self._begun, self._idle_frames = None, 0
            if self._waiting:
                self._transport.pause_reading()
            try:
                self._waiting.append(data.decode() if kind == _TEXT else bytes(data))
            except UnicodeDecodeError:
                self.close(WSCloseCode.INVALID_TEXT)
            self._changed.set()


@asynccontextmanager
async def accept(scope: Scope, receive: Receive, max_unsent: int = MAX_UNSENT_BYTES) -> AsyncIterator[Socket]:
    """Accept a WebSocket for as long as the body runs."""
    await receive()
    upgrade: WebSocketProtocol = scope["extensions"][EXTENSION]["protocol"]
    socket = Socket(upgrade, max_unsent)
    upgrade.hand_over(socket, socket.shutdown)
    try:
        with suppress(TimeoutError):
            async with socket._patience:
                yield socket
                socket.close()
                if not upgrade.disconnected:
                    await socket._gone.wait()
    finally:
        socket.closing = True
        if socket._patience.expired():  # An orderly close would keep the backlog until the peer took it.
            upgrade.transport.abort()
