"""Erases a participant from every store, and keeps them erased."""

import hmac
import time
from collections.abc import Sequence
from typing import Any, Literal

from sqlalchemy import Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_runtime.bus.mail import encode
from give_schemas.bus import Cancel, shard_of
from give_store import tables
from give_store.context import Context
from give_store.database import Database
from give_store.people_tables import erased_recruits
from give_store.tables import (
    assignments,
    dead_letters,
    episodes,
    erased_episodes,
    givers,
    kept_outcomes,
    participations,
    recruits,
    tombstones,
)

WITHDRAWAL_SECRET = "withdrawal links"
SETTLING_SECONDS = 60.0
"""For this long after an erasure, what was being written meanwhile is looked for and deleted again."""

Reason = Literal["researcher", "withdrawn"]

_KEPT = (assignments, tombstones, erased_episodes)
"""They hold random ids and a condition, and keep the sequence of assignments and the counts right."""


async def erase(db: Database, participation: str, reason: Reason = "researcher") -> bool:
    """Returns whether there was such a participant. The logger then sees to a running episode."""
    async with db.write(lock="admission") as connection:
        return await erase_in(db, connection, participation, reason)


async def erase_in(db: Database, connection: AsyncConnection, participation: str, reason: Reason) -> bool:
    person = (await connection.execute(select(participations).filter_by(id=participation))).first()
    if person is None:
        return await _erase_giver(db, connection, participation, reason)
    condition = await connection.scalar(
        select(assignments.c.condition).filter_by(participation=participation)
    )
    stone = {"participation": participation, "created_at": time.time()}
    details = {"study": person.study, "mode": person.mode, "condition": condition, "reason": reason}
    await connection.execute(db.insert(tombstones).on_conflict_do_nothing(), stone | details)
    await scrub(db, connection, participation)
    return True


async def _erase_giver(db: Database, connection: AsyncConnection, id: str, reason: Reason) -> bool:
    if (study := await connection.scalar(select(givers.c.study).filter_by(id=id))) is None:
        return False
    # A mode of its own keeps them out of the counts of participants.
    stone = {
        "participation": id,
        "study": study,
        "mode": "giver",
        "reason": reason,
        "created_at": time.time(),
    }
    await connection.execute(db.insert(tombstones).on_conflict_do_nothing(), stone)
    await scrub_giver(db, connection, id)
    return True


async def scrub_giver(db: Database, connection: AsyncConnection, id: str) -> None:
    """Their words are all through their games, so those go whole. The players keep their participations."""
    study = await connection.scalar(select(givers.c.study).filter_by(id=id))
    await _bar_recruit(db, connection, select(givers).filter_by(id=id))
    games = select(episodes.c.id, episodes.c.participation, episodes.c.study, episodes.c.outcome)
    await _keep_outcomes(connection, games.filter_by(study=study, worker=id))
    if theirs := list(await connection.scalars(select(episodes.c.id).filter_by(study=study, worker=id))):
        players = select(episodes.c.participation).where(episodes.c.id.in_(theirs))
        lost = assignments.update().where(assignments.c.participation.in_(players))
        await connection.execute(lost.values(status="dropped"))
        await _erase_events(db, connection, theirs)
        await connection.execute(episodes.delete().where(episodes.c.id.in_(theirs)))
    await connection.execute(givers.delete().filter_by(id=id))
    await _scrub_person(connection, id)


async def scrub(db: Database, connection: AsyncConnection, participation: str) -> None:
    """Delete a participant and their episodes. A human giver keeps the outcome of their game together."""
    await _bar_recruit(db, connection, select(recruits).filter_by(participation=participation))
    games = select(episodes.c.id, givers.c.id, episodes.c.study, episodes.c.outcome)
    games = games.join_from(episodes, givers, givers.c.id == episodes.c.worker)
    await _keep_outcomes(connection, games.where(episodes.c.participation == participation))
    if theirs := list(await connection.scalars(select(episodes.c.id).filter_by(participation=participation))):
        await _erase_events(db, connection, theirs)
    await connection.execute(participations.delete().filter_by(id=participation))
    await connection.execute(
        assignments.update().filter_by(participation=participation).values(status="dropped")
    )
    await _scrub_person(connection, participation)


