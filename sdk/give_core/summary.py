"""The summary of an episode of any task, and what a task provides to make one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from statistics import median
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from msgspec import Raw, Struct

from give_core.measures import Measure
from give_schemas.base import Outcome
from give_schemas.episode import Started

if TYPE_CHECKING:
    from give_core.timeline import Timeline

M = TypeVar("M")

GAVE_UP: frozenset[Outcome] = frozenset({"cancelled", "abandoned", "timed_out"})
"""The outcomes that a participant can reach by doing nothing."""
PATIENCE_SECONDS = 20
"""Whoever stays this long with a system that never says anything has done their part."""


class Confounds(Struct, frozen=True, omit_defaults=True):
    """None stands for what was never reported."""

    fps: float | None = None
    rtt_ms: float | None = None
    input: str | None = None
    """The device that was reported most often."""
    hidden_seconds: float | None = None
    away_seconds: float = 0
    outage_seconds: float = 0


class Conduct(Struct, frozen=True, omit_defaults=True):
    """What an episode shows of its participant's care. Flags are made of it."""

    gold: tuple[int, int] = (0, 0)
    """Items with a known answer: those passed, and those judged."""
    repeats: tuple[int, int] = (0, 0)
    """Items shown again: those answered as before, and those judged."""
    answers: int = 0
    scale: list[list[float]] = []
    """For each Likert question, its answers over distinct items."""
    effort: int = 0
    """How much the participant did, in the summariser's `effort_unit`."""
    idle: bool = False
    """They could have made a real try, and did not."""


class Summary(Struct, frozen=True, omit_defaults=True):
    seed: int
    seconds: float
    """How long the episode lasted, whatever its outcome, without outages."""
    material_hash: str
    values: dict[str, float] = {}
    """By measure, whatever the measure's population. One that did not occur is absent."""
    parts: dict[str, tuple[int, int]] = {}
    """The numerator and the denominator of each proportion."""
    confounds: Confounds = Confounds()
    conduct: Conduct = Conduct()
    options: dict[str, str] = {}
    """The settings that make this episode's condition another one. Defaults are left out."""
    giver: str | None = None
    """The person who gave the instructions, if it was not a program."""
    detail: Raw = Raw(b"null")
    """The task's own, as JSON."""


class Summariser(ABC, Generic[M]):
    """Measures one task, whose episodes are about an `M`. Every method is pure."""

    version: ClassVar[int]
    """Raise it whenever the same log would give another summary. Stored ones are then rebuilt."""
    measures: ClassVar[tuple[Measure, ...]]
    successes: ClassVar[frozenset[Outcome]]
    """The outcomes for which the measure `success` is 1."""
    effort_unit: ClassVar[str] = "action"
    """What `Conduct.effort` counts, in the singular."""

    @abstractmethod
    def material(self, started: Started) -> M:
        """What the episode is about, with nothing of its participant."""

    def options(self, started: Started) -> dict[str, str]:
        """A summary's `options`, for an episode of a study or a simulation that has no summary."""
        return {}

    def bonuses(self, outcomes: Sequence[str | None], *, flagged: bool) -> int:
        """How many times an approved person, whose episodes had these outcomes, has earned the bonus."""
        return int(bool(outcomes) and not flagged)

    @abstractmethod
    def summarise(self, timeline: "Timeline") -> Summary: ...


def waited_for_system(timeline: "Timeline") -> bool:
    """Whether the participant was there long enough to give up on a system that said nothing."""
    return timeline.seconds - timeline.confounds.away_seconds >= PATIENCE_SECONDS


def middle(values: Sequence[float]) -> float | None:
    return round(median(values), 6) if values else None
