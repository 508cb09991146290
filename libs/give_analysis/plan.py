"""What was decided before the results were seen, and the looks that were taken before the end."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from sqlalchemy import select

from give_analysis.flow import Flow
from give_analysis.stored import read_pool
from give_schemas.study import Flag, Study
from give_store.database import Database
from give_store.studies import Entry
from give_store.tables import looks
from give_studies.conditions import planned
from give_studies.design import find_design
from give_studies.primary import primary_choices


@dataclass(frozen=True)
class Plan:
    primary: str = "success"
    frozen: bool = False
    """Whether the primary measure was fixed when the study was launched."""
    participants: int | None = None
    exclude: tuple[Flag, ...] = ()


@dataclass(frozen=True)
class Progress:
    """How far a launched study is from its planned sample."""

    participants: int
    """Those who count towards it, and have finished."""
    complete: bool
    closed: bool


@dataclass(frozen=True)
class Look:
    at: float
    episodes: int
    participants: int
    account: str | None


async def read_plan(
    db: Database, entry: Entry, versions: Mapping[int, Study], usual: str, *, pilot: bool
) -> Plan:
    """Read a study's plan. A pilot, or a study that is not launched yet, follows its latest version.

    `usual` is the primary measure of a study that names none, and whose task is not installed.
    """
    frozen = entry.launched_version is not None and not pilot
    study = versions[entry.launched_version or 0] if frozen else versions[max(versions)]
    analysis = entry.plan if frozen and entry.plan else study.file.analysis
    primary = analysis.primary_measure or (
        primary_choices(study)[0].id if find_design(study.file.task) else usual
    )
    size = analysis.sample_size or planned(study)
    if not size and (pool := await read_pool(db, study)):
        size = max(pool.ratings_per_item, ceil(len(pool.ids) * pool.ratings_per_item / pool.items_each))
    return Plan(primary, frozen, None if pilot else size, analysis.exclude)


def progress_of(entry: Entry, plan: Plan, study: Study, flow: Flow) -> Progress:
    """Measure how far the sample has come.

    With no planned size, the sample is complete only when the study is closed.
    """
    cells = flow.conditions.values()
    active = sum(cell.ends.get("active", 0) for cell in cells)
    design = find_design(study.file.task)
    if study.file.assignment.quota_counts == "completed" or (design and design.has_items):
        finished = sum(cell.ends.get("completed", 0) for cell in cells)
    else:
        finished = sum(cell.assigned for cell in cells) - active
    closed, reached = (
        entry.status == "closed",
        plan.participants is not None and finished >= plan.participants,
    )
    return Progress(finished, reached or (closed and not active), closed)


async def read_looks(db: Database, study: str) -> list[Look]:
    rows = await db.rows(select(looks).filter_by(study=study).order_by("created_at"))
    return [Look(row.created_at, row.episodes, row.participants, row.account) for row in rows]


async def record_look(db: Database, study: str, episodes: int, participants: int, by: str | None) -> None:
    look = {"study": study, "episodes": episodes, "participants": participants, "account": by}
    async with db.write() as connection:
        await connection.execute(
            db.insert(looks).on_conflict_do_nothing(), look | {"created_at": time.time()}
        )
