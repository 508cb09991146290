"""Runs one instance of a system through one episode."""

import asyncio
import logging
import traceback
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import cache, cached_property, reduce
from operator import or_
from random import Random
from typing import Any, NamedTuple, TypeVar

import msgspec

from give._clock import Clock
from give._system import System
from give._tasks import catch_exits, waiting_at
from give_schemas.base import Command, Event, Outcome, tag_of
from give_schemas.episode import Ended
from give_schemas.worker import Act, Begin, Done, Failed, split_seat_id

MAX_BACKLOG = 1_000
"""How many events may wait for a callback, and how many commands for the platform's answer."""
MAX_COMMAND_BYTES = 16_384
GRACE_SECONDS = 5.0
"""After the end, the waiting callbacks get this long, and so does `connection_disconnected`."""
STUCK_SECONDS = 10.0
"""A callback that has kept events waiting for this long on the episode's clock is named in a warning."""
LATEST_WAKE = 1e9

T = TypeVar("T")
Output = Act | Done | Failed

log = logging.getLogger("give")
_encode = msgspec.json.Encoder(enc_hook=str, order="deterministic").encode


class Arrival(NamedTuple):
    seq: int
    at: float
    event: Event | None
    """None for an event that means nothing to this system."""
    received: float
    """Monotonic time."""


class _Header(msgspec.Struct):
    type: str = ""
    outcome: Any = None


_ENDED = tag_of(Ended)
_decode_header = msgspec.json.Decoder(_Header).decode


@cache
def _decoder(events: tuple[type[Event], ...]) -> Callable[[msgspec.Raw], Event | None]:
    return msgspec.json.Decoder(reduce(or_, events) if events else None).decode


def read_event(system: type[System], data: msgspec.Raw) -> Event | None:
    """Decode an event, unless it is of no use to this system."""
    try:
        return _decoder(system._give_events)(data)
    except msgspec.ValidationError as error:
        with suppress(msgspec.ValidationError):
            header = _decode_header(data)
            if header.type == _ENDED:  # Even an outcome of a later version ends it.
                return Ended(header.outcome or "platform_failed")
            if header.type not in map(tag_of, system._give_events):
                return None
        log.warning("Skipped an event that this version of the SDK cannot read: %s", error)
        return None


