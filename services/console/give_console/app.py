"""Puts the console's routes behind their guards. `give_schemas.console` and `.challenge` describe them."""

from collections.abc import Mapping, Sequence
from typing import Any

from litestar import Litestar, Request, Response, Router, get
from litestar.datastructures import State
from litestar.exceptions import ValidationException
from litestar.handlers import HTTPRouteHandler
from litestar.types import ControllerRouterHandler

from give_console import access, administration, design, monitoring, results, signin, task_runs, tasks
from give_console.access import Call, Console
from give_console.challenge import guards, members, organising, teams
from give_console.challenge_kind import installed_kinds
from give_console.manual_pages import manual
from give_console.openapi import document
from give_runtime.http import pages
from give_runtime.http.problems import ProblemError, explain
from give_schemas.console import MAX_REQUEST_BYTES, Problem
from give_schemas.errors import FieldError, UserError
from give_schemas.patterns import in_words
from give_service.media import media_route
from give_store.challenges import PhaseError, RemovedError
from give_store.studies import StaleError

SMALL_REQUEST_BYTES = 16_384
"""All that is read from somebody who has not signed in."""
MAX_REASON_CHARS = 2_000


@get(["/", "/{rest:path}"])
async def page(request: Call) -> Response[str]:
    if request.scope["path"].startswith("/api/"):
        raise access.missing("route")
    response = pages.page("console", request)
    # Not on the participants' pages: a link in a recruitment site's sandboxed frame could not open them.
    response.set_header("cross-origin-opener-policy", "same-origin")
    return response


@get("/openapi.json")
async def openapi(request: Call) -> dict[str, Any]:
    return document(request.app)


def _of_tasks(routes: Mapping[str, Sequence[HTTPRouteHandler]]) -> list[Router]:
    """Guard each handler so that it answers only in challenges of the tasks that list it."""
    listed: dict[HTTPRouteHandler, set[str]] = {}
    for task, handlers in routes.items():
        for handler in handlers:
            listed.setdefault(handler, set()).add(task)
    return [Router("/", route_handlers=[each], guards=[guards.only(listed[each])]) for each in listed]


def console_app(console: Console | None) -> Litestar:
    """Build the console's application. Without a `console` it answers nothing, but can list its routes."""
    kinds = console.challenge_kinds if console else installed_kinds()
    study = [*design.OF_STUDY, *monitoring.ROUTES, *results.ROUTES]
    team: list[ControllerRouterHandler] = [
        teams.read_team,
        *members.OF_TEAM,
        *_of_tasks({task: kind.team_routes for task, kind in kinds.items()}),
    ]
    challenge: list[ControllerRouterHandler] = [
        *organising.OF_CHALLENGE,
        *_of_tasks({task: kind.organiser_routes for task, kind in kinds.items()}),
    ]
    research: list[ControllerRouterHandler] = [
        *design.GENERAL,
        tasks.list_tasks,
        *tasks.own_routes(),
        *organising.GENERAL,
        Router("/challenges/{challenge:str}", route_handlers=challenge, guards=[guards.organiser]),
        Router(
            "/", route_handlers=[*administration.ROUTES, *task_runs.ROUTES], guards=[access.administrator]
        ),
        Router("/studies/{study:str}", route_handlers=study, guards=[access.member]),
    ]
    private: list[ControllerRouterHandler] = [
        openapi,
        *signin.PERSONAL,
        teams.list_teams,
        Router("/teams/{team:str}", route_handlers=team, guards=[guards.teammate]),
        Router("/", route_handlers=research, guards=[access.researcher]),
    ]
    api = Router(
        "/api",
        route_handlers=[
            Router(
                "/", route_handlers=[*signin.OPEN, *members.OPEN], request_max_body_size=SMALL_REQUEST_BYTES
            ),
            Router("/", route_handlers=private, guards=[access.signed_in]),
        ],
        guards=[access.same_site],
    )
    return Litestar(
        [api, page, manual, pages.assets, media_route(lambda request: request.db)],
        state=State({"console": console}, deep_copy=False),
        request_class=Call,
        exception_handlers={Exception: _explain},
        request_max_body_size=MAX_REQUEST_BYTES,
        logging_config=None,
        openapi_config=None,
    )


def _abridged(reason: str) -> str:
    """It may quote the request. The cause stands before or after that."""
    half = MAX_REASON_CHARS // 2
    return reason if len(reason) <= MAX_REASON_CHARS else f"{reason[: half - 1]}…{reason[-half:]}"


def _explain(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    if isinstance(error, StaleError):
        return Response(Problem("stale", str(error)), status_code=409)
    if isinstance(error, PhaseError):
        return explain(request, ProblemError(409, "wrong_phase", str(error)))
    if isinstance(error, RemovedError):
        return explain(request, ProblemError(404, "not_found", str(error)))
    if isinstance(error, UserError):
        trail = error.trail if isinstance(error, FieldError) else None
        return Response(Problem("invalid", _abridged(str(error)), trail), status_code=422)
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        faults = "; ".join(f"{each.get('key', 'the request')}: {each['message']}" for each in error.extra)
        return Response(Problem("malformed", in_words(faults)[:300]), status_code=400)
    if isinstance(error, RecursionError | UnicodeError):
        return Response(Problem("malformed", "The request could not be read."), status_code=400)
    return explain(request, error)
