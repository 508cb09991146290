"""A team's routes for its own page and its systems."""

import time

from litestar import delete, get, post
from litestar.params import FromPath, JSONBody
from sqlalchemy import func, select

from give_console import drafts
from give_console.access import Call, missing
from give_console.challenge import views
from give_console.challenge.guards import joined_by, team_of
from give_plugins.registry import task_specs
from give_runtime.http.problems import ProblemError
from give_schemas import challenge as api
from give_schemas.errors import FieldError, UserError
from give_store import challenges as store
from give_store import credentials
from give_store.tables import systems, team_systems

AUTHORITIES = ("team", "organiser", "operator")
"""None of these can undo a revocation by a later one."""


@get("/teams")
async def list_teams(request: Call) -> list[api.TeamRow]:
    found = await store.find_teams(request.db, joined_by(request.account.id))
    return [api.TeamRow(team.id, team.name, team.challenge.row) for team in found]


@get("/")
async def read_team(request: Call) -> api.Team:
    return (await views.teams(request, [team_of(request)]))[0]


async def require_own(request: Call, system: str) -> None:
    if not await request.db.row(select(team_systems).filter_by(system=system, team=team_of(request).id)):
        raise missing("system")


async def _authorities(request: Call, system: str) -> tuple[str, str]:
    """The caller's, and that which is needed to undo the system's revocation."""
    caller = "organiser" if request.account.id == team_of(request).challenge.owner else "team"
    query = select(team_systems, systems.c.revoked_at.label("since")).filter_by(system=system)
    (row,) = await request.db.rows(query.where(systems.c.name == team_systems.c.system))
    if row.since is None:
        return caller, "team"
    return caller, row.revoked_by if row.revoked_at == row.since else "operator"


async def _issue(request: Call, name: str) -> api.SystemAccess:
    settings, task = request.console.context.settings, team_of(request).challenge.task
    new = await credentials.issue(request.db, settings, name, task, replace=True)
    return api.SystemAccess(name, new.token, request.root, new.amqp_url or None, new.commands())


@post("/systems")
async def add_system(request: Call, data: JSONBody[api.NewSystem]) -> api.SystemAccess:
    """A name that a study is waiting for is taken too: its games would go to this team."""
    db, team, name = request.db, team_of(request), data.name
    taken = FieldError(("name",), f"the name {name} is taken")
    if any(name in spec.baselines for spec in task_specs().values()) or await drafts.is_in_a_study(db, name):
        raise taken
    async with store.developing(db, team.challenge) as connection:
        count = await connection.scalar(select(func.count()).where(team_systems.c.team == team.id))
        if (count or 0) >= api.MAX_SYSTEMS:
            raise UserError(f"a team may have {api.MAX_SYSTEMS} systems.")
        row = {"name": name, "task": team.challenge.task, "owner": team.owner, "created_at": time.time()}
        if not await connection.scalar(
            db.insert(systems).on_conflict_do_nothing().returning(systems.c.name), row
        ):
            raise taken
        await connection.execute(team_systems.insert(), {"system": name, "team": team.id})
    return await _issue(request, name)


@post("/systems/{name:str}/credentials")
async def renew_credentials(request: Call, name: FromPath[str]) -> api.SystemAccess:
    """The earlier ones stop working, and their workers are cut off."""
    await require_own(request, name)
    caller, needed = await _authorities(request, name)
    if AUTHORITIES.index(caller) < AUTHORITIES.index(needed):
        raise ProblemError(403, "forbidden", f"The {needed} has revoked {name}, and must admit it again.")
    return await _issue(request, name)


@delete("/systems/{name:str}/credentials")
async def revoke_credentials(request: Call, name: FromPath[str]) -> None:
    await require_own(request, name)
    by = max(await _authorities(request, name), key=AUTHORITIES.index)
    try:
        await credentials.revoke(request.db, request.console.context.settings, name)
    finally:
        at = select(systems.c.revoked_at).filter_by(name=name).scalar_subquery()
        async with request.db.write() as connection:
            await connection.execute(
                team_systems.update().filter_by(system=name).values(revoked_by=by, revoked_at=at)
            )


SYSTEM_ROUTES = [add_system, renew_credentials, revoke_credentials]
"""For the `team_routes` of a kind of challenge in which teams connect live systems."""
