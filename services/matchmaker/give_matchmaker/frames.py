"""A browser's socket as frames, with the limits that participants and givers share."""

import time
from typing import Generic, TypeVar

import msgspec
from prometheus_client import Counter

from give_runtime.http.sockets import Socket
from give_schemas.browser import MAX_FRAME_BYTES, Do, Error, Frame
from give_service.link import Link

ENTER_SECONDS = 10
FRAMES_PER_SECOND = 60
FRAME_BURST = 200
"""Well above the rules' own limit, which refuses single commands. Past this one the socket is closed."""
MAX_UNACKED = 256
SERVICE_RESTART = 1012

REFUSED = Counter("give_participant_refusals", "Frames and commands that were refused.", ["code"])
for _code in ("malformed", "out_of_order", "too_fast", "too_large"):
    REFUSED.labels(_code)

F = TypeVar("F")

_encode = msgspec.json.Encoder().encode


class Frames(Generic[F]):
    def __init__(self, socket: Socket, decoder: "msgspec.json.Decoder[F]") -> None:
        self.socket = socket
        self._decode = decoder.decode
        self._paid_until = 0.0
        self._numbered = -1

    async def read(self) -> F | None:
        """The next frame that can be read, or None once the socket is closing."""
        while not self.socket.closing and (data := await self.socket.receive()) is not None:
            if frame := self.parse(data.encode() if isinstance(data, str) else data):
                return frame
        return None

    def parse(self, data: bytes) -> F | None:
        """Decode a frame. Returns None if it has been refused."""
        now = time.monotonic()
        self._paid_until = (self._paid_until if self._paid_until > now else now) + 1 / FRAMES_PER_SECOND
        if self._paid_until - now > FRAME_BURST / FRAMES_PER_SECOND:
            self.refuse("too_fast", f"Send {FRAMES_PER_SECOND} frames a second at most.", fatal=True)
        elif len(data) > MAX_FRAME_BYTES:
            self.refuse("too_large", f"A frame may have {MAX_FRAME_BYTES:,} bytes at most.", fatal=True)
        else:
            try:
                return self._decode(data.decode())
            except (ValueError, RecursionError) as error:
                self.refuse("malformed", f"Not a frame of this protocol: {error}"[:300])
        return None

    def forward(self, frame: Do, link: Link) -> bool:
        """Pass a command on, unless it has to be refused here."""
        if frame.n <= self._numbered:
            self.refuse("out_of_order", f"`n` must rise, and has been {self._numbered} already.")
            return False
        if link.backlog >= MAX_UNACKED:
            self.refuse("too_fast", f"{MAX_UNACKED} commands are waiting for an answer.", fatal=True)
            return False
        self._numbered = frame.n
        link.command(frame.n, str(frame.command, "utf-8"), key=frame.key, client_at=frame.client_at)
        return True

    def refuse(self, code: str, reason: str, *, fatal: bool = False) -> None:
        REFUSED.labels(code).inc()
        self.say(Error(code, reason, fatal))
        if fatal:
            self.socket.close()

    def say(self, frame: Frame) -> None:
        self.socket.send(_encode(frame))
