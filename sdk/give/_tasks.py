"""Looks after the asyncio tasks in which a system's code runs."""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import ContextVar
from typing import Any

_on_exit: ContextVar[Callable[[SystemExit], None]] = ContextVar("give_on_exit")


def catch_exits(fail: Callable[[SystemExit], None]) -> None:
    """Hand to `fail` a `SystemExit` in any task that the current one starts, at any depth.

    asyncio would let it stop the event loop, and with that every episode.
    """
    _on_exit.set(fail)
    loop = asyncio.get_running_loop()
    if not isinstance(factory := loop.get_task_factory(), _TaskFactory):
        loop.set_task_factory(_TaskFactory(factory))


class _TaskFactory:
    def __init__(self, earlier: Callable[..., asyncio.Future[Any]] | None) -> None:
        self._create = earlier or (lambda loop, work, **options: asyncio.Task(work, loop=loop, **options))

    def __call__(self, loop: asyncio.AbstractEventLoop, work: Any, /, **options: Any) -> Any:
        if (fail := _on_exit.get(None)) is None or not isinstance(work, Coroutine):
            return self._create(loop, work, **options)
        task = self._create(loop, _guarded(work, fail), **options)
        # A task that is cancelled before its first step would leave a "never awaited" warning.
        task.add_done_callback(lambda _: work.close())
        return task


async def _guarded(work: Coroutine[Any, Any, Any], fail: Callable[[SystemExit], None]) -> Any:
    try:
        return await work
    except SystemExit as error:
        fail(error)
        raise asyncio.CancelledError from None


def waiting_at(task: asyncio.Task[Any]) -> str | None:
    """Return `file:line: function` for the callback in which a task waits, unless it is one of the SDK's."""
    step: Any = task.get_coro()
    while frame := getattr(step, "cr_frame", None):
        module = frame.f_globals.get("__name__", "")
        if module.startswith(("give._llm", "give._http")):
            return None
        if not module.startswith(("give.", "give_tasks.")):
            return f"{frame.f_code.co_filename}:{frame.f_lineno}: {frame.f_code.co_name}"
        step = step.cr_await
    return None
