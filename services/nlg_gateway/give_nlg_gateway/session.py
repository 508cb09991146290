"""One worker's session, whatever carries it: numbered batches out, and its episodes' links."""

import time
from collections.abc import Callable, Container
from typing import Protocol

from msgspec import Raw
from prometheus_client import Histogram

from give_nlg_gateway.budget import Budget
from give_nlg_gateway.codec import Codec
from give_plugins.registry import task_spec
from give_plugins.spec import TaskError
from give_runtime.logs import log
from give_schemas.base import MAX_COMMAND_CHARS, Outcome, Refusal, Role
from give_schemas.bus import Attached, Projected
from give_schemas.worker import (
    HEARTBEAT_SECONDS,
    OUTAGE,
    Acknowledged,
    Act,
    Batch,
    Begin,
    Done,
    Dropped,
    Failed,
    Happened,
    Hello,
    Reset,
    ToWorker,
    split_seat_id,
)
from give_service.adapter import WorkerAdapter
from give_service.harness import LATENCY_BUCKETS
from give_service.link import Link, Listener

MAX_UNACKED = 2_000
"""A worker with more commands than this in flight for one episode loses the episode."""
MAX_MESSAGES = 2_000
MAX_BEGINS = 50
"""In one batch, to bound its size."""

RESPONSE = Histogram(
    "give_system_response_seconds",
    "From handing an event to a worker until its first command in answer.",
    ["system"],
    buckets=LATENCY_BUCKETS,
)

Attach = Callable[[str, Role, Listener, int | None], Link]


class Line(Protocol):
    """The way to one worker."""

    codec: Codec
    route: str

    def send(self, worker: str, data: bytes) -> None: ...


class Session:
    def __init__(
        self,
        id: str,
        hello: Hello,
        line: Line,
        budget: Budget,
        attach: Attach,
        flush_soon: Callable[["Session"], None],
        contestants: Container[str] = (),
    ):
        self.contestants = contestants
        """The systems of challenges' teams, which could drop a bad game by reporting an outage."""
        self.id = id
        self.hello = hello
        self.line = line
        self.budget = budget
        self.capacity = hello.capacity
        self.received = 1
        self.broken = False
        """A batch was missed. Nothing more counts until the worker opens a new session."""
        self.heard_at = self.sent_at = time.monotonic()
        self.seats: dict[str, _Seat] = {}
        """By `seat_id`, which is what `episode` means in this class."""
        self.promised: set[str] = set()
        """Episodes that were assigned to the worker while it was out of reach. They fail if it does."""
        self.response = RESPONSE.labels(hello.system)
        self._attach = attach
        self._flush_soon = flush_soon
        self._sent = 0
        self._urgent = False
        self._unsent: list[ToWorker] = []

    def take(self, episode: str, after: int | None = None) -> None:
        self.promised.discard(episode)
        if episode not in self.seats:
            self.seats[episode] = _Seat(self, episode, self._attach, after)

    def say(self, message: ToWorker) -> None:
        """Send a message soon. A bare acknowledgement waits for the next message, or the next `beat`."""
        if not self._urgent and (type(message) is not Acknowledged or message.refusals):
            self._urgent = True
            self._flush_soon(self)
        self._unsent.append(message)

    def flush(self) -> None:
        """Send what has gathered."""
        unsent, self._unsent, self._urgent = self._unsent, [], False
        batch: list[ToWorker] = []
        begins = 0
        for message in unsent:
            batch.append(message)
            begins += type(message) is Begin
            if len(batch) >= MAX_MESSAGES or begins >= MAX_BEGINS:
                self._send(batch)
                batch, begins = [], 0
        if batch:
            self._send(batch)

    def beat(self) -> None:
        self.flush()
        if time.monotonic() - self.sent_at > HEARTBEAT_SECONDS * 0.7:
            self._send([])

    def receive(self, message: Act | Done | Failed) -> None:
        if seat := self.seats.get(message.episode):
            seat.receive(message)
        else:
            self.say(Dropped(message.episode, "The episode is over, or is not this worker's."))

    def fail_all(self, detail: str) -> None:
        """The links stay until their episodes have ended."""
        for episode in list(self.promised):
            self.take(episode)
        for seat in self.seats.values():
            seat.link.abort("system_failed", detail)
        self.capacity, self.broken = 0, True

    def reset(self, reason: str) -> None:
        """Have the worker open a new session, if it still holds this one."""
        self.say(Reset(reason))
        self.flush()
        self.broken = True

    def hand_over(self) -> None:
        """Leave the episodes to another gateway."""
        for seat in self.seats.values():
            seat.link.detach(outage=True)

    def _send(self, messages: list[ToWorker]) -> None:
        if not self.broken:
            self._sent += 1
            self.sent_at = time.monotonic()
            worker = self.hello.worker
            self.line.send(worker, self.line.codec.encode(Batch(self.id, self._sent, worker, messages)))


