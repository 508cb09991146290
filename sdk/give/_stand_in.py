"""Plays a study's episode in this process, with programs in place of its people."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random

import msgspec

from give._bench import BaseBench, _Program, system_class
from give._contract.playing import as_text, random_policy
from give._episode import Output
from give._system import System
from give_core.engine import Emitted, Engine
from give_core.seats import seat_seed
from give_core.task import RefusedError
from give_plugins.registry import rules_of, task_spec
from give_schemas.base import Command, Event, Role
from give_schemas.episode import Record, Started
from give_schemas.worker import Act

THINKING_SECONDS = (2.0, 8.0)
"""The least and the most time that a simulated person takes over one command."""
TRIES = 20
TIMEOUT_SECONDS = 60


class StandIn:
    """Holds a person's seat in a rehearsal. This one sends made-up commands that the rules allow.

    An instance serves one seat of one episode. Derive from it, and override `act`.
    """

    def __init__(self, engine: Engine, seat: Role, seed: int) -> None:
        self.engine, self.seat, self.seed = engine, seat, seed
        self.random = Random(seed)
        self.wake_at: float | None = self.random.uniform(*THINKING_SECONDS)
        """When `act` is called next, on the episode's clock."""

    def observe(self, event: Event) -> None:
        """Take in an event that the seat may see."""

    async def act(self) -> Sequence[Command]:
        """Return the commands to send now, and move `wake_at` on. Those that are refused are dropped."""
        self.wait(self.random.uniform(*THINKING_SECONDS))
        for _ in range(TRIES):
            if command := random_policy(trial := self.engine.copy(), self.seat, self.random):
                with suppress(RefusedError):
                    trial.apply(self.seat, trial.read(self.seat, as_text(command)))
                    return [command]
        return []

    def wait(self, seconds: float) -> None:
        """Have `act` called again after this time."""
        self.wake_at = self.engine.now + seconds


class RehearsedEpisode(BaseBench):
    """The episode that a first event describes. `systems` has a class for each seat that is no person's.

    A person's seat goes to the task's `stand_in`, else to its first simulated player, else to `StandIn`.
    """

    def __init__(self, started: Started, systems: Mapping[Role, type[System]]) -> None:
        spec, rules = task_spec(started.task), rules_of(started.task)
        engine = Engine.start(rules, started)
        self._people = [seat for seat in engine.occupants if seat not in systems]
        player = None if spec.stand_in else next(iter(spec.players), None)
        programs = {seat: system_class(spec.name, player) for seat in self._people if player} | dict(systems)
        config = rules.config(bytes(started.config))
        super().__init__(spec.name, programs, config, started.seed, engine.seconds, TIMEOUT_SECONDS)
        self.engine = self._logged.engine = engine
        self.log[0] = msgspec.structs.replace(self.log[0], data=msgspec.Raw(msgspec.json.encode(started)))
        self._pace = Random(started.seed)
        kind: type[StandIn] = spec.load("stand_in") or StandIn
        self._stand_ins = [
            kind(engine, seat, seat_seed(started.seed, seat)) for seat in self._people if not player
        ]

    async def run(self, leaver: Role | None = None, leaves_at: float = math.inf) -> list[Record]:
        """Play to the end, or until the person in the seat `leaver` abandons the episode. Returns the log."""
        async with self:
            while self.outcome is None:
                first = min(self._stand_ins, key=_wakes_at, default=None)
                until = min(_wakes_at(first) if first else math.inf, leaves_at)
                if await self._advance(until):
                    continue
                self.engine.now = max(self.now, until)
                if not first or until == leaves_at:
                    self._stop("abandoned", seat=leaver)
                    break
                for command in await first.act():
                    with suppress(RefusedError):
                        await self._play(first.seat, self.engine.read(first.seat, as_text(command)))
        return self.log

    def _observe(self, emitted: Emitted) -> None:
        for each in self._stand_ins:
            if event := emitted.shown.get(each.seat):
                each.observe(event)

    def _take(self, program: _Program, output: Output | None) -> None:
        if isinstance(output, Act) and program.seat in self._people and self.outcome is None:
            thought = self.now + self._pace.uniform(*THINKING_SECONDS)
            self.engine.now = max(self.now, min(thought, self.engine.deadline()))
        super()._take(program, output)

    def _refused(self, seat: Role, error: RefusedError) -> None:
        """As on the platform, the episode goes on."""

    def _raise_failure(self) -> None:
        """As on the platform, a program's exception is the episode's outcome."""


def _wakes_at(stand_in: StandIn) -> float:
    return math.inf if stand_in.wake_at is None else stand_in.wake_at
