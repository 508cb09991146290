"""A participant's WebSocket: the browser's end of one episode."""

import asyncio
import time
from collections import deque

import msgspec
from prometheus_client import Counter, Gauge, Histogram

from give_matchmaker.strain import Strain
from give_matchmaker.tokens import Tokens
from give_runtime.asgi import Receive, Scope, Send, Socket, accept, turn_away
from give_runtime.edge import Edge
from give_runtime.harness import LATENCY_BUCKETS
from give_runtime.link import Link
from give_schemas import browser
from give_schemas.base import Refusal
from give_schemas.browser import MAX_FRAME_BYTES, Do, Enter, Error, FromBrowser, Ping, Pong, Shown, Snapshot
from give_schemas.bus import Attached, Projected

ENTER_SECONDS = 10
FRAMES_PER_SECOND = 60
FRAME_BURST = 200
"""Well above the rules' own limit, which refuses single commands. Past this one the socket is closed."""
MAX_UNACKED = 256
MAX_UNSENT_BYTES = 1 << 20
SERVICE_RESTART = 1012

SOCKETS = Gauge("give_participant_sockets", "Participants who are connected to an episode here.")
REFUSED = Counter("give_participant_refusals", "Frames and commands that were refused.", ["code"])
for _code in ("malformed", "out_of_order", "too_fast", "too_large"):
    REFUSED.labels(_code)
ROUND_TRIP = Histogram(
    "give_command_seconds",
    "From a participant's command arriving until its result leaves.",
    buckets=LATENCY_BUCKETS,
)

CLOSED = {
    "replaced": "This game has been opened in another tab.",
    "over": "This game is over.",
    "unauthorised": "This game is not yours, or your link has expired.",
}

_decode = msgspec.json.Decoder(FromBrowser).decode
_encode = msgspec.json.Encoder().encode


class EpisodeSockets:
    def __init__(self, edge: Edge, tokens: Tokens, strain: Strain) -> None:
        self._strain = strain
        self._edge = edge
        self._tokens = tokens
        self._visitors: set[_Visitor] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not await self._edge.welcoming():
            await turn_away(receive, send, 503)
            return
        async with accept(receive, send, MAX_UNSENT_BYTES) as socket:
            visitor = _Visitor(socket, self._strain)
            try:
                enter = await asyncio.wait_for(visitor.read(), ENTER_SECONDS)
            except TimeoutError:
                enter = None
            if not isinstance(enter, Enter) or (holder := self._tokens.holder(enter.token)) is None:
                visitor.closed("unauthorised")
                return
            link = visitor.link = self._edge.attach(enter.episode, "participant", holder, visitor)
            self._visitors.add(visitor)
            try:
                await visitor.serve()
            finally:
                self._visitors.discard(visitor)
                # A page that left while this replica was frozen or cut off was looking for another.
                troubled = self._edge.inbox.recovering
                link.detach(outage=socket.close_code == SERVICE_RESTART or troubled)

    async def report_health(self) -> None:
        SOCKETS.set(len(self._visitors))
        self._strain.episodes = len(self._visitors)
        for visitor in self._visitors:
            visitor.report_health()
            if self._edge.cut_off:
                visitor.closed("cut_off")


class _Visitor:
    link: Link

    def __init__(self, socket: Socket, strain: Strain) -> None:
        self._strain = strain
        self._socket = socket
        self._healthy = True
        self._paid_until = 0.0
        self._numbered = -1
        self._untold = self._untold_before = 0
        self._unanswered: deque[tuple[int, float]] = deque()

    async def serve(self) -> None:
        while frame := await self.read():
            if isinstance(frame, Do):
                self._do(frame)
            elif isinstance(frame, Ping):
                self._say(Pong(frame.t))
            else:
                self._refuse("malformed", "This socket has entered an episode already.")

    async def read(self) -> FromBrowser | None:
        """The next frame that can be read, or None once the socket is closing."""
        while not self._socket.closing and (data := await self._socket.receive()) is not None:
            now = time.monotonic()
            self._paid_until = max(self._paid_until, now) + 1 / FRAMES_PER_SECOND
            if self._paid_until - now > FRAME_BURST / FRAMES_PER_SECOND:
                self._refuse("too_fast", f"Send {FRAMES_PER_SECOND} frames a second at most.", fatal=True)
            elif len(data := data.encode() if isinstance(data, str) else data) > MAX_FRAME_BYTES:
                self._refuse("too_large", f"A frame may have {MAX_FRAME_BYTES:,} bytes at most.", fatal=True)
            else:
                try:
                    frame: FromBrowser = _decode(data.decode())
                    return frame
                except (ValueError, RecursionError) as error:
                    self._refuse("malformed", f"Not a frame of this protocol: {error}"[:300])
        return None

    def report_health(self) -> None:
        if self._untold and self._untold == self._untold_before:
            self._tell([], [])
        self._untold_before = self._untold
        if (healthy := self.link.healthy and not self.link.halted) != self._healthy:
            self._healthy = healthy
            self._say(browser.Link(self._healthy))

    def attached(self, snapshot: Attached) -> None:
        self._say(Snapshot(snapshot.seq, snapshot.at, snapshot.view, snapshot.key))

    def updated(self, events: list[Projected], acked: int | None, refusals: list[Refusal]) -> None:
        while acked is not None and self._unanswered and self._unanswered[0][0] <= acked:
            seconds = time.monotonic() - self._unanswered.popleft()[1]
            ROUND_TRIP.observe(seconds)
            self._strain.observe(seconds)
        for refusal in refusals:
            REFUSED.labels(refusal.code).inc()
        self._untold = acked or self._untold
        # A bare acknowledgement, as of a `display`, can wait for the next frame or report.
        if events or refusals:
            self._tell(events, refusals)

    def _tell(self, events: list[Projected], refusals: list[Refusal]) -> None:
        self._say(browser.Update([Shown(e.seq, e.at, e.event) for e in events], self._untold, refusals))
        self._untold = 0

    def closed(self, code: str) -> None:
        if code in CLOSED:
            self._say(Error(code, CLOSED[code], fatal=True))
        self._socket.close()

    def _do(self, frame: Do) -> None:
        if frame.n <= self._numbered:
            self._refuse("out_of_order", f"`n` must rise, and has been {self._numbered} already.")
        elif self.link.backlog >= MAX_UNACKED:
            self._refuse("too_fast", f"{MAX_UNACKED} commands are waiting for an answer.", fatal=True)
        else:
            self._numbered = frame.n
            self._unanswered.append((frame.n, time.monotonic()))
            self.link.command(frame.n, str(frame.command, "utf-8"), key=frame.key, client_at=frame.client_at)

    def _refuse(self, code: str, reason: str, *, fatal: bool = False) -> None:
        REFUSED.labels(code).inc()
        self._say(Error(code, reason, fatal))
        if fatal:
            self._socket.close()

    def _say(self, frame: browser.ToBrowser) -> None:
        self._socket.send(_encode(frame).decode())
