"""Joins a transport, a session and the episodes in progress."""

import asyncio
import logging
import random
import secrets
from time import monotonic

from give._episode import GRACE_SECONDS, Arrival, Output, read_event
from give._system import System, check_system
from give._worker.link import Connection, Link
from give._worker.runners import OwnThread, Runner, SharedLoop
from give._worker.session import POLL_SECONDS, Session
from give._worker.watchdog import Watchdog
from give_schemas.episode import Ended
from give_schemas.worker import HEARTBEAT_SECONDS, Acknowledged, Begin, Dropped, Failed, Happened, Hello

RETRY_SECONDS = (0.1, 2.0)
"""The first and the longest wait before connecting again."""
STRANDED_SECONDS = 60.0
"""How long a stopping worker waits for a platform that is out of reach, to finish its episodes."""
GOODBYE_SECONDS = 2.0

log = logging.getLogger("give")


class Worker:
    """Serves one system. Call all its methods on the event loop that awaits `run`."""

    def __init__(
        self,
        system: type[System],
        name: str,
        link: Link,
        *,
        capacity: int,
        threads: bool = False,
        id: str = "",
    ) -> None:
        check_system(system)
        self.id = id or secrets.token_hex(8)
        self._system, self._name, self._link, self._threads = system, name, link, threads
        self._session = Session(Hello(self.id, name, system.task, system.version, capacity, exact_poses=True))
        self._episodes: dict[str, Runner | None] = {}
        """Those that the platform has not ended. None for one that could not start."""
        self._unfinished: set[asyncio.Future[None]] = set()
        self._refused: dict[str, set[str]] = {}
        self._wake = asyncio.Event()
        self._stopping_since: float | None = None
        self._leaving = asyncio.Event()
        self._heard_at = monotonic()
        self._trouble: str | None = ""
        """What the log last said was wrong, or None if it said that all is well."""

    @property
    def running(self) -> int:
        """How many episodes are in progress."""
        return len(self._episodes)

    def announce(self, capacity: int) -> None:
        """Change how many episodes this worker takes at once, unless it is stopping."""
        if self._stopping_since is None:
            self._session.announce(capacity)
            self._wake.set()

    def stop(self) -> None:
        """Take no more episodes, and leave once those in progress have ended."""
        if self._stopping_since is None:
            self._stopping_since = monotonic()
            self._session.announce(0)
            self._wake.set()

    def leave(self) -> None:
        """Leave now. The episodes in progress end as `system_failed`."""
        self._session.leave()
        self._leaving.set()
        self._wake.set()

    async def run(self) -> None:
        """Serve until told to stop or leave. Raises `UserError` if the platform will not have this worker."""
        watchdog = Watchdog()
        serving = asyncio.create_task(self._stay_connected())
        tasks = [serving, asyncio.create_task(self._keep_time(watchdog))]
        tasks.append(asyncio.create_task(self._until_leaving()))
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if self._session.route is not None:
                await asyncio.wait([serving], timeout=GOODBYE_SECONDS)
            if serving.done():
                serving.result()
        finally:
            for task in tasks:
                task.cancel()
            for episode in list(self._episodes):
                self._end(episode, Arrival(0, 0, Ended("system_failed"), monotonic()))
            await asyncio.wait([*tasks, *self._unfinished], timeout=GRACE_SECONDS)
            watchdog.stop()

    async def _until_leaving(self) -> None:
        await self._leaving.wait()

    async def _keep_time(self, watchdog: Watchdog) -> None:
        while True:
            watchdog.beat()
            self._wake.set()
            if self._session.route is None and monotonic() - self._heard_at > 2 * HEARTBEAT_SECONDS:
                self._report("the gateway does not answer")
            if self._may_leave(monotonic()):
                self.leave()
            await asyncio.sleep(POLL_SECONDS)

    def _may_leave(self, now: float) -> bool:
        if self._stopping_since is None:
            return False
        if self._episodes:
            return now - max(self._heard_at, self._stopping_since) > STRANDED_SECONDS
        # An episode that was assigned just before the capacity fell may still be on its way.
        return self._session.route is None or now - self._stopping_since > HEARTBEAT_SECONDS

    async def _stay_connected(self) -> None:
        delay = RETRY_SECONDS[0]
        while not self._leaving.is_set():
            began = monotonic()
            try:
                async with self._link.connect(self._name, self.id) as connection:
                    await self._converse(connection)
            except OSError as error:
                if not self._leaving.is_set():
                    self._report(str(error) or type(error).__name__)
            self._session.restart()
            if not self._leaving.is_set():
                delay = RETRY_SECONDS[0] if self._heard_at > began else min(1.5 * delay, RETRY_SECONDS[1])
                await asyncio.sleep(delay * random.uniform(0.5, 1))

    async def _converse(self, connection: Connection) -> None:
        halves = [
            asyncio.ensure_future(half) for half in (connection.listen(self._receive), self._send(connection))
        ]
        try:
            done, _ = await asyncio.wait(halves, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for half in halves:
                half.cancel()
            await asyncio.gather(*halves, return_exceptions=True)
        for half in halves:
            if half in done and not half.cancelled():
                half.result()
        if not self._session.has_left:
            raise ConnectionError("the connection was closed")

    async def _send(self, connection: Connection) -> None:
        while not self._session.has_left:
            self._wake.clear()
            if batch := self._session.take(monotonic()):
                await connection.send(*batch)
            else:
                await self._wake.wait()

    def _report(self, trouble: str) -> None:
        if not self._trouble:
            self._trouble = trouble
            log.warning("Cannot reach the platform at %s (%s). Still trying.", self._link.address, trouble)

    def _receive(self, data: bytes) -> None:
        now, was_welcome = monotonic(), self._session.route is not None
        for message in self._session.receive(data, now):
            if type(message) is Begin:
                self._begin(message)
            elif message.episode not in self._episodes:
                continue
            elif type(message) is Happened:
                self._deliver(message, now)
            elif type(message) is Acknowledged:
                self._acknowledge(message)
            else:
                self._drop(message, now)
        if self._session.route is not None:
            self._heard_at = now
            if self._trouble is not None:
                self._trouble = None
                log.info(
                    "Serving %s (version %s) at %s.", self._name, self._system.version, self._link.address
                )
        if was_welcome != (self._session.route is not None):
            self._wake.set()

    def _emit(self, output: Output) -> None:
        self._session.emit(output)
        self._wake.set()

    def _begin(self, begin: Begin) -> None:
        log.info("Episode %s began.", begin.episode)
        self._episodes[begin.episode] = None
        try:
            runner: Runner = (OwnThread if self._threads else SharedLoop)(self._system, begin, self._emit)
        except Exception as error:  # Such as when there are no more threads or files to be had.
            log.exception("Episode %s could not start.", begin.episode)
            self._emit(Failed(begin.episode, f"the worker could not start the episode: {error!r}"[:2_000]))
            return
        self._episodes[begin.episode] = runner
        self._unfinished.add(runner.finished)
        runner.finished.add_done_callback(self._unfinished.discard)

    def _deliver(self, message: Happened, now: float) -> None:
        event = read_event(self._system, message.event)
        arrival = Arrival(message.seq, message.at, event, now)
        if type(event) is Ended:
            log.info("Episode %s ended: %s.", message.episode, event.outcome.replace("_", " "))
            self._end(message.episode, arrival)
        elif runner := self._episodes[message.episode]:
            runner.deliver(arrival)

    def _acknowledge(self, message: Acknowledged) -> None:
        if runner := self._episodes[message.episode]:
            runner.acknowledge(message.n)
        for refusal in message.refusals:
            codes = self._refused.setdefault(message.episode, set())
            if refusal.code not in codes:
                codes.add(refusal.code)
                log.warning("Episode %s: the platform refused a command: %s", message.episode, refusal.reason)

    def _drop(self, message: Dropped, now: float) -> None:
        log.warning("Episode %s was dropped by the platform: %s", message.episode, message.reason)
        self._end(message.episode, Arrival(0, 0, Ended("platform_failed"), now))

    def _end(self, episode: str, last: Arrival) -> None:
        self._session.forget(episode)
        self._refused.pop(episode, None)
        if runner := self._episodes.pop(episode):
            runner.deliver(last)