class Episode:
    """Calls a system's callbacks in order, and hands what it says to `emit`.

    Use it on `loop`, which must be the one that awaits `run`. Only `acknowledged` may be set from elsewhere.
    """

    def __init__(
        self,
        system: type[System],
        begin: Begin,
        emit: Callable[[Output], None],
        loop: asyncio.AbstractEventLoop | None = None,
    ) -> None:
        self.id, _ = split_seat_id(begin.episode)
        self._seat_id = begin.episode
        self.seat = begin.seat
        self.language = begin.language
        self.instance = system.__new__(system)
        self.instance._give_episode = self
        self.outcome: Outcome | None = None
        self.error: BaseException | None = None
        self.acknowledged = 0
        self._view = begin.view.copy()
        self._seed = begin.seed
        self._emit = emit
        self._loop = loop or asyncio.get_running_loop()
        self._clock = Clock(begin.at, simulated=begin.clock == "simulated")
        self._backlog: deque[Arrival] = deque()
        self._seq = self._cause = begin.seq
        self._reported = -1
        self._waiting_since = begin.at
        self._warned = False
        self._acts = 0
        self._ended = False
        self._failed = False
        self._callbacks: asyncio.Task[None] | None = None
        self._more: asyncio.Future[None] | None = None
        self._tasks: dict[asyncio.Task[Any], None] = {}
        self._over: asyncio.Future[None] = self._loop.create_future()

    @property
    def now(self) -> float:
        return self._clock.now

    @cached_property
    def random(self) -> Random:
        return Random(self._seed)

    async def run(self) -> None:
        """Return once `connection_disconnected` has. A system's exception does not come out of here."""
        catch_exits(self.fail)
        self._callbacks = self._loop.create_task(self._call_in_order())
        await self._over
        await asyncio.wait([self._callbacks], timeout=0 if self._failed else GRACE_SECONDS)
        if not self._failed:
            self._warn_if_stuck("had not returned when the episode ended.")
        self._callbacks.cancel()
        await asyncio.wait([self._callbacks, *self._tasks], timeout=GRACE_SECONDS)
        self._ended = True
        last = self._loop.create_task(self._guard(self.instance.connection_disconnected))
        await asyncio.wait([last], timeout=GRACE_SECONDS)
        if last.cancel():
            log.warning("Episode %s: connection_disconnected took more than %g s.", self.id, GRACE_SECONDS)

    def deliver(self, arrival: Arrival) -> None:
        if self.outcome:
            return
        self._seq = arrival.seq
        event, backlog = arrival.event, self._backlog
        if type(event) is Ended:
            self.end(event.outcome)
        self._clock.observe(arrival.at, arrival.received)
        if self.outcome:
            return
        if event is not None:
            if not backlog:
                self._waiting_since = arrival.at
            elif arrival.at - self._waiting_since > STUCK_SECONDS:
                self._warn_if_stuck(
                    f"has kept the other callbacks waiting for {STUCK_SECONDS:g} s. "
                    "Start a loop or a long wait with `self.spawn(...)`, and return."
                )
            outdates = self.instance._give_outdates
            while backlog and arrival.at > backlog[-1].at and outdates(event, backlog[-1].event):
                backlog.pop()
            backlog.append(arrival)
            if len(backlog) > MAX_BACKLOG:
                self.fail(
                    RuntimeError(f"more than {MAX_BACKLOG} events are waiting for a callback to return")
                )
            self._resume()
        if not (self._more and self._more.done()):  # Or else the callbacks are about to run, and then check.
            self._check_soon()

    def end(self, outcome: Outcome) -> None:
        """Stop the background work, and let the callbacks that still wait run out."""
        if self.outcome is None:
            self.outcome = outcome
            self._clock.cancel_sleepers()
            for task in self._tasks:
                task.cancel()
            self._resume()
            self._over.set_result(None)

    def fail(self, error: BaseException) -> None:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals.get("__name__", "").startswith(("give._", "give_tasks.")):
            frames = frames.tb_next
        text = "".join(traceback.format_exception(type(error), error, frames)).rstrip()
        log.error("Episode %s: %s failed.\n%s", self.id, type(self.instance).__name__, text)
        self.error = self.error or error
        self._backlog.clear()
        if self.outcome is None:
            self._failed = True
            outage = getattr(error, "outage", None) is True  # As a `CallError` says it.
            self._emit(Failed(self._seat_id, text.encode(errors="replace").decode()[-20_000:], outage))
            self.end("platform_failed" if outage else "system_failed")

    def act(self, command: Command) -> None:
        """Send a command, unless the episode is over."""
        if self.outcome:
            return
        if self._acts - self.acknowledged >= MAX_BACKLOG:
            raise RuntimeError(
                f"{MAX_BACKLOG} commands are waiting for the platform: is this an endless loop?"
            )
        data = _encode(command)
        if len(data) > MAX_COMMAND_BYTES:
            log.warning("Episode %s: dropped a command of more than %d bytes.", self.id, MAX_COMMAND_BYTES)
            return
        self._acts += 1
        self._emit(Act(self._seat_id, self._acts, msgspec.Raw(data), self._cause))

    async def sleep(self, seconds: float) -> None:
        if self.outcome and not self._ended:
            raise asyncio.CancelledError
        task = asyncio.current_task()
        if self._ended or not seconds > 0 or task is None:
            await asyncio.sleep(0)
            return
        if task is not self._callbacks and task not in self._tasks:
            self._watch(task)
        self._check_soon()
        await self._clock.sleep(task, min(seconds, LATEST_WAKE))

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        if not asyncio.iscoroutine(work):
            raise TypeError("spawn takes the call of an async function, as in self.spawn(self.remind())")

        async def guarded() -> T:
            try:
                return await work
            except (Exception, SystemExit) as error:
                self.fail(error)
                raise asyncio.CancelledError from None

        task = self._loop.create_task(guarded())
        # A task that is cancelled before its first step would leave a "never awaited" warning.
        task.add_done_callback(lambda _: work.close())
        self._watch(task)
        if self.outcome:
            task.cancel()
        return task

    def _watch(self, task: asyncio.Task[Any]) -> None:
        self._tasks[task] = None
        task.add_done_callback(self._forget)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        del self._tasks[task]
        self._check_soon()

    async def _call_in_order(self) -> None:
        await self._guard(self._establish)
        while self._backlog or self.outcome is None:
            if self._backlog:
                arrival = self._backlog.popleft()
                self._cause, self._waiting_since = arrival.seq, self._clock.now
                await self._guard(self.instance._give_handle, arrival.event)
            else:
                self._more = self._loop.create_future()
                self._check_soon()
                await self._more
                self._more = None

    def _establish(self) -> Awaitable[None]:
        self.instance._give_begin(self._view)
        del self._view
        type(self.instance).__init__(self.instance)
        return self.instance._give_establish()

    async def _guard(self, call: Callable[..., Awaitable[None] | None], *arguments: object) -> None:
        try:
            if (result := call(*arguments)) is not None:
                await result
        except asyncio.CancelledError as error:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            # After the end it comes from `sleep`. Before, the callback awaited something cancelled.
            if self.outcome is None:
                self.fail(error)
        except (Exception, SystemExit) as error:
            self.fail(error)

    def _warn_if_stuck(self, text: str) -> None:
        if not self._warned and self._callbacks and (place := waiting_at(self._callbacks)):
            self._warned = True
            log.warning("Episode %s: %s %s", self.id, place, text)

    def _resume(self) -> None:
        if self._more and not self._more.done():
            self._more.set_result(None)

    def _check_soon(self) -> None:
        if self._clock.simulated:
            self._loop.call_soon(self._report_if_idle)

    def _report_if_idle(self) -> None:
        if self.outcome or self._reported == self._seq or self._callbacks is None:
            return
        asleep = self._clock.is_asleep
        waiting = self._more is not None and not self._more.done()
        if (waiting or asleep(self._callbacks)) and (not self._tasks or all(map(asleep, self._tasks))):
            self._reported = self._seq
            wake_at = self._clock.wake_at
            self._emit(Done(self._seat_id, self._seq, None if wake_at is None else min(wake_at, LATEST_WAKE)))
