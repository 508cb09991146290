"""A participant's WebSocket: the browser's end of one episode."""

import asyncio
import time
from collections import deque

import msgspec
from prometheus_client import Gauge, Histogram

from give_matchmaker.frames import ENTER_SECONDS, REFUSED, SERVICE_RESTART, Frames
from give_matchmaker.health import Health
from give_matchmaker.load_monitor import LoadMonitor
from give_runtime.http.asgi import Receive, Scope, Send, turn_away
from give_runtime.http.sockets import Socket, accept
from give_runtime.tokens import Tokens
from give_schemas import browser
from give_schemas.base import Refusal
from give_schemas.browser import Do, Enter, Error, FromBrowser, Ping, Pong, Shown, Snapshot
from give_schemas.bus import Attached, Projected
from give_service.edge import Edge
from give_service.harness import LATENCY_BUCKETS
from give_service.link import Link

MAX_UNSENT_BYTES = 1 << 20
REPORT_SECONDS = 0.5
BARE_ACK_REPORTS = 3
"""A bare acknowledgement, as of a `display`, waits for so many reports for an event to travel with."""

SOCKETS = Gauge("give_participant_sockets", "Participants who are connected to an episode here.")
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

_DECODER = msgspec.json.Decoder(FromBrowser)


class EpisodeSockets:
    def __init__(self, edge: Edge, tokens: Tokens, load_monitor: LoadMonitor) -> None:
        self._load_monitor = load_monitor
        self._edge = edge
        self._tokens = tokens
        self._visitors: set[_Visitor] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not await self._edge.welcoming():
            await turn_away(receive, send, 503)
            return
        async with accept(scope, receive, MAX_UNSENT_BYTES) as socket:
            visitor = _Visitor(socket, self._load_monitor)
            try:
                enter = await asyncio.wait_for(visitor.read(), ENTER_SECONDS)
            except TimeoutError:
                enter = None
            if not isinstance(enter, Enter) or (holder := self._tokens.holder(enter.token)) is None:
                visitor.closed("unauthorised")
                return
            link = visitor.link = self._edge.attach(enter.episode, enter.seat, holder, visitor)
            self._visitors.add(visitor)
            try:
                await socket.listen(visitor.take)
            finally:
                self._visitors.discard(visitor)
                # A page that left while this replica was frozen or cut off was looking for another.
                troubled = self._edge.inbox.recovering
                link.detach(outage=socket.close_code == SERVICE_RESTART or troubled)

    async def report_health(self) -> None:
        SOCKETS.set(len(self._visitors))
        self._load_monitor.episodes = len(self._visitors)
        self._load_monitor.batching_seconds = self._edge.batching_seconds
        cut_off = self._edge.cut_off
        for visitor in self._visitors:
            visitor.report_health()
            if cut_off:
                visitor.closed("cut_off")


class _Visitor(Frames[FromBrowser]):
    link: Link

    def __init__(self, socket: Socket, load_monitor: LoadMonitor) -> None:
        super().__init__(socket, _DECODER)
        self._load_monitor = load_monitor
        self._health = Health(self.say)
        self._untold = self._untold_reports = 0
        self._unanswered: deque[tuple[int, float]] = deque()

    def take(self, data: bytes) -> None:
        self._health.heard()
        frame = self.parse(data)
        if type(frame) is Do:
            if self.forward(frame, self.link):
                self._unanswered.append((frame.n, time.monotonic()))
        elif isinstance(frame, Ping):
            self.say(Pong(frame.t))
        elif frame:
            self.refuse("malformed", "This socket has entered an episode already.")

    def report_health(self) -> None:
        if self._untold:
            self._untold_reports += 1
            if self._untold_reports >= BARE_ACK_REPORTS:
                self._tell([], [])
        self._health.report(self.link)

    def attached(self, snapshot: Attached) -> None:
        self.say(Snapshot(snapshot.seq, snapshot.at, snapshot.view, snapshot.key))

    def updated(self, events: list[Projected], acked: int | None, refusals: list[Refusal]) -> None:
        while acked is not None and self._unanswered and self._unanswered[0][0] <= acked:
            seconds = time.monotonic() - self._unanswered.popleft()[1]
            ROUND_TRIP.observe(seconds)
            self._load_monitor.observe(seconds)
        for refusal in refusals:
            REFUSED.labels(refusal.code).inc()
        self._untold = acked or self._untold
        if events or refusals:
            self._tell(events, refusals)

    def _tell(self, events: list[Projected], refusals: list[Refusal]) -> None:
        self.say(browser.Update([Shown(e.seq, e.at, e.event) for e in events], self._untold, refusals))
        self._untold = self._untold_reports = 0

    def closed(self, code: str) -> None:
        if code in CLOSED:
            self.say(Error(code, CLOSED[code], fatal=True))
        self.socket.close()