class _Seat:
    """Translates between one episode's link and the worker's messages."""

    def __init__(self, session: Session, episode: str, attach: Attach, after: int | None) -> None:
        self._session = session
        self._episode = episode
        self._failed = False
        self._asked: tuple[int, int, float] | None = None
        self._adapter: WorkerAdapter | None = None
        self.link = attach(*split_seat_id(episode), self, after)
        try:
            adapter = task_spec(session.hello.task).make("adapter", WorkerAdapter)
            self._adapter = adapter if adapter.wanted(session.hello) else None
        except (Exception, SystemExit) as error:
            self._task_failed(error)

    def receive(self, message: Act | Done | Failed) -> None:
        if self._failed:
            return
        if type(message) is Failed:
            if message.outage and self._session.hello.system not in self._session.contestants:
                cause = message.error.rpartition("CallError: ")[2].partition("\n")[0]
                self._fail(f"{OUTAGE}: {cause}", "platform_failed")
            else:
                self._fail(message.error)
        elif self.link.backlog >= MAX_UNACKED:
            self._fail(f"The system had more than {MAX_UNACKED:,} commands in flight.")
        elif type(message) is Done:
            self.link.ready(message.seq, message.wake_at)
        else:
            if self._asked and self._asked[0] <= (message.cause or 0) <= self._asked[1]:
                self._session.response.observe(time.monotonic() - self._asked[2])
                self._asked = None
            command = self._session.line.codec.inward(message.command)
            command = command[: MAX_COMMAND_CHARS + 1]  # Enough for the rules to refuse it.
            self.link.command(message.n, command, key=message.n, cause=message.cause)

    def _fail(self, detail: str, outcome: Outcome = "system_failed") -> None:
        self._failed = True
        self.link.abort(outcome, detail)

    def _task_failed(self, error: BaseException) -> None:
        task, self._adapter = self._session.hello.task, None
        log.exception("a task failed", task=task, episode=self._episode)
        detail = (
            str(error)
            if isinstance(error, TaskError)
            else f"The adapter of the task {task} failed: {error!r}"
        )
        self._fail(detail[:2_000], "platform_failed")

    def _outward(self, data: Raw, *, view: bool = False) -> Raw:
        codec = self._session.line.codec
        if self._adapter:
            try:
                return codec.outward(Raw(self._adapter.view(data) if view else self._adapter.event(data)))
            except (Exception, SystemExit) as error:
                self._task_failed(error)
        return codec.outward(data)

    def attached(self, snapshot: Attached) -> None:
        if snapshot.key:
            self._fail("The worker had spoken in this episode, and then no longer knew it.")
            return
        self._session.budget.earn(1)
        start = snapshot.task, snapshot.seq, snapshot.at, snapshot.seed, snapshot.clock
        view = self._outward(snapshot.view, view=True)
        self._session.say(Begin(self._episode, *start, view, snapshot.role, snapshot.language))

    def updated(self, events: list[Projected], acked: int | None, refusals: list[Refusal]) -> None:
        session = self._session
        if acked is not None:
            session.say(Acknowledged(self._episode, acked, tuple(refusals)))
        if events:
            session.budget.earn(len(events))
            self._asked = (events[0].seq, events[-1].seq, time.monotonic())
        for event in events:
            session.say(Happened(self._episode, event.seq, event.at, self._outward(event.event)))

    def closed(self, code: str) -> None:
        del self._session.seats[self._episode]
        if code in ("over", "unauthorised"):
            self._session.say(Dropped(self._episode, "The episode is over, or is not this worker's."))
        elif code == "replaced":  # Perhaps by a gateway that has woken up with an old `Hello`.
            self._session.reset("Another gateway has taken an episode.")
