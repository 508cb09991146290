"""Takes up a run that was cut short."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import pairwise
from typing import Any
from zlib import crc32

import msgspec
from filelock import FileLock, Timeout
from sqlalchemy import Row, and_, func, or_, select

from give_runtime.settings import Settings
from give_schemas.episode import Ended
from give_schemas.errors import UserError
from give_schemas.worker import STOPPED
from give_store import erasure
from give_store.database import Database
from give_store.tables import episode_seats, episodes, events, runs, unfinished

NO_RESULT = ("platform_failed", "cancelled")
SILENCED = '"detail":"The worker was silent for '
TOGETHER_SECONDS = 5.0
"""Episodes that a silence ended within this time of each other shared one worker."""


async def find_run(db: Database, task: str, digest: str) -> Row[*tuple[Any, ...]] | None:
    """The latest run whose settings hold this digest."""
    query = select(runs).filter_by(task=task).where(runs.c.settings.contains(digest))
    return await db.row(query.order_by(runs.c.created_at.desc()).limit(1))


@asynccontextmanager
async def claim(db: Database, settings: Settings, run: str) -> AsyncIterator[None]:
    """Be the only process that plays the run. A process that is killed loses its claim at once."""
    taken = UserError(f"the run {run} is still going on in another process")
    if db.postgres:
        key = crc32(f"{settings.namespace}:{run}".encode())
        async with db.read() as connection:
            if not await connection.scalar(select(func.pg_try_advisory_lock(1, key >> 1))):
                raise taken
            try:
                yield
            finally:
                await connection.invalidate()  # The lock goes with the connection.
        return
    lock = FileLock(settings.data / "runs" / f"{run}.lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise taken from None
    try:
        yield
    finally:
        lock.release()


async def discard_interrupted(db: Database, run: str) -> None:
    """Delete the episodes that gave no result, so that each item ends up with one for each system.

    A worker is stopped when its run is killed, and that is no failure of its system's. Of the episodes
    that shared a frozen worker, it is not known which one was at fault.
    """
    stopped = msgspec.json.encode(Ended("system_failed", STOPPED)).decode()
    last = and_(events.c.episode == episodes.c.id, events.c.seq == episodes.c.last_seq)
    query = (
        select(episodes.c.id)
        .outerjoin(events, last)
        .where(episodes.c.run == run)
        .where(or_(unfinished, episodes.c.outcome.in_(NO_RESULT), events.c.data == stopped))
    )
    while rows := await db.rows(query.limit(2_000)):
        await erasure.discard(db, [row.id for row in rows])
    # A run stopped before it could sort these out, or one of release 0.1.0, has kept them as failures.
    silenced = select(episodes.c.id, episodes.c.system, episodes.c.ended_at).join(events, last)
    silenced = silenced.where(episodes.c.run == run, events.c.data.contains(SILENCED))
    shared = {
        row.id
        for one, next_one in pairwise(await db.rows(silenced.order_by("system", "ended_at")))
        if one.system == next_one.system and next_one.ended_at - one.ended_at < TOGETHER_SECONDS
        for row in (one, next_one)
    }
    if shared:
        await erasure.discard(db, list(shared))


async def played(db: Database, run: str, system: str) -> AsyncIterator[Sequence[str]]:
    """The materials for which the system has an episode, a page at a time."""
    material = episodes.c.material
    query = select(material).filter_by(run=run, system=system).order_by(material).limit(5_000)
    last = ""
    while page := [row.material for row in await db.rows(query.where(material > last))]:
        yield page
        last = page[-1]


async def version_of(db: Database, run: str, system: str) -> str | None:
    """Return the version with which a system has played in a run, as the one tested or as a partner."""
    tested = select(episodes.c.system_version).filter_by(run=run, system=system)
    partner = select(episode_seats.c.version).filter_by(system=system)
    partner = partner.join(episodes, episodes.c.id == episode_seats.c.episode).where(episodes.c.run == run)
    row = await db.row(tested.limit(1)) or await db.row(partner.limit(1))
    return row[0] if row else None
