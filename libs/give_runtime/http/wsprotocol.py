"""uvicorn's WebSockets up to the handshake. picows then takes the connection, as its framing is compiled."""

import logging
from collections.abc import Callable

from picows import WSAutoPingStrategy, WSListener
from picows.picows import WSProtocol  # type: ignore[attr-defined]
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.datastructures import Headers
from websockets.http11 import Request

EXTENSION = "give.wire"
"""Under this name a scope's `extensions` hold its protocol, as `{"protocol": ...}`."""
PING_SECONDS = 15
"""A peer that has been silent for this long is pinged, and has as long again to answer."""
_HANDSHAKE = ("Upgrade", "Connection", "Sec-WebSocket-Key", "Sec-WebSocket-Version")

_log = logging.getLogger("picows.server")
_log.setLevel(logging.ERROR)  # Lower levels name participants' addresses.


class WebSocketProtocol(WebSocketsSansIOProtocol):
    _shutdown: Callable[[], None] | None = None

    def shutdown(self) -> None:
        (self._shutdown or super().shutdown)()

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][EXTENSION] = {"protocol": self}

    def hand_over(self, listener: WSListener, shutdown: Callable[[], None]) -> None:
        """Accept the connection, and pass it to `listener`, which must in the end call `connection_lost`."""
        self.handshake_complete, self._shutdown = True, shutdown
        if self.transport.is_closing():
            return
        protocol = WSProtocol(
            host_port=None,
            ws_path=None,
            is_client_side=False,
            ws_listener_factory=lambda _: listener,
            logger=_log,
            disconnect_on_exception=True,
            websocket_handshake_timeout=None,
            enable_auto_ping=True,
            auto_ping_idle_timeout=PING_SECONDS,
            auto_ping_reply_timeout=PING_SECONDS,
            auto_ping_strategy=WSAutoPingStrategy.PING_WHEN_IDLE,
            enable_auto_pong=False,
            max_frame_size=self.config.ws_max_size,
            extra_headers=None,
            read_buffer_init_size=0,
        )
        self.transport.pause_reading()  # uvloop chooses how to read when it begins to.
        self.transport.set_protocol(protocol)
        self.transport.resume_reading()
        protocol.connection_made(self.transport)
        # uvicorn has checked the request, so picows need see only what it answers.
        values = "websocket", "Upgrade", self.request.headers["Sec-WebSocket-Key"], "13"
        request = Request("/", Headers(zip(_HANDSHAKE, values, strict=True))).serialize()
        protocol.get_buffer(-1)[: len(request)] = request
        protocol.buffer_updated(len(request))
