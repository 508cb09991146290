"""What the services' HTTP APIs share: every error is a `Problem`."""

from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from litestar import Litestar, Request, Response
from litestar.exceptions import HTTPException
from litestar.types import ControllerRouterHandler
from sqlalchemy.exc import SQLAlchemyError

from give_runtime.logs import describe, log, warn_rarely
from give_schemas.browser import Problem
from give_schemas.patterns import in_words

T = TypeVar("T")


class ProblemError(Exception):
    def __init__(self, status: int, code: str, reason: str, item: str | None = None) -> None:
        super().__init__(reason)
        self.status = status
        self.problem = Problem(code, reason, item)


async def read_body(request: Request[Any, Any, Any], kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.body() or b"{}", type=kind)
    except (ValueError, RecursionError) as error:
        raise ProblemError(
            400, "malformed", f"The request could not be read: {in_words(error)}"[:300]
        ) from None


def make_app(handlers: Sequence[ControllerRouterHandler], max_request_bytes: int) -> Litestar:
    return Litestar(
        handlers,
        exception_handlers={Exception: explain},
        request_max_body_size=max_request_bytes,
        logging_config=None,
        openapi_config=None,
    )


def explain(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    if isinstance(error, ProblemError):
        return Response(error.problem, status_code=error.status)
    if isinstance(error, HTTPException):
        code = {404: "not_found", 413: "too_large"}.get(error.status_code, "refused")
        return Response(Problem(code, error.detail), status_code=error.status_code)
    if isinstance(error, OSError | SQLAlchemyError) or type(error).__module__.startswith(
        ("redis", "asyncpg")
    ):
        warn_rarely("a store is not answering", error=describe(error))
        return Response(Problem("unavailable", "The server is busy. Please try again."), status_code=503)
    log.error("a request failed", path=request.url.path, exc_info=error)
    return Response(Problem("failed", "Something went wrong on the server."), status_code=500)
