"""The routes for joining and leaving a team."""

import secrets
import time

from litestar import Response, delete, post
from litestar.params import FromPath, JSONBody
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_console import signin
from give_console.access import Call, missing
from give_console.challenge.guards import team_of
from give_runtime.http.problems import ProblemError
from give_runtime.tokens import digest
from give_schemas import challenge as api
from give_schemas.console import Account, LinkKey, OneTimeLink
from give_schemas.errors import UserError
from give_store import accounts, challenge_removal, tables
from give_store import challenges as store
from give_store.tables import team_invitations, team_members

INVITATION_SECONDS = 14 * 86_400


def _good(key: str) -> ColumnElement[bool]:
    link = team_invitations.c
    return (link.digest == digest(key)) & (link.expires_at > time.time())


async def issue_invitation(connection: AsyncConnection, team: str, root: str) -> OneTimeLink:
    await connection.execute(team_invitations.delete().where(team_invitations.c.expires_at < time.time()))
    places = 0
    for table in (team_members, team_invitations):
        places += await connection.scalar(select(func.count()).where(table.c.team == team)) or 0
    if places >= api.MAX_MEMBERS:
        raise UserError(f"a team may have {api.MAX_MEMBERS} members, counting its unused invitations.")
    key, expires_at = secrets.token_urlsafe(32), time.time() + INVITATION_SECONDS
    row = {"digest": digest(key), "team": team, "expires_at": expires_at}
    await connection.execute(team_invitations.insert(), row)
    return OneTimeLink(f"{root and root + '/'}console/join#{key}", expires_at)


async def _inviting(request: Call, key: str) -> store.Team:
    invited = select(team_invitations.c.team).where(_good(key))
    if found := await store.find_teams(request.db, tables.teams.c.id.in_(invited)):
        return found[0]
    raise signin.expired()


@post("/invitation", status_code=200)
async def inspect_invitation(request: Call, data: JSONBody[LinkKey]) -> api.Invitation:
    team = await _inviting(request, data.key)
    return api.Invitation(team.challenge.rules.title, team.name)


@post("/join", status_code=200)
async def join_team(request: Call, data: JSONBody[api.Join]) -> Response[Account]:
    """Use an invitation up, and sign in."""
    db, name, password = request.db, data.name.lower(), None
    team = await _inviting(request, data.key)
    if not (known := await accounts.find(db, name)):
        password = await request.console.passwords.hash(data.password)
    elif not await signin.is_right(request, name, data.password):
        raise ProblemError(403, "wrong_password", "This name is taken. If it is yours, give its password.")
    async with db.write(lock=store.LOCK) as connection:
        if not (await connection.execute(team_invitations.delete().where(_good(data.key)))).rowcount:
            raise signin.expired()
        id = known.id if known else await accounts.add_in(db, connection, name, False, password)
        row = {"team": team.id, "account": id}
        await connection.execute(db.insert(team_members).on_conflict_do_nothing(), row)
    return await signin.welcome(request, name)


@post("/invitations")
async def invite_member(request: Call) -> OneTimeLink:
    async with request.db.write(lock=store.LOCK) as connection:
        return await issue_invitation(connection, team_of(request).id, request.root)


@delete("/invitations")
async def withdraw_invitations(request: Call) -> None:
    async with request.db.write() as connection:
        await connection.execute(team_invitations.delete().filter_by(team=team_of(request).id))


@delete("/members/{name:str}")
async def remove_member(request: Call, name: FromPath[str]) -> None:
    account = await accounts.find(request.db, name)
    async with request.db.write(lock=store.LOCK) as connection:
        if not (
            account
            and await challenge_removal.dismiss(connection, team=team_of(request).id, account=account.id)
        ):
            raise missing("member")


OPEN = [inspect_invitation, join_team]
OF_TEAM = [invite_member, withdraw_invitations, remove_member]
