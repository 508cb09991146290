"""Records how long a participant has waited for an episode, and whether a pause holds them up."""

import time
from dataclasses import replace

from sqlalchemy import Double, bindparam, case

from give_matchmaker.position import Position
from give_store.database import Database
from give_store.tables import participations

MIN_SECONDS = 1.0
"""A shorter wait is the time that any admission takes, and costs no write."""
GAP_SECONDS = 5.0
"""A page that asks again within this time has stayed open."""

_counted, _until = participations.c.waited_until, bindparam("until", type_=Double)
_start = case((_counted > bindparam("stayed_from"), _counted), else_=bindparam("since", type_=Double))
_ADD_WAIT = (
    participations.update()
    .where(participations.c.id == bindparam("who"), _counted < _until)
    .values(waited=participations.c.waited + (_until - _start), waited_until=_until)
)


async def count_wait(db: Database, place: Position, since: float) -> None:
    """Add the time for which a request was held to the participant's `waited`.

    Time with no page open does not count. A pause counts only until the study's limit on idleness, since a
    page may be left open overnight.
    """
    until = time.time()
    if place.paused:
        until = min(until, place.step_at + place.procedure.study.file.limits.idle_seconds)
    if until - since < MIN_SECONDS and since - place.step_at < MIN_SECONDS:
        return
    stayed_from = max(since - GAP_SECONDS, place.step_at)
    await db.change(_ADD_WAIT, who=place.id, stayed_from=stayed_from, since=min(since, until), until=until)


async def mark_pause(db: Database, place: Position, paused: bool) -> Position:
    """Record that a pause has begun or ended for a waiting participant. Its end restarts their time limit."""
    if paused == place.paused:
        return place
    step_at = place.step_at if paused else time.time()
    update = participations.update().filter_by(id=place.id, step=place.step, episode=None)
    async with db.write() as connection:
        await connection.execute(update.values(paused=paused, step_at=step_at))
    return replace(place, paused=paused, step_at=step_at)
