"""An engine with a log, for episodes that are played in this process."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct

from give._system import System
from give_core.engine import Emitted, Engine
from give_core.seats import CLOCK
from give_plugins.registry import rules_of
from give_schemas.base import FORMAT_VERSION, Command, Role, tag_of
from give_schemas.episode import Limits, Occupant, Record, Started, SystemRef, Tick
from give_schemas.errors import UserError

Config = Struct | Mapping[str, Any] | None
"""A task's config, or its fields. None stands for the defaults."""

_encode = msgspec.json.Encoder().encode


def as_stored(task: str, config: Config) -> Struct:
    """Return a config as the rules get it from the log, where a default of 30 has become 30.0."""
    kind = rules_of(task).task.config_type
    try:
        whole = config if isinstance(config, Struct) else msgspec.convert(config or {}, kind)
        stored: Struct = msgspec.json.decode(_encode(whole), type=kind)
    except msgspec.ValidationError as error:
        raise UserError(f"the task {task} needs another config: {error}") from None
    return stored


class Step(NamedTuple):
    """A command that the rules took, or a `Tick` of `CLOCK`."""

    at: float
    seat: Role
    command: Command


class LoggedEpisode:
    """Keeps the records that the platform would store. A seat that is not in `systems` is a person's."""

    def __init__(
        self, task: str, config: Config, seed: int, seconds: float, systems: Mapping[Role, type[System]]
    ) -> None:
        rules = rules_of(task)
        if unknown := systems.keys() - rules.seats.keys():
            raise UserError(f"the task {task} has no seat {min(unknown)!r}. It has: {', '.join(rules.seats)}")
        if not isinstance(config, Struct):
            config = as_stored(task, config)
        refs = {seat: SystemRef(kind.__name__, kind.version, "test") for seat, kind in systems.items()}
        occupants = {
            seat: Occupant("system", system=refs[seat]) if seat in refs else Occupant("person", seat)
            for seat in rules.seats
        }
        self.engine = Engine(rules, rules.task.start(config, seed), occupants, seconds=seconds)
        self.engine.names_seats = any(
            seat != ("system" if seat in refs else "participant") for seat in rules.seats
        )
        started = Started(
            task=task,
            config=Raw(_encode(config)),
            seed=seed,
            platform_version="",
            limits=Limits(min(seconds, 1e9)),
            clock="simulated",
            system=next(iter(refs.values()), None),
            participation=next((seat for seat in rules.seats if seat not in refs), None),
            seats=occupants if self.engine.names_seats else {},
        )
        self.log = [Record("test", 1, "started", 0, 0, Raw(_encode(started)), FORMAT_VERSION)]
        self.steps: list[Step] = []

    def step(self, seat: Role, command: Command, cause: int | None = None) -> list[Emitted]:
        """Carry out a command, or a `Tick` of `CLOCK`, and log its events. Raises `RefusedError`."""
        emitted = self.engine.tick() if isinstance(command, Tick) else self.engine.apply(seat, command)
        self.steps.append(Step(self.engine.now, seat, command))
        for each in emitted:
            self.add(each, seat, cause)
        return emitted

    def add(self, emitted: Emitted, seat: Role = CLOCK, cause: int | None = None) -> None:
        """Log an event of the engine's."""
        event, engine = emitted.event, self.engine
        by = seat if seat != CLOCK and engine.names_seats else None
        head = "test", len(self.log) + 1, tag_of(event), engine.now, 0
        self.log.append(Record(*head, Raw(_encode(event)), FORMAT_VERSION, None, cause, by))
