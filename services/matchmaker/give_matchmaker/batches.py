"""Takes back the items that were left unrated, or whose rater is left out, so that others get them."""

from typing import Any

from sqlalchemy import select

from give_analysis.people import read_people
from give_analysis.stored import read_episodes, read_versions
from give_runtime.logs import tolerating
from give_schemas.study import Mode
from give_store import studies
from give_store.database import Database
from give_store.episodes import episodes_of, read_log
from give_store.tables import episodes, item_allocations, participations
from give_studies.design import design_of

_given = item_allocations.c
_DUE = (
    select(
        _given.participation,
        _given.episode,
        _given.study,
        _given.mode,
        participations.c.step,
        episodes.c.task,
    )
    .join(participations, participations.c.id == _given.participation)
    .join(episodes, episodes.c.id == _given.episode)
    .where(episodes.c.complete, _given.judged_step.is_distinct_from(participations.c.step))
    .distinct()
    .limit(200)
)


async def settle_batches(db: Database) -> None:
    """Look at each rater when their episode is over, and again at each later step, which may flag them."""
    for row in await db.rows(_DUE):
        with tolerating(f"take back items of the task {row.task}"):
            await _settle(db, row)


async def _settle(db: Database, row: Any) -> None:
    rated = item_allocations.c.item.in_(design_of(row.task).rated_items(await read_log(db, row.episode)))
    flagged = await _is_flagged(db, row.study, row.mode, row.participation)
    theirs = {"participation": row.participation, "episode": row.episode}
    async with db.write() as connection:
        settled = {"rated": True, "flagged": flagged, "judged_step": row.step}
        await connection.execute(item_allocations.update().filter_by(**theirs).where(rated), settled)
        await connection.execute(item_allocations.delete().filter_by(**theirs).where(~rated))


async def _is_flagged(db: Database, study: str, mode: Mode, rater: str) -> bool:
    """Whether the rater has a flag that the study's analysis plan excludes."""
    entry = await studies.get(db, study)
    if mode != "live" or not (entry and entry.plan and entry.plan.exclude):
        return False
    theirs = await read_episodes(db, episodes_of(rater))
    people = await read_people(db, study, mode, await read_versions(db, study, mode), theirs, only=[rater])
    return any(flag in entry.plan.exclude for person in people.values() for flag in person.flags)
