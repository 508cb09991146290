"""The table that leads from arrivals to counted games."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from sqlalchemy import exists, func, select

from give_analysis.questions import steps_of
from give_runtime.db.database import Database
from give_runtime.db.tables import episodes, participations
from give_schemas.study import Study

REASONS = {
    "at_introduction": "Got no further than the introduction",
    "unsuitable_device": "Unsuitable device",
    "at_before": "Got no further than the first questions",
    "at_tutorial": "Got no further than the tutorial",
    "left": "Left, or did not pass the tutorial",
    "at_episode": "Got no further than the waiting room",
    "waited_too_long": "Waited too long",
    "running": "Still running or being stored",
    "platform_failed": "Platform failed",
    "won": "Won",
    "completed": "Completed",
    "lost": "Lost",
    "cancelled": "Quit",
    "abandoned": "Abandoned",
    "timed_out": "Timed out",
    "system_failed": "System failed",
}
"""Words for every reason and outcome, in the order in which a participant could meet them."""


@dataclass(frozen=True)
class Arm:
    """What became of those assigned to one condition: `assigned` = `left_out` + `counted`."""

    left_out: dict[str, int]
    outcomes: dict[str, int]
    """Of the counted games."""
    answered: int
    """Counted games with answers to a questionnaire after them."""

    @property
    def counted(self) -> int:
        return sum(self.outcomes.values())

    @property
    def assigned(self) -> int:
        return self.counted + sum(self.left_out.values())


@dataclass(frozen=True)
class Flow:
    arms: dict[str, Arm]
    """By the condition's label."""
    arrivals: int | None = None
    """None for a run, to which nobody arrives."""
    unassigned: dict[str, int] = field(default_factory=dict)
    """Why arrivals were given no system."""


def tally(reasons: Iterable[str]) -> dict[str, int]:
    counts = Counter(reasons)
    return {reason: counts[reason] for reason in (*REASONS, *sorted(counts)) if reason in counts}


async def arrivals(db: Database, study: str, versions: Mapping[int, Study]) -> tuple[int, dict[str, int]]:
    """How many came to a study, and why some were never assigned."""
    person = participations.c
    assigned = exists().where(episodes.c.participation == person.id, episodes.c.purpose == "evaluation")
    people = select(person.study_version, person.step, person.exit, assigned.label("assigned"))
    each = people.where(person.study == study).subquery()
    total, reasons = 0, []
    for version, step, exit, was_assigned, count in await db.rows(
        select(each, func.count()).group_by(*each.c)
    ):
        total += count
        if not was_assigned:
            reasons += [exit or f"at_{steps_of(versions[version])[step][0]}"] * count
    return total, tally(reasons)
