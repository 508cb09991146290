"""The transport that dials the gateway's WebSocket."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit, urlunsplit

from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus, WebSocketException

from give._worker.link import Connection, Encoding, check_certificate, from_msgpack, to_msgpack, trust
from give_schemas.errors import UserError
from give_schemas.worker import SILENCE_SECONDS, WEBSOCKET_PATH

MAX_INCOMING_BYTES = 64 << 20
SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}


def gateway_address(url: str) -> str:
    """Return the address of the workers' WebSocket, given the platform's."""
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in SCHEMES and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise UserError(f"{url!r} is not the address of a platform, such as https://give.example.org")
    if parts.username is not None:
        raise UserError("the platform's address must hold no user name or password: a token lets a worker in")
    path = parts.path.rstrip("/").removesuffix(WEBSOCKET_PATH) + WEBSOCKET_PATH
    return urlunsplit((SCHEMES[parts.scheme], parts.netloc, path, "", ""))


class WebSocketLink:
    def __init__(
        self, url: str, token: str, encoding: Encoding = "json", ca_file: Path | None = None
    ) -> None:
        self.address = gateway_address(url)
        self._token = token.strip()
        if not (self._token and self._token.isascii() and self._token.isprintable()):
            raise UserError("the token is empty, or holds characters that no token has")
        self._encoding = encoding
        self._tls = trust(ca_file, encrypted=self.address.startswith("wss:"))
        self._has_connected = False

    @asynccontextmanager
    async def connect(self, system: str, worker: str) -> AsyncIterator[Connection]:
        async def send(route: str, data: bytes) -> None:
            if self._encoding == "json":
                await socket.send(data, text=True)
            else:
                await socket.send(to_msgpack(data))

        async def listen(receive: Callable[[bytes], None]) -> None:
            while True:
                # Not pings: they would wait behind the batches of a worker that is being held back.
                async with asyncio.timeout(1.5 * SILENCE_SECONDS):
                    frame = await socket.recv()
                receive(frame.encode() if isinstance(frame, str) else from_msgpack(frame))

        local = urlsplit(self.address).hostname in ("localhost", "127.0.0.1", "::1")
        try:
            async with connect(
                self.address,
                additional_headers={"Authorization": f"Bearer {self._token}"},
                ssl=self._tls,
                proxy=None if local else True,
                compression=None,
                max_size=MAX_INCOMING_BYTES,
                ping_interval=None,
                close_timeout=1,
            ) as socket:
                self._has_connected = True
                yield Connection(send, listen)
        except InvalidStatus as error:
            status = error.response.status_code
            if status in (401, 403):
                raise UserError(f"{self.address} refused the token: it is wrong, or was revoked") from None
            if status < 500 and status not in (408, 429) and not self._has_connected:
                raise UserError(
                    f"{self.address} is no platform's gateway: it answered HTTP {status}"
                ) from None
            raise ConnectionError(f"HTTP {status}") from error
        except ssl.SSLError as error:
            if not self._has_connected:
                check_certificate(error, self.address)
            raise
        except WebSocketException as error:
            raise ConnectionError(str(error)) from error
