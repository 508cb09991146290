"""Episodes and their logs."""

import time
from collections.abc import Mapping, Sequence

import msgspec
from sqlalchemy import ColumnElement, Executable, func, select, union_all
from sqlalchemy.ext.asyncio import AsyncConnection

from give_runtime.chance import random_bits
from give_schemas.base import Role
from give_schemas.browser import OwnOutcome
from give_schemas.episode import Ended, Record, Started
from give_store.database import Database
from give_store.tables import episode_seats, episodes, events, unfinished


def new_id(prefix: str) -> str:
    """A random id. Its first letter keeps a spreadsheet from taking it for a number."""
    return f"{prefix}{random_bits(64):016x}"


async def record_episodes(connection: AsyncConnection, new: Mapping[str, Started]) -> None:
    """Store new episodes and their seats. Once this is committed they will start, and end, whatever fails."""
    rows = [
        {
            "id": episode,
            "task": started.task,
            "purpose": started.purpose,
            "material": started.material,
            "player": started.player,
            "study": started.study,
            "study_version": started.study_version,
            "run": started.run,
            "participation": started.participation,
            "system": started.system and started.system.name,
            "system_version": started.system and started.system.version,
            "worker": started.system and started.system.worker,
            "position": started.position,
            "factors": msgspec.json.encode(started.factors).decode() if started.factors else None,
            "created_at": time.time(),
            "unsent": msgspec.json.encode(started).decode(),
            "complete": False,
        }
        for episode, started in new.items()
    ]
    seats = [
        {
            "episode": episode,
            "seat": seat,
            "kind": holder.kind,
            "participation": holder.participation,
            "system": holder.system and holder.system.name,
            "version": holder.system and holder.system.version,
            "worker": holder.system and holder.system.worker,
        }
        for episode, started in new.items()
        for seat, holder in started.seats.items()
    ]
    for table, added in ((episodes, rows), (episode_seats, seats)):
        if added:
            await connection.execute(table.insert(), added)


def episodes_of(participation: str | ColumnElement[str] | list[str]) -> ColumnElement[bool]:
    """Make the condition on `episodes` that selects those in which a participation holds any seat."""
    ids = participation if isinstance(participation, list) else [participation]
    first = episodes.alias()
    return episodes.c.id.in_(
        union_all(
            select(first.c.id).where(first.c.participation.in_(ids)).correlate_except(first),
            select(episode_seats.c.episode)
            .where(episode_seats.c.participation.in_(ids))
            .correlate_except(episode_seats),
        )
    )


def own_outcome(ended: Ended, seat: Role | None) -> OwnOutcome:
    """Say how an episode ended for the person in `seat`, who is not to blame if another left."""
    left = ended.outcome in ("abandoned", "cancelled") and ended.seat not in (None, seat)
    return "partner_left" if left else ended.outcome


async def running(connection: AsyncConnection) -> dict[tuple[str | None, str | None], int]:
    """Count the seats that each system's each worker holds now. Tutorials count under `(None, None)`."""
    seat = episode_seats.c
    held = (
        select(
            func.coalesce(seat.system, episodes.c.system).label("system"),
            func.coalesce(seat.worker, episodes.c.worker).label("worker"),
        )
        .outerjoin_from(episodes, episode_seats, (seat.episode == episodes.c.id) & seat.worker.is_not(None))
        .where(unfinished, episodes.c.outcome.is_(None))
        .subquery()
    )
    query = select(held.c.system, held.c.worker, func.count()).group_by(*held.c)
    return {(system, worker): count for system, worker, count in await connection.execute(query)}


async def running_with_people(connection: AsyncConnection) -> int:
    query = select(func.count()).select_from(episodes).where(unfinished).filter_by(outcome=None)
    return await connection.scalar(query.filter_by(player="person")) or 0


async def read_log(db: Database, episode: str, *, after: int = 0, upto: int | None = None) -> list[Record]:
    """The stored events, in order."""
    query = select(events).where(events.c.episode == episode, events.c.seq > after).order_by(events.c.seq)
    if upto is not None:
        query = query.where(events.c.seq <= upto)
    return await _records(db, query)


async def read_logs(db: Database, ids: Sequence[str]) -> dict[str, list[Record]]:
    """The whole logs of a few episodes, in one query."""
    logs: dict[str, list[Record]] = {id: [] for id in ids}
    query = select(events).where(events.c.episode.in_(ids)).order_by(events.c.episode, events.c.seq)
    for record in await _records(db, query):
        logs[record.episode].append(record)
    return logs


async def _records(db: Database, query: Executable) -> list[Record]:
    return [
        Record(id, seq, type, at, wall, msgspec.Raw(data), v, client_at, cause, seat)
        for id, seq, type, at, wall, data, v, client_at, cause, seat in await db.rows(query)
    ]
