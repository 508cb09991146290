"""What the test benches of all tasks share: one system's episode on a simulated clock."""

import asyncio
from collections import deque
from typing import Generic, Self, TypeVar

import msgspec

from give._episode import Arrival, Episode, Output, read_event
from give._system import System, check_system
from give_schemas.base import Event, Outcome
from give_schemas.episode import Ended, Note
from give_schemas.worker import Act, Begin, Done

S = TypeVar("S", bound=System)

_encode = msgspec.json.Encoder().encode


class Bench(Generic[S]):
    def __init__(self, system: type[S], seed: int, timeout: float) -> None:
        check_system(system)
        self.notes: list[Note] = []
        self.outcome: Outcome | None = None
        self.now = 0.0
        self._system, self._seed, self._timeout = system, seed, timeout
        self._seq = 1
        self._wake_at: float | None = None
        self._outputs: deque[Output | None] = deque()
        self._news = asyncio.Event()

    def _view(self) -> msgspec.Struct | None:
        """What the system is told at the start."""
        raise NotImplementedError

    async def _open(self) -> None:
        """Do what is due before the first call."""
        raise NotImplementedError

    def _apply(self, command: msgspec.Raw) -> None:
        """Carry out a command of the system's."""
        raise NotImplementedError

    async def __aenter__(self) -> Self:
        view = msgspec.Raw(_encode(self._view()))
        begin = Begin("test", self._system.task, self._seq, self.now, self._seed, "simulated", view)
        self._episode = Episode(self._system, begin, self._take_in)
        self._running = asyncio.create_task(self._episode.run())
        self._running.add_done_callback(lambda _: self._take_in(None))
        try:
            await self._settle()
            await self._open()
        except BaseException:
            await self._close()
            raise
        return self

    async def __aexit__(self, kind: type[BaseException] | None, *_: object) -> None:
        await self._close()
        if kind is None:
            self._raise_failure()

    @property
    def system(self) -> S:
        """The instance that serves this episode."""
        assert isinstance(self._episode.instance, self._system)
        return self._episode.instance

    def _tell(self, event: Event) -> None:
        self._seq += 1
        if isinstance(event, Ended):
            self.outcome = event.outcome
        seen = read_event(self._system, msgspec.Raw(_encode(event)))
        self._episode.deliver(Arrival(self._seq, self.now, seen, 0))

    def _take_in(self, output: Output | None) -> None:
        self._outputs.append(output)
        self._news.set()

    async def _settle(self) -> None:
        async with asyncio.timeout(self._timeout):
            while self._outputs or not self._running.done():
                if not self._outputs:
                    self._news.clear()
                    await self._news.wait()
                elif isinstance(output := self._outputs.popleft(), Act):
                    self._episode.acknowledged = output.n
                    self._apply(output.command)
                elif isinstance(output, Done) and output.seq == self._seq:
                    self._wake_at = output.wake_at
                    return
        self._raise_failure()

    async def _close(self) -> None:
        self._episode.end("cancelled")
        await self._running
        self.outcome = self._episode.outcome

    def _raise_failure(self) -> None:
        error, self._episode.error = self._episode.error, None
        if error:
            self.outcome = self._episode.outcome
            raise error
