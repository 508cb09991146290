"""Where an episode runs: on the worker's own event loop, or in a thread to itself."""

import asyncio
import threading
from collections.abc import Callable
from typing import Protocol

from give._episode import Arrival, Episode, Output
from give._system import System
from give_schemas.worker import Begin


class Runner(Protocol):
    """Used from the worker's event loop, on which `emit` is called too."""

    finished: asyncio.Future[None]
    """Done once the last callback has returned."""

    def deliver(self, arrival: Arrival) -> None: ...

    def acknowledge(self, n: int) -> None: ...


class SharedLoop:
    def __init__(self, system: type[System], begin: Begin, emit: Callable[[Output], None]) -> None:
        self._episode = Episode(system, begin, emit)
        self.finished: asyncio.Future[None] = asyncio.create_task(self._episode.run())

    def deliver(self, arrival: Arrival) -> None:
        self._episode.deliver(arrival)

    def acknowledge(self, n: int) -> None:
        self._episode.acknowledged = n


class OwnThread:
    """The thread is a daemon, because a call that never returns must not keep the process alive."""

    def __init__(self, system: type[System], begin: Begin, emit: Callable[[Output], None]) -> None:
        self._home = asyncio.get_running_loop()
        self.finished: asyncio.Future[None] = self._home.create_future()
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._episode = Episode(system, begin, lambda out: _call(self._home, emit, out), self._loop)
        try:
            threading.Thread(target=self._main, name=f"episode {begin.episode}", daemon=True).start()
        except RuntimeError:
            self._loop.close()
            raise

    def deliver(self, arrival: Arrival) -> None:
        _call(self._loop, self._episode.deliver, arrival)

    def acknowledge(self, n: int) -> None:
        self._episode.acknowledged = n

    def _main(self) -> None:
        try:
            with self._runner:
                self._runner.run(self._episode.run())
        finally:
            _call(self._home, self.finished.set_result, None)


def _call(loop: asyncio.AbstractEventLoop, function: Callable[..., None], argument: object) -> None:
    try:
        loop.call_soon_threadsafe(function, argument)
    except RuntimeError:
        if not loop.is_closed():
            raise
