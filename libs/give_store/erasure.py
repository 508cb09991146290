"""Erases a participant from every store, and keeps them erased."""

import hmac
import time
from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_runtime.bus.mail import encode
from give_schemas.bus import Cancel, shard_of
from give_schemas.episode import Ended
from give_store import tables
from give_store.context import Context
from give_store.database import Database
from give_store.episodes import episodes_of, own_outcome
from give_store.people_tables import erased_recruits
from give_store.tables import (
    assignments,
    dead_letters,
    episode_seats,
    episodes,
    erased_episodes,
    events,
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
    """Delete a human giver and their episodes."""
    study = await connection.scalar(select(givers.c.study).filter_by(id=id))
    await _bar_recruit(db, connection, select(givers).filter_by(id=id))
    seated = episodes.c.id.in_(select(episode_seats.c.episode).filter_by(kind="person", worker=id))
    await _erase_episodes(db, connection, (episodes.c.study == study) & ((episodes.c.worker == id) | seated))
    await connection.execute(givers.delete().filter_by(id=id))
    await _scrub_person(connection, id)


async def scrub(db: Database, connection: AsyncConnection, participation: str) -> None:
    """Delete a participant and their episodes."""
    await _bar_recruit(db, connection, select(recruits).filter_by(participation=participation))
    await _erase_episodes(db, connection, episodes_of(participation))
    await connection.execute(participations.delete().filter_by(id=participation))
    await _drop_assignments(connection, [participation])
    await _scrub_person(connection, participation)


async def _erase_episodes(db: Database, connection: AsyncConnection, theirs: ColumnElement[bool]) -> None:
    """Delete a person's episodes whole, since their words are all through them.

    Everybody in them keeps the outcome, and so their pay. Their places in the quotas are given out again.
    """
    if not (rows := (await connection.execute(select(episodes).where(theirs))).all()):
        return
    ids = [row.id for row in rows]
    kept = [
        {"game": row.id, "person": person, "study": row.study, "outcome": outcome}
        for row in rows
        if row.study
        for person, outcome in (await _outcomes_by_person(connection, row)).items()
    ]
    if kept:
        await connection.execute(db.insert(kept_outcomes).on_conflict_do_nothing(), kept)
        await _drop_assignments(connection, [each["person"] for each in kept])
    await _erase_events(db, connection, ids)
    await connection.execute(episodes.delete().where(episodes.c.id.in_(ids)))


async def _outcomes_by_person(connection: AsyncConnection, episode: Any) -> dict[str, str | None]:
    """Say how an episode ended for each of its participants and givers. None means that it still runs."""
    if seats := (await connection.execute(select(episode_seats).filter_by(episode=episode.id))).all():
        last = await connection.scalar(select(events.c.data).filter_by(episode=episode.id, type="ended"))
        ended = msgspec.json.decode(last, type=Ended) if last else None
        return {
            row.participation or row.worker: own_outcome(ended, row.seat) if ended else None
            for row in seats
            if row.participation or (row.kind == "person" and row.worker)
        }
    giver = await connection.scalar(select(givers.c.id).filter_by(id=episode.worker))
    return dict.fromkeys(filter(None, (episode.participation, giver)), episode.outcome)


async def _drop_assignments(connection: AsyncConnection, people: Sequence[str]) -> None:
    theirs = assignments.update().where(assignments.c.participation.in_(people))
    await connection.execute(theirs.values(status="dropped"))


async def _scrub_person(connection: AsyncConnection, id: str) -> None:
    """Delete from every table with a `participation` column, so that none is forgotten."""
    for table in tables.metadata.tables.values():
        if "participation" in table.c and table not in _KEPT:
            await connection.execute(table.delete().filter_by(participation=id))
    await connection.execute(kept_outcomes.delete().filter_by(person=id))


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
