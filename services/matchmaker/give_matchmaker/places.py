"""Assignments in the database, and their status: active, then completed or dropped."""

import time
from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import Row, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_matchmaker.allocation import Allocation, Ledger
from give_matchmaker.catalogue import Catalogue, Procedure
from give_schemas.design import SYSTEMS, Order
from give_schemas.study import Exit, Mode, StudyFile
from give_store.database import Database
from give_store.episodes import episodes_of
from give_store.tables import assignments, episodes, participations
from give_studies.factors import levels_at
from give_studies.progress import count_items, count_places

CUT_SHORT = ("abandoned", "partner_left")
"""After such an episode a participant's place does not count as completed, whoever was at fault."""


async def read_ledger(connection: AsyncConnection, study: str, mode: Mode, *, items: bool = False) -> Ledger:
    ledger = Ledger(await count_places(connection, study, mode))
    ours = {"study": study, "mode": mode}
    ledger.block = await connection.scalar(select(func.max(assignments.c.block)).filter_by(**ours)) or 0
    used = select(assignments.c.condition, func.count()).filter_by(block=ledger.block, **ours)
    ledger.in_block.update(dict((await connection.execute(used.group_by("condition"))).all()))
    by = (assignments.c.condition, assignments.c.systems, assignments.c.orders)
    kept = (
        select(*by, func.count().label("people")).filter_by(**ours).where(assignments.c.status != "dropped")
    )
    for row in await connection.execute(kept.group_by(*by)):
        ledger.orders.add(row.condition, _order(row), row.people)
    if items:
        ledger.items = await count_items(connection, study, mode)
    return ledger


async def read_allocations(connection: AsyncConnection, people: Sequence[str]) -> dict[str, Allocation]:
    rows = await connection.execute(select(assignments).where(assignments.c.participation.in_(people)))
    return {
        row.participation: Allocation(
            row.number,
            row.block,
            row.condition,
            _names(row.systems),
            row.material,
            _names(row.eligible),
            order=_order(row),
            levels=_levels(row),
        )
        for row in rows
    }


async def levels_of(
    db: Database, procedure: Procedure, participation: str, turn: int | None
) -> dict[str, str]:
    """Return a person's levels in one episode, or with no `turn` those that hold throughout.

    Until the person is assigned, there are none.
    """
    file = procedure.study.file
    query = select(assignments).filter_by(participation=participation)
    row = await db.row(query) if file.design.factors else None
    return levels_at(file, _levels(row), _order(row), turn) if row else {}


def _order(row: Row[*tuple[Any, ...]]) -> Order:
    """An assignment of 0.1.0 has only the order of its systems."""
    if row.orders is not None:
        return msgspec.json.decode(row.orders, type=Order)
    return {SYSTEMS: systems} if len(systems := _names(row.systems)) > 1 else {}


def _levels(row: Row[*tuple[Any, ...]]) -> dict[str, str]:
    return msgspec.json.decode(row.factors or "{}", type=dict[str, str])


def _names(text: str) -> tuple[str, ...]:
    return msgspec.json.decode(text, type=tuple[str, ...])


def row_of(allocation: Allocation) -> dict[str, object]:
    return {
        "number": allocation.number,
        "block": allocation.block,
        "condition": allocation.condition,
        "systems": msgspec.json.encode(allocation.systems).decode(),
        "material": allocation.material,
        "eligible": msgspec.json.encode(allocation.eligible).decode(),
        "orders": msgspec.json.encode(allocation.order).decode(),
        "factors": msgspec.json.encode(allocation.levels).decode(),
        "status": "active",
        "created_at": time.time(),
    }


async def finish(connection: AsyncConnection, participation: str, file: StudyFile, exit: Exit) -> None:
    """Settle a participant's place, in the transaction that has just recorded their way out.

    This needs no lock, as it never takes a place: one that may have gone to somebody else stays dropped.
    """
    row = participations.c
    abandoned = (
        select(episodes.c.id)
        .filter_by(purpose="evaluation", outcome="abandoned")
        .where(episodes_of(participation))
        .union_all(select(row.id).where(row.id == participation, row.last_outcome.in_(CUT_SHORT)))
    )
    completed = exit == "completed" and not await connection.scalar(abandoned)
    update = assignments.update().filter_by(participation=participation)
    if file.assignment.quota and file.assignment.quota_counts == "completed":
        update = update.filter_by(status="active")
    await connection.execute(update.values(status="completed" if completed else "dropped"))


_MAYBE_ABSENT = (
    select(participations, episodes.c.outcome, episodes.c.purpose, episodes.c.ended_at)
    .join(assignments, assignments.c.participation == participations.c.id)
    .outerjoin(episodes, episodes.c.id == participations.c.episode)
    .where(assignments.c.status == "active")
    .where(participations.c.episode.is_(None) | episodes.c.outcome.is_not(None))
)


async def drop_absent(db: Database, catalogue: Catalogue) -> None:
    """Mark those whose episode was abandoned, or who have done nothing for too long outside one."""
    now, gone = time.time(), []
    for row in await db.rows(_MAYBE_ABSENT):
        procedure = await catalogue.version(row.study, row.study_version)
        limits = procedure.study.file.limits
        queueing = row.episode is None and procedure.steps[row.step].kind == "episode"
        idle = now - max(row.step_at, row.ended_at or 0) - queueing * limits.waiting_seconds
        outcome = row.outcome if row.purpose == "evaluation" else None  # An abandoned tutorial begins again.
        if outcome == "abandoned" or row.last_outcome in CUT_SHORT or idle > limits.idle_seconds:
            gone.append(row.id)
    if gone:
        update = assignments.update().where(assignments.c.participation.in_(gone[:10_000]))
        async with db.write(lock="admission") as connection:
            await connection.execute(update.filter_by(status="active").values(status="dropped"))
