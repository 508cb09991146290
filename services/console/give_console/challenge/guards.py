"""Guards that check who may use a challenge or a team, and accessors for what they found."""

from collections.abc import Awaitable, Callable, Container
from typing import TypeVar, cast

from sqlalchemy import ColumnElement, select

from give_console.access import Call, Connection, missing
from give_console.challenge_kind import ChallengeKind
from give_runtime.http.problems import ProblemError
from give_schemas.errors import FieldError
from give_store import challenges as store
from give_store.tables import challenges, team_members, teams

T = TypeVar("T")


def joined_by(account: str) -> ColumnElement[bool]:
    return teams.c.id.in_(select(team_members.c.team).filter_by(account=account))


async def organiser(connection: Connection, _: object) -> None:
    db, id = connection.app.state.console.context.db, connection.path_params["challenge"]
    if not (found := await store.find_challenge(db, id, connection.state.account.id)):
        raise missing("challenge")
    connection.state.challenge = found


async def teammate(connection: Connection, _: object) -> None:
    """Admit a team's members, and its organiser, who then sees what the team sees."""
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


def only(tasks: Container[str]) -> Callable[[Connection, object], Awaitable[None]]:
    """Make the guard of a route that only some tasks have. It stands behind `organiser` or `teammate`."""

    async def guard(connection: Connection, _: object) -> None:
        if connection.state.challenge.task not in tasks:
            raise missing("route in a challenge of this task")

    return guard


def challenge_of(request: Call) -> store.Challenge:
    return cast(store.Challenge, request.state.challenge)


def team_of(request: Call) -> store.Team:
    return cast(store.Team, request.state.team)


def kind_of(request: Call, task: str) -> ChallengeKind:
    if kind := request.console.challenge_kinds.get(task):
        return kind
    hosted = ", ".join(request.console.challenge_kinds)
    raise FieldError(("task",), f"the task {task} has no challenges here. These tasks have: {hosted}")


def background_of(request: Call, kind: type[T]) -> T:
    """Find the background work of this class, as a `ChallengeKind` made it."""
    return next(each for each in request.console.background if isinstance(each, kind))


def embargoed() -> ProblemError:
    return ProblemError(403, "embargoed", "The organiser has not released the results.")
