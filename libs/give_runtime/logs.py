"""Logs: one JSON object a line, on standard error."""

import asyncio
import logging
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import structlog

from give_core.terminal import inert
from give_schemas.errors import UserError

log: structlog.stdlib.BoundLogger = structlog.get_logger()

QUIET = ("aio_pika", "aiormq")
"""These log a traceback for every attempt to reconnect. `tolerating` says the same in a line."""


def configure(*, level: str = "info", readable: bool = False) -> None:
    """`readable` is for commands that a person watches. GIVE_LOG_LEVEL overrides `level`."""
    name = (os.environ.get("GIVE_LOG_LEVEL") or level).upper()
    if (number := logging.getLevelNamesMapping().get(name)) is None:
        raise UserError(f"GIVE_LOG_LEVEL is {name.lower()!r}: use debug, info, warning or error.")
    shared: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="%H:%M:%S" if readable else "iso", utc=not readable),
        structlog.processors.format_exc_info,
    ]
    renderer = (
        structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback)
        if readable
        else structlog.processors.JSONRenderer()
    )

    def render(logger: object, method: str, entry: structlog.typing.EventDict) -> str:
        """Further lines are indented, so that none can pass for an entry."""
        return inert(str(renderer(logger, method, entry))).replace("\n", "\n  ")

    structlog.configure(
        processors=[*shared, render],
        wrapper_class=structlog.make_filtering_bound_logger(number),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processor=render, foreign_pre_chain=shared))
    logging.basicConfig(handlers=[handler], level=max(number, logging.WARNING), force=True)
    for library in QUIET:
        logging.getLogger(library).setLevel(logging.CRITICAL)


_warned: dict[str, float] = {}


def warn_rarely(event: str, **details: object) -> None:
    """Log a warning, unless it was logged just now. An outage would repeat it many times a second."""
    if time.monotonic() >= _warned.get(event, 0):
        _warned[event] = time.monotonic() + 10
        log.warning(event, **details)


@contextmanager
def heeding_cancellation() -> Iterator[None]:
    """A client library may lose a cancellation, or turn it into an error. A loop would then never stop."""
    task = asyncio.current_task()
    assert task
    cancellations = task.cancelling()
    yield
    if task.cancelling() > cancellations:
        raise asyncio.CancelledError


@contextmanager
def tolerating(activity: str) -> Iterator[None]:
    """Log a failure and go on. Only for work that is tried again."""
    with heeding_cancellation():
        try:
            yield
        except Exception as error:
            warn_rarely(f"could not {activity}", error=describe(error))


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {getattr(error, 'orig', error)}".splitlines()[0].rstrip(": ")[:300]
