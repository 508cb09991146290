"""uvicorn's WebSockets, with a way past ASGI's queues and tasks, which cost more than a frame's own work."""

from collections.abc import Callable

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.protocol import State

EXTENSION = "give.wire"
"""Under this name a scope's `extensions` hold its protocol, as `{"protocol": ...}`."""
CLOSING_BYTES = 4_096
"""A peer that sends more at once, after it was told to close, is left to the time-out."""


class WebSocketProtocol(WebSocketsSansIOProtocol):
    """A WebSocket that a handler can write to and listen on directly."""

    listener: Callable[[bytes], None] | None = None
    """Takes a text frame as it arrives, undecoded, unless older ones are still waiting for `receive`."""

    def write(self, frame: str | bytes) -> None:
        """Send at once. What the peer has not taken yet stays in the transport's buffer."""
        if self.conn.state is not State.OPEN or self.transport.is_closing():
            return
        if isinstance(frame, str):
            self.conn.send_text(frame.encode())
        else:
            self.conn.send_binary(frame)
        self.transport.write(b"".join(self.conn.data_to_send()))

    def data_received(self, data: bytes) -> None:
        """Stop reading a refused flood. uvicorn would parse megabytes of it in one turn of the event loop."""
        if self.close_sent and len(data) > CLOSING_BYTES:
            self.transport.pause_reading()
        else:
            super().data_received(data)

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][EXTENSION] = {"protocol": self}

    def handle_text(self, event: Frame) -> None:
        if event.fin and self.listener and not self.close_sent and self.queue.empty():
            self.listener(bytes(event.data))
        else:
            super().handle_text(event)

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops reading after every frame. It need do so only when one is waiting already."""
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
            return
        self.read_paused = True
        super().send_receive_event_to_app()
        self.read_paused = False
