"""The people who give instructions in a study. The waiting room is here, so any matchmaker can pair them."""

import time
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from msgspec.structs import replace
from sqlalchemy import Row, Select, bindparam, case, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_schemas.bus import Presence
from give_schemas.episode import SystemRef
from give_schemas.giver import SYSTEM, VERSION
from give_schemas.study import Mode, StudyFile
from give_store import studies, tables
from give_store.database import Database
from give_store.episodes import new_id
from give_store.tables import accounts, collaborators, episode_seats, erased_episodes, givers, tombstones
from give_studies import recruitment

TOKEN_SECRET = "giver tokens"
PRESENT_SECONDS = 3.0
"""A waiting giver whose matchmaker has not vouched for them for this long is given no player."""

Giver = Row[*tuple[Any, ...]]


def terms(file: StudyFile) -> StudyFile | None:
    """The study as its recruited givers meet it, with a link and codes that are not the players'."""
    if file.givers is None or file.givers.recruitment is None:
        return None
    return replace(file, id=f"{file.id}:givers", recruitment=file.givers.recruitment)


async def link(db: Database, file: StudyFile, mode: Mode) -> str | None:
    """For recruits, relative to the platform's root. Its key keeps players from looking at the wiring."""
    if (theirs := terms(file)) is None:
        return None
    query = recruitment.link_query(theirs).replace("?", "&", 1) if mode == "live" else ""
    return f"g/{file.id}?{urlencode({'key': await studies.link_key(db, theirs.id, mode)})}{query}"


def admitted() -> Select[*tuple[Any, ...]]:
    """Recruits, and members for as long as they are members; with `status`, `game_erased` and `seat`."""
    study, account = tables.studies.c, givers.c.account
    invited = select(collaborators).filter_by(study=givers.c.study, account=account).exists()
    enabled = select(accounts).filter_by(id=account, disabled=False).exists()
    member = enabled & (study.owner.is_(None) | (study.owner == account) | invited)
    game_erased = select(erased_episodes).filter_by(episode=givers.c.game).exists().label("game_erased")
    held = select(episode_seats.c.seat).filter_by(episode=givers.c.game, worker=givers.c.id).scalar_subquery()
    seat = func.coalesce(held, SYSTEM).label("seat")
    query = select(givers, study.status, game_erased, seat).join(tables.studies, study.id == givers.c.study)
    return query.where(account.is_(None) | member)


async def find(db: Database, id: str) -> Giver | None:
    return await db.row(admitted().where(givers.c.id == id))


async def erased(db: Database, id: str) -> bool:
    """Whether this giver has withdrawn, or been erased by a researcher."""
    return await db.row(select(tombstones).filter_by(participation=id)) is not None


def seen(now: float) -> dict[str, object]:
    """The values of an update that vouches for a connected giver, and adds up their time in the waiting room.

    A new socket sets `seen_at` alone, so that the time with the page closed is not added.
    """
    giver = givers.c
    since = case((giver.ready_at > giver.seen_at, giver.ready_at), else_=giver.seen_at)
    added = case((giver.ready_at.is_not(None) & (since < now), now - since), else_=0.0)
    return {"seen_at": now, "waited": giver.waited + added}


async def enrol(db: Database, study: str, version: int, mode: Mode, **who: object) -> str:
    """A new giver's id, or the one that this `account` or `recruit_id` has already."""
    row = {"id": new_id("g"), "study": study, "study_version": version, "mode": mode, "games": 0}
    known = {name: who[name] for name in ("account", "recruit_id") if who.get(name)} or {"id": row["id"]}
    async with db.write() as connection:
        new = row | who | {"created_at": time.time(), "seen_at": time.time()}
        await connection.execute(db.insert(givers).on_conflict_do_nothing(), new)
        return str(await connection.scalar(select(givers.c.id).filter_by(study=study, mode=mode, **known)))


async def enrol_member(db: Database, study: str, version: int, account: str) -> str:
    """A member keeps one id in a study, and may begin again after finishing."""
    id = await enrol(db, study, version, "live", account=account)
    await change(db, id, {"exit": None, "study_version": version})
    return id


async def change(db: Database, id: str, values: Mapping[str, object], **provided: object) -> None:
    async with db.write() as connection:
        await connection.execute(givers.update().filter_by(id=id, **provided).values(dict(values)))


async def waiting(connection: AsyncConnection, file: StudyFile, mode: Mode) -> list[Presence]:
    """Those who can be paired now, as workers of capacity one, the longest wait first.

    Members serve every mode. The rows stay locked, so nobody leaves between this and `pair`.
    """
    assert file.givers
    query = (
        admitted()
        .where(givers.c.study == file.id, (givers.c.mode == mode) | givers.c.account.is_not(None))
        .where(givers.c.ready_at.is_not(None), givers.c.socket.is_not(None))
        .where(givers.c.seen_at > time.time() - PRESENT_SECONDS)
    )
    rows = await connection.execute(query.order_by(givers.c.ready_at).with_for_update(of=givers))
    return [Presence(file.givers.system, row.id, file.task, VERSION, 1, "") for row in rows]


async def present(db: Database, file: StudyFile) -> list[Presence]:
    """Those who are waiting or in a game."""
    if file.givers is None:
        return []
    busy = givers.c.ready_at.is_not(None) | (givers.c.game.is_not(None) & givers.c.outcome.is_(None))
    query = admitted().where(givers.c.study == file.id, givers.c.socket.is_not(None), busy)
    rows = await db.rows(query.where(givers.c.seen_at > time.time() - PRESENT_SECONDS))
    return [Presence(file.givers.system, row.id, file.task, VERSION, 1, "") for row in rows]


async def pair(connection: AsyncConnection, games: Sequence[tuple[str, SystemRef]]) -> None:
    """Take givers out of the waiting room, in the transaction that records their games."""
    if games:
        new: dict[str, object] = {
            "game": bindparam("new"),
            "system": bindparam("name"),
            "games": givers.c.games + 1,
        }
        new |= seen(time.time())
        await connection.execute(
            givers.update().filter_by(id=bindparam("who")).values(outcome=None, ready_at=None, **new),
            [{"who": system.giver, "new": game, "name": system.name} for game, system in games],
        )
