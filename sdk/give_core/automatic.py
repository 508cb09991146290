"""Tasks with no participant: a simulated partner, inside the rules, puts questions to the system."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Raw, Struct

from give_core.task import C, Rate, RefusedError, Task
from give_schemas.base import Command, Event, Role
from give_schemas.episode import Ended, Tick

P = TypeVar("P", bound=Struct)
Phase = Literal["new", "open", "over"]


class State(NamedTuple, Generic[C, P]):
    config: C
    progress: P
    phase: Phase


class _Saved(Struct, array_like=True):
    phase: Phase
    progress: Raw


class Automatic(Task[C, State[C, P]]):
    """Rules over a configuration `C`, which holds the gold answers, and the progress `P` of one episode.

    The system sees the `briefing` and what `project` lets through, and nothing else. It must answer within
    the episode's `away_seconds`, which the world service sees to.
    """

    rates = {"system": Rate(2_000, 20_000)}
    progress_type: type[P]

    @abstractmethod
    def begin(self, config: C, seed: int) -> P:
        """The progress before the first question. It is saved after every answer, so keep it small."""

    @abstractmethod
    def open(self, config: C, progress: P) -> Sequence[Event]:
        """The first question."""

    @abstractmethod
    def judge(self, config: C, progress: P, command: Command) -> Sequence[Event]:
        """What follows from an answer: its record, and then the next question or `Ended`.

        A poor answer is marked, not refused, since a refusal leaves the system with nothing to answer.
        """

    @abstractmethod
    def after(self, config: C, progress: P, event: Event) -> P:
        """The progress after one of `events`."""

    def briefing(self, config: C) -> Struct | None:
        """What the system is told before the first question."""
        return None

    def start(self, config: C, seed: int) -> State[C, P]:
        return State(config, self.begin(config, seed), "new")

    def step(
        self, state: State[C, P], seat: Role, command: Command, now: float
    ) -> tuple[State[C, P], Sequence[Event]]:
        config, progress, phase = state
        if isinstance(command, Tick):
            events = self.open(config, progress) if phase == "new" else ()
        elif phase == "open":
            events = self.judge(config, progress, command)
        else:
            raise RefusedError("not_your_turn", "No question is waiting for an answer.")
        return self.fold_all(state, events, now)

    def fold(self, state: State[C, P], event: Event, at: float) -> State[C, P]:
        if isinstance(event, Ended):
            return State(state.config, state.progress, "over")
        if isinstance(event, self.events):
            return State(state.config, self.after(state.config, state.progress, event), "open")
        return state

    def save(self, state: State[C, P]) -> bytes:
        return msgspec.json.encode((state.phase, state.progress))

    def restore(self, config: C, saved: bytes) -> State[C, P]:
        found = msgspec.json.decode(saved, type=_Saved)
        return State(config, msgspec.json.decode(found.progress, type=self.progress_type), found.phase)

    def deadline(self, state: State[C, P]) -> float | None:
        return 0.0 if state.phase == "new" else None

    def view(self, state: State[C, P], role: Role) -> Struct | None:
        return self.briefing(state.config)
