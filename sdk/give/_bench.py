"""Plays one episode of any task in this process, on a simulated clock."""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Generic, Self, TypeVar

import msgspec
from msgspec import Raw, Struct

from give._episode import Arrival, Episode, Output, read_event
from give._logged import Config, LoggedEpisode
from give._system import System, check_system
from give_core.engine import Emitted
from give_core.seats import CLOCK, seat_seed
from give_core.task import RefusedError
from give_plugins.registry import task_spec
from give_schemas.base import Command, Event, Outcome, Role
from give_schemas.episode import Limits, Note, Noted, Tick, Woken
from give_schemas.errors import UserError
from give_schemas.worker import Act, Begin, Done

S = TypeVar("S", bound=System)

MAX_OUTPUTS = 100_000
"""Commands and wakings while the clock stands still. Systems that need more are in an endless loop."""

_encode = msgspec.json.Encoder().encode


class _Program:
    """A system that is running in one seat."""

    def __init__(self, system: type[System], begin: Begin) -> None:
        self.seat, self.system = begin.seat, system
        self.told, self.ready = begin.seq, 0
        self.wake_at: float | None = None
        self.outputs: deque[Output | None] = deque()
        self.arrived = asyncio.Event()
        self.episode = Episode(system, begin, self._receive)
        self.running = asyncio.create_task(self.episode.run())
        self.running.add_done_callback(lambda _: self._receive(None))

    @property
    def busy(self) -> bool:
        idle = self.ready == self.told and self.episode.outcome is None
        return bool(self.outputs) or not (idle or self.running.done())

    def tell(self, seq: int, at: float, event: Event) -> None:
        self.told = seq
        self.episode.deliver(Arrival(seq, at, read_event(self.system, Raw(_encode(event))), 0))

    def _receive(self, output: Output | None) -> None:
        self.outputs.append(output)
        self.arrived.set()


class BaseBench:
    """What `Bench` and the benches of single tasks share: systems round one engine."""

    language = "en"
    """What the systems are told. Set it before the episode begins."""

    def __init__(
        self,
        task: str,
        systems: Mapping[Role, type[System]],
        config: Config,
        seed: int,
        seconds: float,
        timeout: float,
    ) -> None:
        for system in systems.values():
            check_system(system)
            if system.task != task:
                raise UserError(f"{system.__name__} is a system for the task {system.task}, not {task}")
        self._logged = LoggedEpisode(task, config, seed, seconds, systems)
        self.engine = self._logged.engine
        """The episode's `Engine`. Its `copy()` lets you try commands without changing the episode."""
        self.log = self._logged.log
        """Every event, as the platform would store it."""
        self.events: list[Event] = []
        """The task's own events and the ending, with nothing hidden."""
        self.told: dict[Role, list[Event]] = {seat: [] for seat in self.engine.occupants}
        """What each seat was told of `events`."""
        self.notes: list[Note] = []
        self._task, self._systems, self._seed, self._timeout = task, systems, seed, timeout
        self._programs: dict[Role, _Program] = {}
        self._entered = False
        self._outputs = 0

    @property
    def now(self) -> float:
        """Seconds on the episode's clock."""
        return self.engine.now

    @property
    def outcome(self) -> Outcome | None:
        """How the episode ended, or None while it runs."""
        return self.engine.outcome

    async def __aenter__(self) -> Self:
        if self._entered:
            raise RuntimeError("a bench plays one episode: make a new one")
        self._entered = True
        try:
            for seat in self.engine.occupants:
                if system := self._systems.get(seat):
                    view, seed = Raw(_encode(self.engine.view(seat))), self._seed_of(seat)
                    begin = Begin(
                        "test", self._task, 1, self.now, seed, "simulated", view, seat, self.language
                    )
                    self._programs[seat] = _Program(system, begin)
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

    async def _open(self) -> None:
        """Do what is due before the first call."""
        await self._pass_time(lambda: self.now)

    def _seed_of(self, seat: Role) -> int:
        return seat_seed(self._seed, seat)

    def _refused(self, seat: Role, error: RefusedError) -> None:
        """Deal with a system's command that the rules have refused."""
        raise error

    def _observe(self, emitted: Emitted) -> None:
        """Take in an event, before any system is told of it."""

    async def _play(self, seat: Role, command: Command) -> None:
        """Carry out a command, and wait for the systems to deal with it."""
        if not self._entered:
            raise RuntimeError("use the bench with `async with`")
        if seat != CLOCK:
            self._outputs = 0
        self._publish(self._logged.step(seat, command))
        await self._settle()

    async def _announce(self, emitted: Emitted) -> None:
        """Add an event that no command has caused, and wait for the systems to deal with it."""
        self._logged.add(emitted)
        self._publish([emitted])
        await self._settle()

    async def _pass_time(self, until: Callable[[], float]) -> None:
        while self.outcome is None and await self._advance(end := until()):
            pass
        if self.outcome is None:
            self.engine.now = max(self.now, end)

    async def _advance(self, until: float = math.inf) -> bool:
        """Do the next thing that is due by `until`. Returns False if there is none."""
        alarms = ((seat, each.wake_at) for seat, each in reversed(self._programs.items()))
        at, sleeper = self.engine.next_due(alarms)
        if at > until or at == math.inf:
            return False
        if at > self.now:
            self.engine.now, self._outputs = at, 0
        await (self._announce(self.engine.emit(Woken(sleeper))) if sleeper else self._play(CLOCK, Tick()))
        return True

    def _publish(self, logged: list[Emitted]) -> None:
        for seq, emitted in enumerate(logged, len(self.log) - len(logged) + 1):
            self._observe(emitted)
            if kept := type(emitted.event) not in (Woken, Noted):
                self.events.append(emitted.event)
            for seat, event in emitted.shown.items():
                if kept:
                    self.told[seat].append(event)
                if program := self._programs.get(seat):
                    program.tell(seq, self.now, event)

    async def _settle(self) -> None:
        """Wait until every system is idle. As on the platform, an earlier seat's commands come first."""
        loop, programs, awaited = asyncio.get_running_loop(), self._programs.values(), None
        async with asyncio.timeout(None) as timeout:
            while program := next((each for each in programs if each.busy), None):
                if program.outputs:
                    self._take(program, program.outputs.popleft())
                    continue
                if awaited != (awaited := (program, program.told)):
                    timeout.reschedule(loop.time() + self._timeout)
                program.arrived.clear()
                await program.arrived.wait()
        self._raise_failure()

    def _take(self, program: _Program, output: Output | None) -> None:
        self._outputs += 1
        if self._outputs > MAX_OUTPUTS:
            raise TimeoutError(f"the systems acted {MAX_OUTPUTS:,} times while the clock stood still")
        if isinstance(output, Done):
            program.ready, program.wake_at = output.seq, output.wake_at
        elif isinstance(output, Act):
            program.episode.acknowledged = output.n
            try:
                command = self.engine.read(program.seat, bytes(output.command).decode())
                if isinstance(command, Note):
                    self.notes.append(command)
                if self.outcome is None:
                    self._publish(self._logged.step(program.seat, command, output.cause))
            except RefusedError as error:
                self._refused(program.seat, error)
        elif output and program.episode.outcome:
            self._stop(program.episode.outcome, output.error, program.seat)

    def _stop(self, outcome: Outcome, detail: str = "", seat: Role | None = None) -> None:
        if self.outcome is None:
            self._logged.add(ended := self.engine.end(outcome, detail, seat))
            self._publish([ended])

    async def _close(self) -> None:
        self._stop("cancelled")
        for program in self._programs.values():
            await program.running

    def _raise_failure(self) -> None:
        for program in self._programs.values():
            error, program.episode.error = program.episode.error, None
            if error:
                raise error


