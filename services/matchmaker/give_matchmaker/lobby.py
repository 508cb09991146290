"""Where people wait for partners. The lobby is in the database, so people at different replicas meet."""

import time
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_matchmaker.applicants import Applicant
from give_store.database import Database
from give_store.tables import participations

PRESENT_SECONDS = 3.0
"""Somebody whose page has not asked for this long is nobody's partner. A waiting page keeps asking."""
RENEW_SECONDS = 1.0
MAX_LOBBY = 1_000


async def meet(connection: AsyncConnection, here: Sequence[Applicant]) -> list[Applicant]:
    """Mark one queue's applicants as present, and list everybody in its lobby, the longest wait first.

    Call this under the admission lock. The rows stay locked, so that nobody leaves while being seated.
    """
    (procedure, mode, step), row, now = here[0].queue, participations.c, time.time()
    local = {applicant.participation: applicant for applicant in here}
    stale = row.lobby_at.is_(None) | (row.lobby_at < now - RENEW_SECONDS)
    await connection.execute(participations.update().where(row.id.in_(local), stale).values(lobby_at=now))
    query = (
        select(row.id, row.step_at)
        .filter_by(study=procedure.study.file.id, study_version=procedure.version, mode=mode)
        .filter_by(step=step, episode=None, exit=None)
        .where(row.lobby_at > now - PRESENT_SECONDS)
    )
    rows = await connection.execute(query.order_by(row.step_at, row.id).limit(MAX_LOBBY).with_for_update())
    return [local.get(id) or Applicant(id, procedure, step, since, {}, mode) for id, since in rows]


async def leave(db: Database, participation: str) -> None:
    """Take somebody whose page has closed out of the lobby at once."""
    async with db.write() as connection:
        await connection.execute(participations.update().filter_by(id=participation).values(lobby_at=None))
