"""The workers at this gateway: who may come in, who is there, and who has failed."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping

from msgspec import Raw
from prometheus_client import Counter, Gauge

from give_nlg_gateway.budget import BATCH, BURST, REFUSAL, Budget
from give_nlg_gateway.codec import ProtocolError
from give_nlg_gateway.session import RESPONSE, Line, Session
from give_runtime.logs import log, warn_rarely
from give_schemas.bus import RUN_PREFIX, Invite, Presence, system_holder
from give_schemas.worker import (
    SILENCE_SECONDS,
    STOPPED,
    Batch,
    Capacity,
    Goodbye,
    Hello,
    Rejected,
    Reset,
    ToWorker,
    Welcome,
    seat_id,
)
from give_service.edge import Edge

GRACE_SECONDS = 15.0
"""How long a worker may be silent before its episodes end as `system_failed`."""
MAX_WORKERS = 256
"""Of one system at one gateway."""

WORKERS = Gauge("give_workers", "Workers that are connected to this gateway.", ["system"])
CAPACITY = Gauge("give_worker_capacity", "Episodes that this gateway's workers can run at once.", ["system"])
REFUSED = Counter(
    "give_system_refused_batches", "Batches refused because their system was flooding.", ["system"]
)


class Workers:
    def __init__(self, edge: Edge) -> None:
        self.tasks: Mapping[str, str] = {}
        """The task of each system that is admitted."""
        self.contestants: set[str] = set()
        """The systems of challenges' teams. Sessions share this set, so change it in place."""
        self.changed = asyncio.Event()
        self.budgets: defaultdict[str, Budget] = defaultdict(Budget)
        """A transport waits on the system's budget before each `receive`."""
        self._edge = edge
        self._sessions: dict[tuple[str, str], Session] = {}
        self._unflushed: list[Session] = []

    def receive(self, system: str, line: Line, data: bytes | str) -> None:
        """A batch from a worker that has proved to be of `system`."""
        batch, budget = None, self.budgets[system]
        budget.spend(BATCH + len(data) / 1024)
        try:
            batch = line.codec.batch(data)
            budget.spend(min(len(batch.messages), BURST))
            if len(batch.messages) > BURST:
                raise ProtocolError(f"a batch may have {BURST:,} messages at most")
            if budget.flooding:
                REFUSED.labels(system).inc()
                raise ProtocolError(REFUSAL)
            self._receive(system, line, batch)
        except ProtocolError as error:
            warn_rarely("a worker broke the protocol", system=system, error=str(error))
            if batch is None:
                raise
            _answer(line, batch, Rejected(str(error)))
            if session := self._sessions.get((system, batch.worker)):
                self._dismiss(session, f"The worker was rejected: {error}")

    def invite(self, invite: Invite) -> None:
        if (session := self._sessions.get((invite.system, invite.worker))) is None:
            return
        # After a freeze, invitations are old: the episode may be under way at another gateway.
        if session.broken or _is_silent(session) or self._edge.inbox.recovering:
            session.promised.add(seat_id(invite.episode, invite.seat))
        else:
            session.take(seat_id(invite.episode, invite.seat))

    def line_closed(self, line: Line) -> None:
        for session in self._sessions.values():
            if session.line is line:
                session.broken = True
                self.changed.set()

    def cut_off(self, line: Line, detail: str) -> None:
        for session in [each for each in self._sessions.values() if each.line is line]:
            self._dismiss(session, detail)

    def presence(self) -> list[Presence]:
        now, gateway = time.monotonic(), self._edge.inbox.name
        present = [
            Presence(hello.system, hello.worker, hello.task, hello.version, capacity, gateway)
            for session in self._sessions.values()
            if not session.broken and now - session.heard_at < SILENCE_SECONDS
            for hello in [session.hello]
            for capacity in [0 if hello.worker.startswith(RUN_PREFIX) else session.capacity]
        ]
        WORKERS.clear()  # Of revoked systems.
        CAPACITY.clear()
        for system in self.tasks:
            RESPONSE.labels(system)
            REFUSED.labels(system)
            capacities = [each.capacity for each in present if each.system == system]
            WORKERS.labels(system).set(len(capacities))
            CAPACITY.labels(system).set(sum(capacities))
        return present

    def any_silent(self) -> bool:
        return any(map(_is_silent, self._sessions.values()))

    def release(self, present: Iterable[Presence]) -> None:
        """Let go of the workers that are silent here because they have moved to another gateway."""
        for each in present:
            session = self._sessions.get((each.system, each.worker))
            if session and each.gateway != self._edge.inbox.name and _is_silent(session):
                session.hand_over()
                del self._sessions[each.system, each.worker]

    def tick(self, queue_seconds: float) -> None:
        """`queue_seconds` is for how long the connection that carries workers' queues has been up."""
        for session in list(self._sessions.values()):
            silence = time.monotonic() - session.heard_at
            listened = min(self._edge.inbox.healthy_seconds, queue_seconds if session.line.route else silence)
            for seat in session.seats.values():
                seat.link.silent = silence > SILENCE_SECONDS
            if session.hello.system not in self.tasks:
                session.say(Rejected("This system has been revoked."))
                session.flush()
                self._dismiss(session, "The system was revoked.")
            # A silence proves nothing while our own link is down, or we were frozen.
            elif min(silence, listened) > GRACE_SECONDS:
                self._dismiss(session, f"The worker was silent for {GRACE_SECONDS:g} s.")
            elif silence < SILENCE_SECONDS:
                session.beat()

    def close(self) -> None:
        """Send the workers to another gateway."""
        for session in self._sessions.values():
            session.hand_over()
            session.reset("The gateway is stopping.")
        self._sessions.clear()

    def _receive(self, system: str, line: Line, batch: Batch[Raw]) -> None:
        session = self._sessions.get((system, batch.worker))
        if session is None or session.id != batch.session:
            hello = line.codec.message(batch.messages[0]) if batch.n == 1 and batch.messages else None
            if isinstance(hello, Hello):
                self._open(system, line, batch, hello)
            else:
                _answer(line, batch, Reset("The gateway does not know this session."))
            return
        if batch.n <= session.received:
            return
        session.heard_at = time.monotonic()
        if session.broken or batch.n > session.received + 1:
            session.broken = True
            _answer(line, batch, Reset("A batch went missing."))
            return
        session.received = batch.n
        for raw in batch.messages:
            message = line.codec.message(raw)
            if type(message) is Capacity:
                session.capacity = message.capacity
                self.changed.set()
            elif type(message) is Goodbye:
                self._dismiss(session, STOPPED)
                return
            elif message is not None and type(message) is not Hello:
                session.receive(message)

    def _open(self, system: str, line: Line, batch: Batch[Raw], hello: Hello) -> None:
        if hello.system != system:
            raise ProtocolError(f"these credentials are for the system {system}, not {hello.system}")
        if hello.worker != batch.worker:
            raise ProtocolError("the batch and its `hello` name different workers")
        if not hello.version.isprintable():
            raise ProtocolError("a version must be printable text")
        if system not in self.tasks:
            raise ProtocolError(f"the system {system} has been revoked")
        # A run may use one name, such as `llm`, for any task.
        if hello.task != self.tasks[system] and not hello.worker.startswith(RUN_PREFIX):
            raise ProtocolError(f"{system} is registered for the task {self.tasks[system]}, not {hello.task}")
        old = self._sessions.pop((system, hello.worker), None)
        if sum(key[0] == system for key in self._sessions) >= MAX_WORKERS:
            raise ProtocolError(f"a system may have {MAX_WORKERS} workers at most")
        holder = system_holder(system, hello.worker)
        session = self._sessions[system, hello.worker] = Session(
            batch.session,
            hello,
            line,
            self.budgets[system],
            lambda episode, seat, listener, after: self._edge.attach(episode, seat, holder, listener, after),
            self._flush_soon,
            self.contestants,
        )
        session.budget.spend(len(hello.episodes))
        session.say(Welcome(line.route))
        for episode, seq in hello.episodes.items():
            session.take(episode, seq)
        if old:
            old.broken = True
            for episode, seat in old.seats.items():
                seat.link.drop()
                session.take(episode)  # Unless it has been resumed above, its `Begin` was lost.
        self.changed.set()
        log.info("worker connected", system=system, worker=hello.worker, version=hello.version)

    def _dismiss(self, session: Session, detail: str) -> None:
        hello = session.hello
        log.info(
            "worker left", system=hello.system, worker=hello.worker, episodes=len(session.seats), why=detail
        )
        session.fail_all(detail)
        del self._sessions[hello.system, hello.worker]
        self.changed.set()

    def _flush_soon(self, session: Session) -> None:
        if not self._unflushed:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unflushed.append(session)

    def _flush(self) -> None:
        sessions, self._unflushed = self._unflushed, []
        for session in sessions:
            session.flush()


def _is_silent(session: Session) -> bool:
    return time.monotonic() - session.heard_at > SILENCE_SECONDS


def _answer(line: Line, batch: Batch[Raw], message: ToWorker) -> None:
    line.send(batch.worker, line.codec.encode(Batch(batch.session, 1, batch.worker, [message])))
