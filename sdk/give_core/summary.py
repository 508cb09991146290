"""The summary of an episode of any task, and the class that makes one from a log."""

import hashlib
import inspect
import math
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct

from give_core.measures import DURATION, SUCCESS, Measure
from give_core.timeline import Confounds, Timeline
from give_schemas.base import Outcome, Role
from give_schemas.episode import Started

M = TypeVar("M")
Values = Mapping[str, float | tuple[int, int] | None]
"""By measure: a number, a numerator and a denominator, or None if the episode has no value."""

GAVE_UP: frozenset[Outcome] = frozenset({"cancelled", "abandoned", "timed_out"})
"""The outcomes that a participant can reach by doing nothing."""
PATIENCE_SECONDS = 20
"""Whoever stays this long with a partner who never says anything has done their part."""
_DEFAULTS_VERSION = 1
"""Raise it whenever the default methods of `Summariser` would summarise the same log differently."""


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
    seats: dict[Role, Conduct] = {}
    """Each person's conduct, if the first event has `seats`."""
    ended_by: Role | None = None
    """The seat that quit, stayed away or failed, if the first event has `seats`."""
    cluster: str | None = None
    """Episodes of a run that share this are not independent, as the trials of one scenario are not."""


class Summariser(Generic[M]):
    """Takes a task's measures from an episode's log. Every method is pure.

    Most tasks set `measures` and write `measure`. A task that needs more than values, such as details for its
    own report, overrides `summarise` instead. `M` is what `material` returns.
    """

    measures: tuple[Measure, ...] = ()
    """The first is the default primary measure. The default `summarise` adds `success` and `seconds`."""
    version: int = 0
    """Stored summaries of another version are rebuilt. By default, a checksum of the class's source file."""
    successes: ClassVar[frozenset[Outcome]] = frozenset({"won", "completed"})
    """The outcomes for which the measure `success` is 1."""
    effort_unit: ClassVar[str] = "action"
    """What `Conduct.effort` counts, in the singular."""

    def __init__(self) -> None:
        ids = [measure.id for measure in self.measures]
        if len(set(ids)) < len(ids):
            raise ValueError("each measure needs an id of its own")
        usual = (SUCCESS, DURATION) if type(self).summarise is Summariser.summarise or not ids else ()
        self.measures = (*self.measures, *(measure for measure in usual if measure.id not in ids))
        self.version = self.version or _checksum(type(self))

    def measure(self, timeline: Timeline) -> Values:
        """Compute the values of `measures` for one episode, which may have ended at any point.

        Give a proportion as `(numerator, denominator)`. For any other measure, such a pair is divided.
        """
        return {}

    def conduct(self, timeline: Timeline, seat: Role) -> Conduct:
        """Count what the person in a seat did. They are idle if they gave up without doing anything."""
        actions, alone = timeline.actions, len(timeline.people) == 1
        gave_up = timeline.outcome in GAVE_UP and (alone or timeline.ended.seat == seat)
        # Among several people, somebody who waited may never have had a turn.
        had_a_chance = not waited_for_system(timeline) or (alone and actions.total() > 0)
        return Conduct(effort=actions[seat], idle=not actions[seat] and gave_up and had_a_chance)

    def material(self, started: Started) -> M:
        """Return what the episode is about, with nothing of its participant. By default its config's JSON."""
        config: M = msgspec.json.decode(started.config)
        return config

    def options(self, started: Started) -> dict[str, str]:
        """Return the settings that make an episode's condition another one, without the defaults."""
        return {}

    def bonuses(self, outcomes: Sequence[str | None], *, flagged: bool) -> int:
        """Count how many times an approved person, whose episodes had these outcomes, earned the bonus."""
        return int(bool(outcomes) and not flagged)

    def summarise(self, timeline: Timeline) -> Summary:
        """Make the summary of one episode."""
        started, kinds = timeline.started, {measure.id: measure.kind for measure in self.measures}
        values, parts = {"seconds": timeline.seconds}, {}
        for id, value in self.measure(timeline).items():
            values.pop(id, None)
            if id not in kinds:
                raise ValueError(f"measure() gave a value for {id!r}, which is not among the measures")
            if isinstance(value, tuple) and kinds[id] == "proportion":
                if not 0 <= value[0] <= value[1]:
                    raise ValueError(f"the proportion {id} cannot be {value[0]} of {value[1]}")
                parts[id] = int(value[0]), int(value[1])
            elif isinstance(value, tuple):
                values |= {id: value[0] / value[1]} if value[1] else {}
            elif value is not None and kinds[id] == "proportion":
                raise ValueError(f"the proportion {id} must be given as (numerator, denominator)")
            elif value is not None and math.isfinite(value):
                values[id] = float(value)
        # In a run, the episodes with the same config and seed are one item, on which systems are paired.
        item = hashlib.sha256(b"%d %b" % (started.seed, bytes(started.config))).hexdigest()[:16]
        return Summary(
            seed=started.seed,
            seconds=timeline.seconds,
            material_hash="" if started.participation else item,
            values=values,
            parts=parts,
            confounds=timeline.confounds,
            conduct=self.conduct(timeline, timeline.main_seat),
            options=self.options(started),
        )


def _checksum(kind: type[Summariser[Any]]) -> int:
    try:
        source = "" if kind is Summariser else inspect.getsource(inspect.getmodule(kind) or kind)
    except (OSError, TypeError):
        source = repr(kind.measures)
    return zlib.crc32(f"{_DEFAULTS_VERSION} {kind.__qualname__} {source}".encode()) >> 1


def waited_for_system(timeline: Timeline) -> bool:
    """Whether the participant was there long enough to give up on a system that said nothing."""
    return timeline.seconds - timeline.confounds.away_seconds >= PATIENCE_SECONDS
