"""Removes a member, a team or a whole challenge."""

from sqlalchemy import ColumnElement, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_store import challenges as store
from give_store import credentials, studies, tables
from give_store.database import Database


async def dismiss(connection: AsyncConnection, **which: str) -> list[str]:
    """End memberships. A team account goes with its last one, so that invitations cannot pile up accounts."""
    ended = tables.team_members.delete().filter_by(**which).returning(tables.team_members.c.account)
    ids, account = list(await connection.scalars(ended)), tables.accounts.c
    idle = tables.accounts.delete().filter_by(researcher=False)
    idle = idle.where(account.id.in_(ids), account.id.not_in(select(tables.team_members.c.account)))
    gone = list(await connection.scalars(idle.returning(account.id)))
    await connection.execute(tables.credentials.delete().where(tables.credentials.c.account.in_(gone)))
    return ids


async def _revoke_systems(db: Database, settings: Settings, teams: ColumnElement[bool]) -> None:
    owned = tables.team_systems.c
    for row in await db.rows(
        select(owned.system).where(owned.team.in_(select(tables.teams.c.id).where(teams)))
    ):
        await credentials.revoke(db, settings, row.system)


async def _delete_team(connection: AsyncConnection, team: str) -> None:
    await dismiss(connection, team=team)
    await connection.execute(tables.team_runs.update().filter_by(team=team).values(stop=True))
    for table in (tables.team_invitations, tables.team_systems, tables.submissions):
        await connection.execute(table.delete().filter_by(team=team))
    await connection.execute(tables.teams.delete().filter_by(id=team))


async def remove_team(db: Database, settings: Settings, team: store.Team) -> None:
    if team.challenge.study:
        raise store.too_late(team.challenge)
    await _revoke_systems(db, settings, tables.teams.c.id == team.id)
    async with store.developing(db, team.challenge) as connection:
        await _delete_team(connection, team.id)


async def remove_challenge(db: Database, settings: Settings, challenge: store.Challenge) -> None:
    """Delete a challenge with its teams, test set and submissions. Its study and the games' logs stay."""
    if challenge.study and (entry := await studies.get(db, challenge.study)):
        if entry.status not in ("draft", "closed"):
            raise UserError(f"the study {entry.id} is {entry.status}, and needs the challenge. End it first.")
        if await db.row(
            select(tables.episodes.c.id).filter_by(study=entry.id).where(tables.unfinished).limit(1)
        ):
            raise UserError(f"people are still taking part in the study {entry.id}. Wait until they finish.")
    own = tables.teams.c.challenge == challenge.id
    await _revoke_systems(db, settings, own)
    async with db.write(lock=store.LOCK) as connection:
        for team in list(await connection.scalars(select(tables.teams.c.id).where(own))):
            await _delete_team(connection, team)
        for table in (tables.evaluations, tables.test_sets):
            await connection.execute(table.delete().filter_by(challenge=challenge.id))
        await connection.execute(tables.challenges.delete().filter_by(id=challenge.id))
