"""Whose a challenge or a team is. These guards stand in front of whole routers."""

from typing import cast

from sqlalchemy import ColumnElement, select

from give_console.access import Call, Connection, missing
from give_console.challenge import store
from give_runtime.db.tables import challenges, team_members, teams


def joined_by(account: str) -> ColumnElement[bool]:
    return teams.c.id.in_(select(team_members.c.team).filter_by(account=account))


async def organiser(connection: Connection, _: object) -> None:
    found = await store.find_challenges(
        connection.app.state.console.context.db,
        challenges.c.id == connection.path_params["challenge"],
        challenges.c.owner == connection.state.account.name,
    )
    if not found:
        raise missing("challenge")
    connection.state.challenge = found[0]


async def teammate(connection: Connection, _: object) -> None:
    """Lets the organiser in too, who then sees what the team sees."""
    account = connection.state.account.name
    hosted = teams.c.challenge.in_(select(challenges.c.id).filter_by(owner=account))
    found = await store.find_teams(
        connection.app.state.console.context.db,
        teams.c.id == connection.path_params["team"],
        joined_by(account) | hosted,
    )
    if not found:
        raise missing("team")
    connection.state.team = found[0]


def challenge_of(request: Call) -> store.Challenge:
    return cast(store.Challenge, request.state.challenge)


def team_of(request: Call) -> store.Team:
    return cast(store.Team, request.state.team)
