"""Runs a command's coroutine, and the processes that it starts."""

import asyncio
import signal
import sys
from collections.abc import AsyncIterator, Coroutine, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import IO, Annotated, Any, TypeVar

from cyclopts import Parameter

from give_cli.output import tell
from give_files.descriptors import allow_many_files

T = TypeVar("T")

DataFolder = Annotated[Path, Parameter(help="Where the embedded form keeps its data.")]


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def run(work: Coroutine[Any, Any, T], *, stoppable: bool = False) -> T:
    """Ctrl-C and SIGTERM cancel the work. For work that is `stoppable`, that is a normal end."""

    async def main() -> T:
        task, loop = asyncio.current_task(), asyncio.get_running_loop()
        assert task
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
        return await work

    allow_many_files()
    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            return runner.run(main())
    except asyncio.CancelledError:
        sys.exit(0 if stoppable else 130)


@asynccontextmanager
async def child(
    *arguments: object, env: Mapping[str, str] | None = None, stderr: IO[bytes] | int | None = None
) -> AsyncIterator[asyncio.subprocess.Process]:
    """A `give serve` or `give worker` process that does not outlive this one, even if this one is killed."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "give_cli", *map(str, arguments), "--leave-with-parent"),
        stdin=asyncio.subprocess.PIPE,
        stdout=sys.stderr if stderr is None else stderr,
        stderr=stderr,
        env=env,
        start_new_session=True,  # Ctrl-C is for the parent, which stops its children in order.
    )
    try:
        yield process
    finally:
        assert process.stdin
        process.stdin.close()
        try:
            await asyncio.wait_for(process.wait(), 10)
        except TimeoutError:
            tell(f"`give {arguments[0]} {arguments[1]}` did not stop within 10 s, and was killed.")
        finally:
            if process.returncode is None:
                process.kill()
