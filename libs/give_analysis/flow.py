"""The table that leads from arrivals to counted games."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from sys import intern

from sqlalchemy import select

from give_analysis.people import Person
from give_schemas.study import Flag, Mode
from give_store.database import Database
from give_store.tables import tombstones

REASONS = {
    "at_introduction": "Got no further than the introduction",
    "study_full": "Study full",
    "not_eligible": "Took part in an excluded study",
    "unsuitable_device": "Unsuitable device",
    "at_consent": "Got no further than the consent form",
    "no_consent": "Did not consent",
    "at_before": "Got no further than the first questions",
    "screened_out": "Screened out",
    "at_tutorial": "Got no further than the tutorial",
    "left": "Left",
    "at_instructions": "Got no further than the instructions",
    "at_episode": "Got no further than the waiting room",
    "waited_too_long": "Waited too long",
    "running": "Still running or being stored",
    "platform_failed": "Platform failed",
    "provider_failed": "Model's provider failed",
    "excluded": "Excluded",
    "won": "Won",
    "completed": "Completed",
    "lost": "Lost",
    "cancelled": "Quit",
    "abandoned": "Abandoned",
    "timed_out": "Timed out",
    "system_failed": "System failed",
    "failed_checks": "Failed checks",
    "dropped": "Dropped out",
    "active": "Still taking part",
    "withdrawn": "Withdrew",
    "erased": "Erased",
    "giver_erased": "A partner's data were erased",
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
class Group:
    """The participants who were assigned one of a study's conditions, such as a system with a world."""

    assigned: int
    ends: dict[str, int]
    """By exit, or else `dropped`, `active`, `withdrawn` or `erased`. They add up to `assigned`."""
    excluded: int
    """By the plan, or by a researcher's decision."""
    flags: dict[Flag, int]
    giver_erased: int = 0
    """Those who remain, but whose game was erased with its giver or another of its people."""

    @property
    def without_data(self) -> list[str]:
        """The reason for each assigned person who has no episode left."""
        gone = [end for end in ("withdrawn", "erased") for _ in range(self.ends.get(end, 0))]
        return gone + ["giver_erased"] * self.giver_erased


@dataclass(frozen=True)
class Flow:
    arms: dict[str, Arm]
    """By the system's label."""
    arrivals: int | None = None
    """None for a run, to which nobody arrives."""
    unassigned: dict[str, int] = field(default_factory=dict)
    """Why arrivals were given no system."""
    conditions: dict[str, Group] = field(default_factory=dict)


def tally(reasons: Iterable[str]) -> dict[str, int]:
    counts = Counter(reasons)
    return {reason: counts[reason] for reason in (*REASONS, *sorted(counts)) if reason in counts}


def _lost_their_game(person: Person) -> bool:
    """An assignment is stored with its first episode. An active one may be newer than the episodes read."""
    return not person.outcomes and (bool(person.kept) or person.status != "active")


async def arrivals(
    db: Database,
    study: str,
    mode: Mode,
    people: Iterable[Person],
    planned: Sequence[str],
    exclude: Collection[Flag],
) -> tuple[int, dict[str, int], dict[str, Group]]:
    """How many came to a study, why some were never assigned, and what became of the others."""
    erased = await db.rows(select(tombstones).filter_by(study=study, mode=mode))
    gone = {row.participation for row in erased}
    unassigned: list[str] = []
    ends: dict[str, list[str]] = {name: [] for name in planned}
    flags: defaultdict[str, Counter[Flag]] = defaultdict(Counter)
    excluded, lost, present = Counter[str](), Counter[str](), 0
    for row in erased:
        own = ends.setdefault(row.condition, []) if row.condition else unassigned
        own.append("withdrawn" if row.reason == "withdrawn" else "erased")
    for person in (person for person in people if person.id not in gone):
        present += 1
        if person.condition:
            ends.setdefault(person.condition, []).append(intern(person.exit or person.status or "active"))
            flags[person.condition].update(person.flags)
            excluded[person.condition] += person.excluded(exclude)
            lost[person.condition] += _lost_their_game(person)
        elif not person.outcomes:
            unassigned.append(person.exit or f"at_{person.reached}")
    groups = {
        name: Group(len(own), tally(own), excluded[name], dict(flags[name]), lost[name])
        for name, own in ends.items()
    }
    return present + len(erased), tally(unassigned), groups if any(ends.values()) else {}
