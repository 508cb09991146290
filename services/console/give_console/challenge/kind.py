"""What a task provides so that the console can host its challenges."""

from collections.abc import Sequence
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


class BackgroundWork(Protocol):
    async def run(self) -> None:
        """Work until cancelled."""


class ChallengeKind:
    """The parts of a challenge that depend on its task. A `TaskSpec` names a subclass as its `challenge`.

    The console itself keeps the rules, teams, members, invitations and the embargo.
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
    kinds = {}
    for task, spec in task_specs().items():
        try:
            if spec.challenge:
                kinds[task] = spec.make("challenge", ChallengeKind)
        except TaskError as error:
            log.error("a task's challenges cannot be hosted", task=task, error=str(error))
    return kinds
