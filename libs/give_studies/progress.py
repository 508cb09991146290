"""How far a study has got."""

from collections import Counter

from msgspec import Struct
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_schemas.study import Mode, Study
from give_store.database import Database
from give_store.tables import assignments, decisions, item_allocations, kept_outcomes, tombstones
from give_studies.conditions import names


class ConditionProgress(Struct, frozen=True):
    condition: str
    quota: int | None
    active: int
    completed: int
    dropped: int
    erased: int
    """They, or the human giver of their game, were erased. These are not among the `dropped`."""


async def progress(db: Database, study: Study, mode: Mode = "live") -> list[ConditionProgress]:
    """Count the people in this version's conditions, then in those that only other versions had."""
    async with db.read() as connection:
        counts = await count_places(connection, study.file.id, mode)
        erased = await _count_erased(connection, study.file.id, mode)
    quotas = dict.fromkeys(names(study), study.file.assignment.quota if mode == "live" else None)
    earlier = sorted({name for name, _ in counts} - quotas.keys())
    return [
        ConditionProgress(
            condition=name,
            quota=quotas.get(name),
            active=counts[name, "active"],
            completed=counts[name, "completed"],
            dropped=max(0, counts[name, "dropped"] - erased[name]),
            erased=erased[name],
        )
        for name in (*quotas, *earlier)
    ]


async def _count_erased(connection: AsyncConnection, study: str, mode: Mode) -> Counter[str]:
    """Count, by condition, the assignments whose place an erasure gave up."""
    people = select(tombstones.c.participation).union_all(select(kept_outcomes.c.person))
    query = select(assignments.c.condition).filter_by(study=study, mode=mode, status="dropped")
    return Counter(await connection.scalars(query.where(assignments.c.participation.in_(people))))


async def count_places(connection: AsyncConnection, study: str, mode: Mode) -> Counter[tuple[str, str]]:
    """Assignments by condition and status."""
    by = (assignments.c.condition, assignments.c.status)
    query = select(*by, func.count()).filter_by(study=study, mode=mode).group_by(*by)
    return Counter({(name, status): count for name, status, count in await connection.execute(query)})


async def count_items(connection: AsyncConnection, study: str, mode: Mode) -> Counter[tuple[str, bool]]:
    """Count the items given out, by fingerprint and by whether the rating is in.

    A rater whom the analysis leaves out does not count, so that their items are given out again.
    """
    by = (item_allocations.c.fingerprint, item_allocations.c.rated)
    left_out = select(decisions.c.participation).where(decisions.c.decision != "approved")
    query = (
        select(*by, func.count())
        .filter_by(study=study, mode=mode)
        .where(item_allocations.c.flagged.is_not(True))
        .where(item_allocations.c.participation.not_in(left_out.filter_by(study=study)))
        .group_by(*by)
    )
    return Counter({(item, rated): count for item, rated, count in await connection.execute(query)})
