"""The organiser's routes: from a new challenge to the release of its results."""

import time

import msgspec
from litestar import delete, get, post, put
from litestar.params import FromPath, FromQuery, JSONBody
from sqlalchemy import select

from give_console.access import Call, missing
from give_console.challenge import members, views
from give_console.challenge.guards import challenge_of, kind_of
from give_schemas import challenge as api
from give_schemas.errors import FieldError, UserError
from give_store import challenge_removal, studies, tables
from give_store import challenges as store
from give_store.episodes import new_id


async def _columns(request: Call, task: str, data: api.Rules) -> dict[str, str]:
    rules = api.Rules(**{name: getattr(data, name) for name in api.Rules.__struct_fields__})
    stored = {"rules": rules, "worlds": await kind_of(request, task).check_rules(request, rules)}
    return {name: msgspec.json.encode(value).decode() for name, value in stored.items()}


@get("/challenges")
async def list_challenges(request: Call) -> list[api.ChallengeRow]:
    found = await store.find_challenges(request.db, tables.challenges.c.owner == request.account.id)
    return [each.row for each in found]


@post("/challenges")
async def create_challenge(request: Call, data: JSONBody[api.NewChallenge]) -> api.Challenge:
    row = {"id": data.id, "task": data.task, "owner": request.account.id, "created_at": time.time()}
    row |= await _columns(request, data.task, data)
    if data.submissions and data.submissions.deadline <= time.time():
        raise FieldError(("submissions", "deadline"), "the deadline has passed already")
    new = request.db.insert(tables.challenges).on_conflict_do_nothing().returning(tables.challenges.c.id)
    async with request.db.write() as connection:
        if not await connection.scalar(new, row):
            raise FieldError(("id",), f"there is a challenge named {data.id} already")
    return await views.challenge(request, data.id)


@get("/")
async def read_challenge(request: Call) -> api.Challenge:
    return await views.challenge(request, challenge_of(request).id)


@put("/")
async def change_rules(request: Call, data: JSONBody[api.Rules], after: FromQuery[str] = "") -> api.Challenge:
    """Systems that have been admitted, and runs that have been accepted, stay so.

    `after` is the `rules_version` that was edited. If the rules have changed since, nothing is saved.
    """
    challenge = challenge_of(request)
    columns = await _columns(request, challenge.task, data)
    async with store.developing(request.db, challenge) as connection:
        if after and after != (await store.current(connection, challenge.id)).rules_version:
            raise studies.StaleError("the rules have changed since you read them")
        await kind_of(request, challenge.task).check_change(connection, challenge, data)
        await connection.execute(tables.challenges.update().filter_by(id=challenge.id).values(columns))
    return await views.challenge(request, challenge.id)


@delete("/")
async def remove_challenge(request: Call) -> None:
    """Deletes a challenge with its teams. Refused while people can take part in its study, which stays."""
    await challenge_removal.remove_challenge(
        request.db, request.console.context.settings, challenge_of(request)
    )


@post("/teams")
async def create_team(request: Call, data: JSONBody[api.NewTeam]) -> api.InvitedTeam:
    team = store.Team(new_id("t"), data.name.strip(), challenge_of(request))
    if not (team.name and team.name.isprintable()):
        raise FieldError(("name",), "a team's name is one line of text")
    async with store.developing(request.db, team.challenge) as connection:
        own = {"challenge": team.challenge.id}
        names = [
            name.casefold() for name in await connection.scalars(select(tables.teams.c.name).filter_by(**own))
        ]
        if team.name.casefold() in names:
            raise FieldError(("name",), f"there is a team named {team.name} already")
        if len(names) >= api.MAX_TEAMS:
            raise UserError(f"a challenge may have {api.MAX_TEAMS} teams.")
        row = {"id": team.id, "name": team.name, "created_at": time.time()}
        await connection.execute(tables.teams.insert(), row | own)
        link = await members.issue_invitation(connection, team.id, request.root)
    return api.InvitedTeam((await views.teams(request, [team]))[0], link)


@delete("/teams/{team:str}")
async def remove_team(request: Call, team: FromPath[str]) -> None:
    """Deletes a team and its submissions. Its systems are revoked, and their names stay taken."""
    own = tables.teams.c.challenge == challenge_of(request).id
    if not (found := await store.find_teams(request.db, own, tables.teams.c.id == team)):
        raise missing("team")
    await challenge_removal.remove_team(request.db, request.console.context.settings, found[0])


@post("/evaluation")
async def begin_evaluation(request: Call, data: JSONBody[api.NewEvaluation]) -> api.Challenge:
    """Makes a draft study of the teams' entries. Deleting it undoes this."""
    challenge = challenge_of(request)
    await kind_of(request, challenge.task).make_study(request, challenge, data)
    return await views.challenge(request, challenge.id)


@post("/release", status_code=200)
async def release(request: Call) -> api.Challenge:
    """Fixes the ranking or leaderboard, and ends the embargo. It is final."""
    challenge = challenge_of(request)
    kind = kind_of(request, challenge.task)
    results = await kind.final_results(request, challenge)
    unreleased = tables.challenges.update().filter_by(id=challenge.id, ranking=None)
    async with request.db.write(lock=store.LOCK) as connection:
        await kind.check_release(connection, challenge, results)
        await connection.execute(unreleased.values(ranking=msgspec.json.encode(results).decode()))
    return await views.challenge(request, challenge.id)


GENERAL = [list_challenges, create_challenge]
OF_CHALLENGE = [
    read_challenge,
    change_rules,
    remove_challenge,
    create_team,
    remove_team,
    begin_evaluation,
    release,
]
