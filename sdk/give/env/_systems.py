"""Runs an episode and its systems from ordinary, synchronous code."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from typing import Any, NoReturn, TypeVar, cast

import msgspec
from msgspec import Raw, Struct

from give._bench import BaseBench
from give._episode import Episode
from give._system import System
from give_core.engine import Emitted, Engine
from give_core.seats import seat_seed
from give_core.task import RefusedError
from give_plugins.registry import rules_of
from give_schemas.base import Command, Outcome, Role
from give_schemas.episode import Occupant
from give_schemas.errors import UserError

T = TypeVar("T")

TIMEOUT_SECONDS = 120
_WAITS = "with inline=True, a program may not wait, sleep or spawn: leave that option out"


class Runner:
    """Runs coroutines to their end. With `inline` it needs no event loop, but they must never wait."""

    def __init__(self, *, inline: bool) -> None:
        self.inline = inline
        self._loop: asyncio.Runner | None = None
        self._thread: ThreadPoolExecutor | None = None

    def __call__(self, work: Awaitable[T]) -> T:
        coroutine = cast("Coroutine[Any, Any, T]", work)
        if self.inline:
            try:
                coroutine.send(None)
            except StopIteration as finished:
                return cast(T, finished.value)
            raise UserError(_WAITS)
        # In a thread, since the caller may be inside an event loop, as in a notebook.
        if not (self._loop and self._thread):
            self._loop, self._thread = asyncio.Runner(), ThreadPoolExecutor(1)
        return self._thread.submit(self._loop.run, coroutine).result()

    def close(self) -> None:
        if self._loop and self._thread:
            self._thread.submit(self._loop.close).result()
            self._thread.shutdown()
            self._loop = self._thread = None


class Table:
    """One episode, in which the caller holds the seats that have no system. It keeps no log.

    `emitted` gathers the events. A system's refused command is dropped, as on the platform.
    """

    def __init__(
        self, task: str, config: Struct, systems: Mapping[Role, type[System]], seed: int, run: Runner
    ) -> None:
        self.emitted: list[Emitted] = []
        self._run = run
        self._bench: _Bench | None = None
        self._programs: dict[Role, _Inline] = {}
        if not run.inline:
            self._bench = bench = _Bench(task, systems, config, seed, float("inf"), TIMEOUT_SECONDS)
            self.engine, bench.emitted = bench.engine, self.emitted
            run(bench.__aenter__())
            return
        rules = rules_of(task)
        occupants = {seat: Occupant("system" if seat in systems else "person") for seat in rules.seats}
        self.engine = Engine(rules, rules.task.start(config, seed), occupants)
        self._commands: deque[tuple[Role, Command]] = deque()
        for seat, system in systems.items():
            self._programs[seat] = program = _Inline(system, self.engine, seat, seed, self._commands)
            run(program.instance._give_establish())
        self._publish([])
        self.wait(0)

    def apply(self, seat: Role, command: Command) -> None:
        """Carry out a command, and let the systems answer. Raises `RefusedError`."""
        if self._bench:
            self._run(self._bench._play(seat, command))
        else:
            self._publish(self.engine.apply(seat, command))

    def wait(self, seconds: float) -> None:
        """Let the clock run."""
        engine, until = self.engine, self.engine.now + seconds
        if self._bench:
            self._run(self._bench._pass_time(partial(float, until)))
            return
        while engine.outcome is None and (due := engine.deadline()) <= until:
            engine.now = due if due > engine.now else engine.now
            self._publish(engine.tick())
        engine.now = until

    def close(self) -> None:
        if self._bench:
            self._run(self._bench._close())
        for program in self._programs.values():
            program.outcome = self.engine.outcome or "cancelled"
            self._run(program.instance.connection_disconnected())
        self._bench, self._programs = None, {}

    def _publish(self, emitted: list[Emitted]) -> None:
        while True:
            self.emitted += emitted
            for seat, program in self._programs.items():
                program.outcome = self.engine.outcome
                for each in emitted:
                    event = each.shown.get(seat)
                    if type(event) in program.events and (work := program.handle(event)):
                        for _ in work.__await__():
                            raise UserError(_WAITS)
            if not self._commands:
                return
            try:
                emitted = self.engine.apply(*self._commands.popleft())
            except RefusedError:
                emitted = []


class _Bench(BaseBench):
    emitted: list[Emitted]

    def _observe(self, emitted: Emitted) -> None:
        self.emitted.append(emitted)

    def _refused(self, seat: Role, error: RefusedError) -> None:
        """As on the platform, the episode goes on."""


class _Inline:
    """Stands where a system's `Episode` does, for a system that never waits."""

    id, language = "training", "en"

    def __init__(
        self,
        system: type[System],
        engine: Engine,
        seat: Role,
        seed: int,
        commands: deque[tuple[Role, Command]],
    ) -> None:
        self.seat, self._engine, self._commands = seat, engine, commands
        self.random = Random(seat_seed(seed, seat))
        self.outcome: Outcome | None = None
        self.instance = system.__new__(system)
        self.events = frozenset(self.instance._give_events)
        self.handle: Callable[[Any], Awaitable[None] | None] = self.instance._give_handle
        self.instance._give_episode = cast(Episode, self)
        self.instance._give_begin(Raw(msgspec.json.encode(engine.view(seat))))
        system.__init__(self.instance)

    @property
    def now(self) -> float:
        return self._engine.now

    def act(self, command: Command) -> None:
        if not self.outcome:
            self._commands.append((self.seat, command))

    def sleep(self, _: object) -> NoReturn:
        raise UserError(_WAITS)

    spawn = sleep
