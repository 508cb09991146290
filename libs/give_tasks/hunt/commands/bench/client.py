"""The participant's side of `give_schemas.browser`, cheap enough for thousands in one process."""

import asyncio
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any, TypeVar, cast
from urllib.parse import urlsplit

import msgspec
from httptools.parser.parser import HttpResponseParser
from picows import WSCloseCode, WSError, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from give_schemas import browser
from give_schemas.base import Command

T = TypeVar("T")

PING_SECONDS, MEASURE_SECONDS = 1, 5
"""As in web/src/episode/line.ts."""

_DATA = (WSMsgType.TEXT, WSMsgType.CONTINUATION)
_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(browser.ToBrowser).decode


class TurnedAwayError(Exception):
    """The platform answered, but not with what a participant needs in order to play."""


class BusyError(TurnedAwayError):
    """The page would try again."""


class _Response:
    """Collects what the parser finds."""

    def __init__(self) -> None:
        self.body = b""
        self.complete = False

    def on_body(self, body: bytes) -> None:
        self.body += body

    def on_message_complete(self) -> None:
        self.complete = True


class Visitor:
    """One participant's requests, on one kept-alive connection. The next request reopens a closed one."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.token = ""
        self._address = urlsplit(url)
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def arrive(self, study: str) -> str:
        """Go through a study that has no forms up to its episode, and return that episode's id."""
        with closing(self):
            path = f"/api/studies/{study}/join"
            joined = await self.request(path, browser.Joined, browser.Join(self.token or None))
            self.token, page = joined.token, joined.page
            if isinstance(page, browser.IntroductionPage):
                page = await self.page(browser.Reply(page.step))
            while isinstance(page, browser.WaitingPage):
                page = await self.page(query="?patient")
        if not isinstance(page, browser.EpisodePage):
            raise TurnedAwayError(f"the study showed a {type(page).__name__} instead of an episode")
        return page.episode

    async def page(self, reply: browser.Reply | None = None, query: str = "") -> browser.Page:
        return await self.request(f"/api/page{query}", cast("type[browser.Page]", browser.Page), reply)

    async def request(self, path: str, answer: type[T], content: object = None) -> T:
        """POST the content, or GET if there is none."""
        body = b"" if content is None else _encode(content)
        head = (
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nhost: {self._address.netloc}\r\n"
            f"authorization: Bearer {self.token}\r\n"
            f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
        )
        self._streams = self._streams or await asyncio.open_connection(
            self._address.hostname, self._address.port
        )
        reader, writer = self._streams
        response = _Response()
        parser = HttpResponseParser(cast(Any, response))
        try:
            writer.write(head.encode() + body)
            while not response.complete:
                if not (data := await reader.read(1 << 16)):
                    raise ConnectionResetError("the connection closed before the answer")
                parser.feed_data(data)
        finally:
            if not response.complete:
                self.close()
        if (status := parser.get_status_code()) != 200:
            raise (BusyError if status == 503 else TurnedAwayError)(
                f"{path} answered {status}: {response.body[:200].decode(errors='replace')}"
            )
        return msgspec.json.decode(response.body, type=answer)

    async def enter(self, episode: str, receive: Callable[[browser.ToBrowser], None]) -> "EpisodeSocket":
        """Open the episode's socket. `receive` gets each frame as it arrives, the snapshot first."""
        socket, url = EpisodeSocket(receive), f"ws://{self._address.netloc}/api/episode"
        try:
            await ws_connect(lambda: socket, url, websocket_handshake_timeout=None, use_aiofastnet=False)
        except WSError as error:
            raise ConnectionError(f"no WebSocket: {error}") from None
        except asyncio.CancelledError:  # picows would go on with the handshake.
            socket.abandon()
            raise
        socket.send(browser.Enter(self.token, episode))
        return socket

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
            self._streams = None


class EpisodeSocket(WSListener):
    """A WebSocket with no task of its own. What is sent once it has closed goes nowhere."""

    _wire: WSTransport
    _abandoned = False

    def __init__(self, receive: Callable[[browser.ToBrowser], None]) -> None:
        self.closed = asyncio.Event()
        self._receive = receive
        self._message = b""
        self._n = 0
        self._quiet_since = self._pinged_at = time.perf_counter()

    def do(self, command: Command, key: int | None = None) -> int:
        """Send a command, and return the number by which acknowledgements and refusals name it."""
        self._n += 1
        self.send(browser.Do(self._n, msgspec.Raw(_encode(command)), time.time(), key))
        return self._n

    def ping_if_due(self) -> bool:
        """Ping as the page does: on a quiet line, and now and then on a busy one."""
        now = time.perf_counter()
        if due := now >= min(self._quiet_since + PING_SECONDS, self._pinged_at + MEASURE_SECONDS):
            self._quiet_since = self._pinged_at = now
            self.send(browser.Ping(now * 1000))
        return due

    def send(self, frame: browser.FromBrowser) -> None:
        self._wire.send(WSMsgType.TEXT, _encode(frame))

    def close(self) -> None:
        self._wire.send_close(WSCloseCode.OK)
        self._wire.disconnect()

    def abandon(self) -> None:
        """Close now, or as soon as the handshake is done, and pass nothing on."""
        self._abandoned = True
        if hasattr(self, "_wire"):
            self.close()

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._wire = transport
        if self._abandoned:
            self.close()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type in _DATA and not self._abandoned:
            self._message += frame.get_payload_as_bytes()
            if frame.fin:
                message, self._message = self._message, b""
                self._quiet_since = time.perf_counter()
                self._receive(_decode(message))
        elif frame.msg_type == WSMsgType.CLOSE:
            self.close()

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self.closed.set()
