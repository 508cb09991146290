"""Whose a challenge or a team is. These guards stand in front of whole routers."""

from collections.abc import Awaitable, Callable
from typing import cast

from sqlalchemy import ColumnElement, select

from give_console.access import Call, Connection, missing
from give_console.challenge import store
from give_store.tables import challenges, team_members, teams


def joined_by(account: str) -> ColumnElement[bool]:
    return teams.c.id.in_(select(team_members.c.team).filter_by(account=account))


async def organiser(connection: Connection, _: object) -> None:
    found = await store.find_challenges(
        connection.app.state.console.context.db,
        challenges.c.id == connection.path_params["challenge"],
        challenges.c.owner == connection.state.account.id,
    )
    if not found:
        raise missing("challenge")
    connection.state.challenge = found[0]


async def teammate(connection: Connection, _: object) -> None:
    """Lets the organiser in too, who then sees what the team sees."""
    account = connection.state.account.id
    hosted = teams.c.challenge.in_(select(challenges.c.id).filter_by(owner=account))
    found = await store.find_teams(
        connection.app.state.console.context.db,
        teams.c.id == connection.path_params["team"],
        joined_by(account) | hosted,
    )
    if not found:
        raise missing("team")
    connection.state.team, connection.state.challenge = found[0], found[0].challenge


def only(task: str) -> Callable[[Connection, object], Awaitable[None]]:
    """For the routes that one task has. It stands behind `organiser` or `teammate`."""

    async def guard(connection: Connection, _: object) -> None:
        if connection.state.challenge.task != task:
            raise missing("route in a challenge of this task")

    return guard


def challenge_of(request: Call) -> store.Challenge:
    return cast(store.Challenge, request.state.challenge)


def team_of(request: Call) -> store.Team:
    return cast(store.Team, request.state.team)
