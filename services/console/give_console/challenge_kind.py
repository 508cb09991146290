"""What a task provides so that the console can host its challenges."""

import re
from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING, Protocol

from litestar.handlers import HTTPRouteHandler
from msgspec import Struct
from sqlalchemy.ext.asyncio import AsyncConnection

from give_plugins.registry import task_specs
from give_plugins.spec import TaskError
from give_runtime.logs import log
from give_schemas.challenge import NewEvaluation, Rules
from give_store.challenges import Challenge, WorldNames
from give_store.context import Context
from give_store.database import Database

if TYPE_CHECKING:
    from give_console.access import Call

Routes = dict[str, HTTPRouteHandler]
"""Handlers by method and path."""


class BackgroundWork(Protocol):
    async def run(self) -> None:
        """Work until cancelled."""


class ChallengeKind:
    """The parts of a challenge that depend on its task. A `TaskSpec` names a subclass as its `challenge`.

    The console itself keeps the rules, teams, members and invitations. Two kinds may list the same handler,
    but not different handlers for one path.
    """

    organiser_routes: Sequence[HTTPRouteHandler] = ()
    """Under `/api/challenges/{challenge}`, for the organiser."""
    team_routes: Sequence[HTTPRouteHandler] = ()
    """Under `/api/teams/{team}`, for the team's members and the organiser."""

    def background(self, context: Context) -> BackgroundWork | None:
        """Make what runs beside the console. A route finds it with `background_of`."""
        return None

    async def check_rules(self, request: "Call", rules: Rules) -> WorldNames:
        """Raise a `FieldError` if new or changed rules do not suit the task, and name their worlds."""
        return WorldNames()

    async def check_change(self, connection: AsyncConnection, challenge: Challenge, rules: Rules) -> None:
        """Raise a `FieldError` if changed rules contradict what teams have done. Runs under the lock."""

    async def make_study(self, request: "Call", challenge: Challenge, data: NewEvaluation) -> None:
        """Make the draft study that evaluates the teams' entries, through `evaluation.recording`."""
        raise NotImplementedError

    async def compute_results(self, db: Database, challenge: Challenge, by: str) -> Struct:
        """Compute the results for the account named `by`. `evaluation.results` runs this in a process."""
        raise NotImplementedError

    async def final_results(self, request: "Call", challenge: Challenge) -> Struct:
        """Return the results to release, or refuse because it is too early."""
        raise NotImplementedError

    async def check_release(self, connection: AsyncConnection, challenge: Challenge, results: Struct) -> None:
        """Refuse results that went out of date while they were computed. Runs under the lock."""


def installed_kinds() -> dict[str, ChallengeKind]:
    """Load the kind of every task that has one. One that is broken is logged and left out."""
    kinds: dict[str, ChallengeKind] = {}
    taken: Routes = {}
    # The platform's own tasks come first, so that no plug-in can take their routes.
    specs = sorted(task_specs().values(), key=lambda spec: not str(spec.challenge).startswith("give_tasks."))
    for spec in filter(lambda spec: spec.challenge, specs):
        try:
            kind = spec.make("challenge", ChallengeKind)
            routes = _routes(kind)
            if clash := next((key for key in routes if taken.get(key, routes[key]) is not routes[key]), None):
                raise TaskError(f"another task's challenge has the route {clash}")
        except TaskError as error:
            log.error("a task's challenges cannot be hosted", task=spec.name, error=str(error))
        else:
            kinds[spec.name] = kind
            taken |= routes
    return kinds


def _routes(kind: ChallengeKind) -> Routes:
    groups = {"challenges": kind.organiser_routes, "teams": kind.team_routes}
    return {
        f"{method} {group}/{{}}{re.sub(r'{.*?}', '{}', path)}": handler
        for group, handlers in groups.items()
        for handler in handlers
        for method, path in product(handler.http_methods, handler.paths)
    }