async def _scrub_person(connection: AsyncConnection, id: str) -> None:
    """Delete from every table with a `participation` column, so that none is forgotten."""
    for table in tables.metadata.tables.values():
        if "participation" in table.c and table not in _KEPT:
            await connection.execute(table.delete().filter_by(participation=id))
    await connection.execute(kept_outcomes.delete().filter_by(person=id))


async def _keep_outcomes(connection: AsyncConnection, games: Select[*tuple[Any, ...]]) -> None:
    await connection.execute(
        kept_outcomes.insert().from_select(["game", "person", "study", "outcome"], games)
    )


async def _bar_recruit(db: Database, connection: AsyncConnection, person: Select[*tuple[Any, ...]]) -> None:
    """Keep a digest of the person's recruitment id, if they have one, for `is_erased_recruit`."""
    if (row := (await connection.execute(person)).first()) and row.recruit_id:
        barred = {
            "digest": await _digest(connection, row.study, row.mode, row.recruit_id),
            "study": row.study,
        }
        await connection.execute(db.insert(erased_recruits).on_conflict_do_nothing(), barred)


async def is_erased_recruit(db: Database, study: str, mode: str, recruit: str) -> bool:
    """Whether somebody with this recruitment id was erased from the study, as a participant or a giver."""
    async with db.read() as connection:
        digest = await _digest(connection, study, mode, recruit)
        return bool(await connection.scalar(select(erased_recruits.c.study).filter_by(digest=digest)))


async def forget_erased_recruits(db: Database) -> None:
    """Delete the digests of closed studies, which nobody can begin again."""
    closed = select(tables.studies.c.id).filter_by(status="closed")
    async with db.write() as connection:
        await connection.execute(erased_recruits.delete().where(erased_recruits.c.study.in_(closed)))


async def _digest(connection: AsyncConnection, study: str, mode: str, recruit: str) -> str:
    """Keyed with the secret of the withdrawal links, which a matchmaker makes before it admits anybody."""
    secret = str(await connection.scalar(select(tables.secrets.c.value).filter_by(name=WITHDRAWAL_SECRET)))
    return hmac.digest(secret.encode(), f"{study}:{mode}:{recruit}".encode(), "sha256").hex()


async def discard(db: Database, ids: Sequence[str]) -> None:
    """Delete episodes that have no participant. One that still runs is ended, and leaves nothing."""
    async with db.write() as connection:
        await _erase_events(db, connection, ids)
        await connection.execute(episodes.delete().where(episodes.c.id.in_(ids)))


async def _erase_events(db: Database, connection: AsyncConnection, ids: Sequence[str]) -> None:
    rows = [{"episode": episode, "settled": False, "created_at": time.time()} for episode in ids]
    await connection.execute(db.insert(erased_episodes).on_conflict_do_nothing(), rows)
    await _scrub_episodes(connection, ids)


async def _scrub_episodes(connection: AsyncConnection, ids: Sequence[str]) -> None:
    for table in tables.metadata.tables.values():
        if "episode" in table.c and table not in (*_KEPT, participations):
            await connection.execute(table.delete().where(table.c.episode.in_(ids)))
    for letter in (await connection.execute(select(dead_letters))).all():
        if any(id.encode() in letter.body for id in ids):
            await connection.execute(dead_letters.delete().filter_by(digest=letter.digest))


async def settle(context: Context) -> None:
    """End erased episodes that are still running, and delete what has been written about them since."""
    db, live = context.db, context.live
    rows = await db.rows(select(erased_episodes).filter_by(settled=False).limit(1_000))
    if not rows:
        return
    ids = [row.episode for row in rows]
    running = set(ids) - set(await live.unknown(ids)) - (await live.markers(ids)).keys()
    owners = await live.owners()
    for episode in running:
        if owner := owners.get(shard_of(episode)):
            await context.bus.send(owner, encode([Cancel(episode)]))
    old = [
        r.episode for r in rows if r.episode not in running and time.time() - r.created_at > SETTLING_SECONDS
    ]
    async with db.write() as connection:
        await _scrub_episodes(connection, ids)
        await connection.execute(
            erased_episodes.update().where(erased_episodes.c.episode.in_(old)).values(settled=True)
        )
