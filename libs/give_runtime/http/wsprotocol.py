"""uvicorn's WebSockets, with a way past ASGI's queues and tasks, which cost more than a frame's own work."""

from collections.abc import Callable

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import State

from give_runtime.http.wsframes import Sorter, text_frame

EXTENSION = "give.wire"
"""Under this name a scope's `extensions` hold its protocol, as `{"protocol": ...}`."""


class WebSocketProtocol(WebSocketsSansIOProtocol):
    """For a server that offers no compression, and allows messages of 64 kB."""

    listener: Callable[[bytes], None] | None = None
    """Takes a text frame as it arrives, undecoded, unless older ones are still waiting for `receive`."""
    _sorter: Sorter | None = None

    def write(self, frame: str | bytes) -> None:
        """Send at once. What the peer has not taken yet stays in the transport's buffer."""
        if self.conn.state is not State.OPEN or self.transport.is_closing():
            return
        if isinstance(frame, str):
            self.transport.write(text_frame(frame.encode()))
        else:
            self.conn.send_binary(frame)
            self.transport.write(b"".join(self.conn.data_to_send()))

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][EXTENSION] = {"protocol": self}
            self._sorter = Sorter(self._pass_on, self._parse, masked=True)

    def data_received(self, data: bytes) -> None:
        if self._sorter:
            self._sorter.feed(data)
        else:
            super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._sorter = None  # It refers back to this object.
        super().connection_lost(exc)

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops reading after every frame. It need do so only when one is waiting already."""
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
            return
        self.read_paused = True
        super().send_receive_event_to_app()
        self.read_paused = False

    def _pass_on(self, payload: bytes) -> bool:
        if self.listener and self.conn.state is State.OPEN and self.queue.empty():
            self.listener(payload)
            return True
        return False

    def _parse(self, data: bytes) -> None:
        if not self.transport.is_closing():
            super().data_received(data)