class Bench(BaseBench):
    """One episode of any installed task, with no platform and on a simulated clock.

    `systems` fills seats, each with a system's class or with the name of one of the task's baselines or
    players. `await Bench(...).run()` lets them play to the end. To hold the other seats yourself, use the
    bench with `async with`, and call `view`, `send` and `wait`.

    `config` is the task's config or a dict of its fields, and `seconds` is the time limit. No rate limits
    apply. Each call returns once every system is idle. It raises a system's exception, or `TimeoutError` if a
    system takes more than `timeout` real seconds over an event.
    """

    def __init__(
        self,
        task: str,
        systems: Mapping[Role, type[System] | str] | None = None,
        config: Config = None,
        *,
        seed: int = 0,
        seconds: float = Limits().seconds,
        timeout: float = 30,
    ) -> None:
        classes = {seat: system_class(task, system) for seat, system in (systems or {}).items()}
        super().__init__(task, classes, config, seed, seconds, timeout)
        self.steps = self._logged.steps
        """The commands and ticks that the rules took, each with its time and seat."""
        self.refusals: list[tuple[Role, RefusedError]] = []
        """The systems' commands that the rules refused. As on the platform, the episode goes on."""

    def view(self, seat: Role) -> Struct | None:
        """Return what a seat would be shown if it joined now."""
        return self.engine.view(self._known(seat))

    async def send(self, seat: Role, command: Command) -> None:
        """Act in a seat that no system holds. Raises `RefusedError` if the seat may not do that now."""
        if seat in self._systems:
            raise UserError(f"{self._systems[seat].__name__} holds the seat {seat}")
        await self._play(seat, self.engine.read(self._known(seat), _encode(command).decode()))
        await self.wait(0)

    async def wait(self, seconds: float) -> None:
        """Let time pass. The rules get their ticks, and the systems wake from their sleeps."""
        until = self.now + seconds
        await self._pass_time(lambda: until)

    async def run(self) -> Self:
        """Let time pass until the episode ends. This needs no `async with`."""
        if not self._entered:
            async with self:
                return await self.run()
        while self.outcome is None and await self._advance():
            pass
        return self

    def _known(self, seat: Role) -> Role:
        if seat not in self.told:
            raise UserError(f"the task {self._task} has no seat {seat!r}. It has: {', '.join(self.told)}")
        return seat

    def _refused(self, seat: Role, error: RefusedError) -> None:
        self.refusals.append((seat, error))


class SystemBench(BaseBench, Generic[S]):
    """The base of a task's own bench, for one system in the seat `system`. It has no time limit."""

    def __init__(self, system: type[S], config: Struct, seed: int, timeout: float) -> None:
        super().__init__(getattr(system, "task", ""), {"system": system}, config, seed, math.inf, timeout)
        self._system = system

    @property
    def system(self) -> S:
        """The instance that serves this episode."""
        instance = self._programs["system"].episode.instance
        assert isinstance(instance, self._system)
        return instance

    def _seed_of(self, seat: Role) -> int:
        return self._seed


def system_class(task: str, system: type[System] | str) -> type[System]:
    """Return the class itself, or that of the task's baseline or player with this name."""
    found: object = system
    if isinstance(system, str):
        named = {**task_spec(task).players, **task_spec(task).baselines}
        if system not in named:
            raise UserError(f"the task {task} has no system {system!r}. It has: {', '.join(named) or 'none'}")
        found = resolve_name(named[system])
    if not (isinstance(found, type) and issubclass(found, System)):
        raise UserError(f"{system!r} is not a class that derives from a task's system class")
    return found
