"""uvicorn's HTTP, which by itself would buffer a request's headers, and wait for a request, without end."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 65_536
REQUEST_SECONDS = 30
BYTES_PER_SECOND = 4_000
"""A request has one second more for each this many bytes of its body, so a slow line can upload a file."""

_LATE = b'{"code":"too_slow","reason":"The request took too long to arrive. Please try again."}'
_TIMED_OUT = (
    b"HTTP/1.1 408 Request Timeout\r\ncontent-type: application/json\r\nconnection: close\r\n"
    b"content-length: %d\r\n\r\n%s" % (len(_LATE), _LATE)
)


class HttpProtocol(HttpToolsProtocol):
    _room = MAX_HEAD_BYTES
    """What may still arrive before the headers end, or the next piece of the body comes."""
    _timer: asyncio.TimerHandle | None = None
    """Runs while the client owes us a request, or the rest of one."""
    _earned = 0.0
    """Seconds that the body has added since the timer was set."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer(REQUEST_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._stop_timer()
        super().handle_websocket_upgrade()

    def on_message_begin(self) -> None:
        self._start_timer(REQUEST_SECONDS)
        super().on_message_begin()

    def on_message_complete(self) -> None:
        if not self._idle():
            self._stop_timer()
        super().on_message_complete()

    def data_received(self, data: bytes) -> None:
        if self._timer is None and self._idle():  # Any byte stops uvicorn's own timer for idle connections.
            self._start_timer(REQUEST_SECONDS)
        self._room -= len(data)
        super().data_received(data)
        if self._room < 0 and not self.transport.is_closing():
            self.send_400_response(f"A request's headers may have {MAX_HEAD_BYTES:,} bytes at most.")

    def on_headers_complete(self) -> None:
        if self._room < 0 and sum(len(name) + len(value) for name, value in self.headers) > MAX_HEAD_BYTES:
            raise ValueError("the headers are too long")  # They came in one piece. uvicorn answers 400.
        self._room = MAX_HEAD_BYTES
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._room = MAX_HEAD_BYTES
        self._earned += len(body) / BYTES_PER_SECOND
        super().on_body(body)

    def _idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def _start_timer(self, seconds: float) -> None:
        self._stop_timer()
        self._timer, self._earned = self.loop.call_later(seconds, self._time_out), 0.0

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _time_out(self) -> None:
        if self.flow.read_paused:  # The server is the one that is slow.
            self._start_timer(self._earned + REQUEST_SECONDS)
        elif self._earned and not self._idle():
            self._start_timer(self._earned)
        elif not self.transport.is_closing():
            if self._idle() or not self.cycle.response_started:
                self.transport.write(_TIMED_OUT)
            self.transport.close()
