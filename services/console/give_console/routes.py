"""The base class for the routes that a task adds to the console."""

from collections.abc import Sequence

from litestar.types import ControllerRouterHandler

Handlers = Sequence[ControllerRouterHandler]


class TaskRoutes:
    """Litestar handlers, grouped by who may call them. A `TaskSpec` names a subclass as its `routes`.

    The console puts each group behind its guard. A handler takes the request as a `Call`.
    """

    researcher: Handlers = ()
    """Under `/api`, for any researcher."""
    study: Handlers = ()
    """Under `/api/studies/{study}`, for the study's owner and collaborators."""
    organiser: Handlers = ()
    """Under `/api/challenges/{challenge}`, for the organiser of one of this task's challenges."""
    team: Handlers = ()
    """Under `/api/teams/{team}`, for the members and the organiser of a team in such a challenge."""
