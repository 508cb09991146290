"""What was decided before the results were seen, and the looks that were taken before the end."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

import msgspec
from sqlalchemy import select

from give_analysis.flow import Flow
from give_schemas.rating import RatingItem
from give_schemas.study import Flag, Study
from give_store.database import Database
from give_store.studies import Entry
from give_store.tables import looks
from give_studies.conditions import planned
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


def plan_of(entry: Entry, versions: Mapping[int, Study], uploads: Mapping[str, str], *, pilot: bool) -> Plan:
    """A pilot, or a study that is not launched yet, follows its latest version, and nothing is frozen."""
    frozen = entry.launched_version is not None and not pilot
    study = versions[entry.launched_version or 0] if frozen else versions[max(versions)]
    analysis = entry.plan if frozen and entry.plan else study.file.analysis
    primary = analysis.primary_measure or primary_choices(study)[0].id
    size = analysis.sample_size or planned(study) or _needed_for_items(study, uploads)
    return Plan(primary, frozen, None if pilot else size, analysis.exclude)


def _needed_for_items(study: Study, uploads: Mapping[str, str]) -> int | None:
    rating = study.file.rating
    if rating is None or (text := uploads.get(rating.items.removeprefix("upload:"))) is None:
        return None
    items = sum(not item.gold for item in msgspec.json.decode(text, type=list[RatingItem]))
    return max(rating.ratings_per_item, ceil(items * rating.ratings_per_item / rating.items_each))


def progress_of(entry: Entry, plan: Plan, study: Study, flow: Flow) -> Progress:
    """With no planned size, the sample is complete only when the study is closed."""
    cells = flow.conditions.values()
    active = sum(cell.ends.get("active", 0) for cell in cells)
    if study.file.assignment.quota_counts == "completed" or study.file.rating:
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
