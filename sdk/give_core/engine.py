"""The one driver of a task's rules. The world service and every test bench are built on it."""

import math
from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any, Self

import msgspec

from give_core.rules import Rules
from give_core.seats import CLOCK
from give_core.task import RefusedError
from give_schemas.base import Command, Event, Outcome, Role
from give_schemas.episode import Ended, Note, Noted, Observe, Observed, Occupant, Quit, Started, Tick

MAX_TICKS = 1_000
"""In one second of an episode's clock. Rules that want more are keeping a simulated clock from running."""

_TICK = Tick()


class Emitted(msgspec.Struct, frozen=True, gc=False):
    """An event, and what the seats are told of it."""

    event: Event
    shown: dict[Role, Event]
    """It lacks the seats that are told nothing."""


class Engine:
    """One episode: its state, its time and its outcome. It does no I/O, reads no clock and keeps no log.

    The caller moves `now` forward, calls `tick` when it reaches `deadline()`, and passes on what comes back.
    A call that raises leaves the state and the outcome as they were. Any exception other than `RefusedError`
    is a fault in the rules.

    `occupants` says who holds each seat, by default whom the task expects there. `seconds` is the time limit.
    """

    def __init__(
        self,
        rules: Rules,
        state: Any,
        occupants: Mapping[Role, Occupant] | None = None,
        *,
        seconds: float = math.inf,
    ) -> None:
        self.rules, self.task, self.state = rules, rules.task, state
        self.occupants = rules.seated(rules.usual if occupants is None else occupants)
        self.audience = tuple(self.occupants)
        """The seats that are told of the task's events. A caller that reads the state may omit its own."""
        self.seconds = seconds
        self.now = 0.0
        self.outcome: Outcome | None = None
        self.names_seats = True
        """Whether an ending says whose doing it was. The logs of the built-in tasks' usual seats do not."""
        self._ticks = (0, 0)

    @classmethod
    def start(cls, rules: Rules, first: Started, saved: bytes | None = None) -> Self:
        """Make the episode that a first event describes: at its start, or in a state from `Task.save`."""
        task, config = rules.task, rules.config(bytes(first.config))
        state = task.start(config, first.seed) if saved is None else task.restore(config, saved)
        occupants = first.seats or {seat: who for seat, who in first.occupants.items() if seat in rules.seats}
        engine = cls(rules, state, occupants, seconds=first.limits.seconds)
        engine.names_seats = bool(first.seats)
        return engine

    def copy(self) -> Self:
        """Make an independent episode in the same position. States are immutable, so none is copied."""
        return copy(self)

    def view(self, seat: Role) -> msgspec.Struct | None:
        """Return what a seat that joins now is told."""
        return self.task.view(self.state, seat)

    def read(self, seat: Role, text: str) -> Command:
        """Decode a seat's command from JSON. Raises `RefusedError` if it may not send that."""
        return self.rules.command(seat, text, self.occupants[seat])

    def apply(self, seat: Role, command: Command) -> list[Emitted]:
        """Carry out a command, which must be one that `read` allows. Raises `RefusedError`."""
        if self.outcome or self.now >= self.seconds:
            raise RefusedError("ended", "The episode is over." if self.outcome else "The time is up.")
        kind = type(command)
        if kind not in _SHARED:
            return self._step(seat, command)
        if isinstance(command, Note):
            return [self.emit(Noted(command.text, command.data))]
        if isinstance(command, Observe):
            return [self.emit(Observed(command.conditions))]
        if (occupant := self.occupants[seat]).kind == "person" and occupant.as_system:
            return [self.fail(seat, "The giver left.")]
        return [self.end("cancelled", seat=seat)]

    def deadline(self) -> float:
        """Return the time of the next `tick`: when the rules want one, or else the time limit."""
        due = self.task.deadline(self.state)
        return due if due is not None and due < self.seconds else self.seconds

    def next_due(self, alarms: Iterable[tuple[Role, float | None]]) -> tuple[float, Role | None]:
        """Find what comes next on a simulated clock: its time, and the seat to wake, or None for a tick.

        `alarms` are the times at which seats want to be woken. A tie goes to the tick, then to the first.
        """
        at, sleeper = self.deadline(), None
        for seat, alarm in alarms:
            if alarm is not None and alarm < at:
                at, sleeper = alarm, seat
        return at, sleeper

    def tick(self) -> list[Emitted]:
        """Do what is due at the deadline, which `now` must have reached."""
        if self.now >= self.seconds:
            return [self.end("timed_out")]
        second, count = self._ticks
        self._ticks = (second, count + 1) if int(self.now) == second else (int(self.now), 1)
        if self._ticks[1] > MAX_TICKS:
            raise RuntimeError(f"the rules asked for more than {MAX_TICKS:,} ticks within a second")
        emitted = self._step(CLOCK, _TICK)
        if not emitted and self.deadline() <= self.now:
            raise RuntimeError("a tick led to no event and no later deadline")
        return emitted

    def end(self, outcome: Outcome, detail: str = "", seat: Role | None = None) -> Emitted:
        """End the episode from outside the rules. `seat` is the one that quit, stayed away or failed."""
        return self.emit(Ended(outcome, detail, seat if self.names_seats else None))

    def fail(self, seat: Role, detail: str) -> Emitted:
        """End the episode because a seat's program failed. A simulated player's failure is the platform's."""
        occupant = self.occupants[seat]
        evaluated = occupant.as_system and occupant.kind != "simulated"
        return self.end("system_failed" if evaluated else "platform_failed", detail, seat)

    def emit(self, event: Event) -> Emitted:
        """Add one of the events that all tasks share, such as `Woken`. The task's state does not change."""
        shown = {}
        for seat, occupant in self.occupants.items():
            if (told := self.rules.shown(event, seat, occupant)) is not None:
                shown[seat] = told
        if type(event) is Ended:
            self.outcome = event.outcome
        return Emitted(event, shown)

    def _step(self, seat: Role, command: Command) -> list[Emitted]:
        task, own = self.task, self.rules.own_events
        state, events = task.step(self.state, seat, command, self.now)
        emitted = []
        for event in events:
            if type(event) in own:
                shown = {}
                for other in self.audience:
                    if (told := task.project(event, other)) is not None:
                        shown[other] = told
                emitted.append(Emitted(event, shown))
            elif type(event) is not Ended:
                raise TypeError(f"step returned {event!r:.100}, whose class is not among the task's `events`")
            elif len(emitted) + 1 < len(events):
                raise ValueError("step returned an event after `Ended`")
            else:  # An outcome that the log cannot hold would leave the episode unfinished for ever.
                emitted.append(self.emit(msgspec.json.decode(msgspec.json.encode(event), type=Ended)))
        self.state = state
        return emitted


_SHARED = frozenset((Note, Observe, Quit))
