"""uvicorn's HTTP, which by itself would buffer a request's headers without end."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 65_536


class HttpProtocol(HttpToolsProtocol):
    _room = MAX_HEAD_BYTES
    """What may still arrive before the headers end, or the next piece of the body comes."""

    def data_received(self, data: bytes) -> None:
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
        super().on_body(body)
