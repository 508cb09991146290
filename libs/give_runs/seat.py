"""Puts a program in the participant's seat of one episode, on either kind of clock."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from typing import Protocol

import msgspec

from give_plugins.registry import rules_of
from give_runtime.bus.mail import encode
from give_runtime.logs import describe, log
from give_runtime.loops import wait_for_event
from give_schemas.base import Command, Event, Outcome, Refusal
from give_schemas.bus import Attached, Projected
from give_schemas.episode import Ended, Started
from give_service.edge import Edge


class Participant(Protocol):
    """It acts only when it is woken, which on a simulated clock is once the system has had its say."""

    wake_at: float | None

    def observe(self, event: Event, now: float) -> None: ...

    async def wake(self, now: float) -> Sequence[Command]:
        """For a run to repeat, no command but the last may lead to an event that the system sees."""


class RemotePlayer(ABC):
    """A participant in another process. It plays only on a simulated clock."""

    @abstractmethod
    async def settle(self) -> None:
        """Pass on what has been observed, and bring `wake_at` up to date."""


class Seat:
    def __init__(
        self, edge: Edge, episode: str, started: Started, join: Callable[[Attached], Participant]
    ) -> None:
        self.episode, self.started = episode, started
        self.participant: Participant | None = None
        self.outcome: Outcome | None = None
        self.updates = 0
        self._join = join
        self._snapshot: Attached | None = None
        self._events: deque[Projected] = deque()
        self._changed = asyncio.Event()
        self._commands = 0
        self._aborted = False
        self.link = edge.attach(episode, "participant", started.participation or "", self)

    @property
    def healthy(self) -> bool:
        return self.link.healthy

    @property
    def unheard_of(self) -> bool:
        """Whether its `Start` may have been lost."""
        return not (self.link.attached or self.link.healthy)

    def attached(self, snapshot: Attached) -> None:
        self._snapshot = snapshot
        self._changed.set()

    def updated(self, events: list[Projected], acked: int | None, refusals: list[Refusal]) -> None:
        if events:
            self.updates += 1
            self._events += events
            if events[-1].type == "ended":
                self.outcome = msgspec.json.decode(events[-1].event, type=Ended).outcome
            self._changed.set()

    def closed(self, code: str) -> None:
        self._changed.set()

    def abort(self, outcome: Outcome, detail: str) -> None:
        if not self._aborted:
            self._aborted = True
            self.outcome = self.outcome or outcome  # A seat that never attached is not told of the end.
            self.link.abort(outcome, detail)

    async def play(self) -> None:
        """Return once the episode has ended."""
        while self.link.open and not self._snapshot:
            await self._wait()
        try:
            if snapshot := self._snapshot:
                self.participant = self._join(snapshot)
                follow = self._on_simulated_clock if snapshot.clock == "simulated" else self._on_real_clock
                await follow(self.participant, snapshot)
        except Exception as error:
            log.exception("a simulated participant failed", episode=self.episode)
            self.abort("platform_failed", f"The simulated participant failed: {describe(error)}")
        while self.link.open:
            await self._wait()

    async def _on_simulated_clock(self, participant: Participant, snapshot: Attached) -> None:
        seq = snapshot.seq
        while self.link.open or self._events:
            while self._events:
                event = self._events.popleft()
                seq = event.seq
                if event.type == "woken":
                    self._send(await participant.wake(event.at))
                else:
                    self._show(participant, event, event.at)
            if isinstance(participant, RemotePlayer):
                await participant.settle()
                if self._events:
                    continue
            self.link.ready(seq, participant.wake_at)
            while self.link.open and not self._events:
                await self._wait()

    async def _on_real_clock(self, participant: Participant, snapshot: Attached) -> None:
        now, origin = snapshot.at, time.monotonic() - snapshot.at
        while self.link.open or self._events:
            now = max(now, time.monotonic() - origin)
            while self._events:
                self._show(participant, self._events.popleft(), now)
            if not self.link.open:
                return
            if participant.wake_at is None:
                await self._wait()
            elif participant.wake_at <= now:
                self._send(await participant.wake(now))
            else:
                await wait_for_event(self._changed, max(0.001, participant.wake_at - now))

    async def _wait(self) -> None:
        await self._changed.wait()
        self._changed.clear()

    def _show(self, participant: Participant, shown: Projected, now: float) -> None:
        if event := rules_of(self.started.task).decode(shown.type, shown.event):
            participant.observe(event, now)

    def _send(self, commands: Sequence[Command]) -> None:
        for command in commands:
            self._commands += 1
            self.link.command(self._commands, encode(command).decode())
