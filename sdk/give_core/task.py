"""What a task is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from give_schemas.base import Command, Event, Role
from give_schemas.questionnaire import Answer

C = TypeVar("C", bound=Struct)
S = TypeVar("S")


class RefusedError(Exception):
    """A command is not allowed now. Nothing has changed."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


class Rate(NamedTuple):
    """How many commands a role may send, on the episode's clock."""

    per_second: float
    burst: int


class Task(ABC, Generic[C, S]):
    """A set of rules over a configuration `C` and an immutable state `S`.

    Every method is pure. The world service adds what all tasks share: connections, time limits, notes,
    quitting, and the events for those.
    """

    config_type: type[C]
    state_type: type[S]
    """Needed by `restore`, unless that is overridden."""
    view_type: ClassVar[Any] = Any
    """What `view` returns. A `SeatSystem` is given its view as this type."""
    commands: ClassVar[Mapping[Role, tuple[type[Command], ...]]]
    """What each role may ask for."""
    events: ClassVar[tuple[type[Event], ...]]
    rates: ClassVar[Mapping[Role, Rate]] = {"participant": Rate(20, 40), "system": Rate(20, 60)}
    """Rate limits: by seat, or for anyone who takes part as a `participant` or as a `system`."""

    def for_participant(self, config: C, answers: Mapping[str, Answer]) -> C:
        """A study's config, made into that of one person's episode. `answers` identify nobody."""
        return config

    @abstractmethod
    def start(self, config: C, seed: int) -> S:
        """The state before anything has happened."""

    @abstractmethod
    def step(self, state: S, seat: Role, command: Command, now: float) -> tuple[S, Sequence[Event]]:
        """Apply a command of `seat`, or a `Tick` of `CLOCK`. Raise `RefusedError` if it is not allowed.

        To end the episode, make `Ended` the last event.
        """

    @abstractmethod
    def fold(self, state: S, event: Event, at: float) -> S:
        """The state after a logged event, without judging it. Other tasks' events change nothing.

        Folding the events of a `step` gives the state that the `step` returned.
        """

    def fold_all(self, state: S, events: Sequence[Event], at: float) -> tuple[S, Sequence[Event]]:
        """Make the result of a `step` from its events."""
        for event in events:
            state = self.fold(state, event, at)
        return state, events

    def save(self, state: S) -> bytes:
        """Encode a state as JSON. This is done after every command, so leave a large config out."""
        return msgspec.json.encode(state)

    def restore(self, config: C, saved: bytes) -> S:
        """Decode what `save` gave."""
        return msgspec.json.decode(saved, type=self.state_type)

    def deadline(self, state: S) -> float | None:
        """Say when the rules next want a `Tick`. Missed ticks collapse into one."""
        return None

    def view(self, state: S, role: Role) -> Struct | None:
        """What a role that joins now is told."""
        return None

    def project(self, event: Event, role: Role) -> Event | None:
        """What a role is told of one of `events`: the event itself, a reduced copy, or nothing."""
        return None
