"""The author's system, in a `give worker` process whose output goes to the terminal and to the page."""

import asyncio
import codecs
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from give_cli.output import tell
from give_cli.running import child
from give_schemas.bus import Presence
from give_schemas.errors import UserError
from give_store.context import Context

MAX_OUTPUT_CHARS = 30_000
LEAVE_SECONDS = 1.5
"""A worker that takes longer to leave is killed, since the author is waiting to try their change."""
OTHER_PLATFORMS = ("GIVE_URL", "GIVE_TOKEN", "GIVE_AMQP_URL", "GIVE_REDIS_URL", "GIVE_DATABASE_URL")


class Output:
    """The end of what a worker has written."""

    def __init__(self) -> None:
        self.text = ""

    async def copy(self, stream: asyncio.StreamReader | None) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        while stream and (data := await stream.read(1 << 16)):
            text = decoder.decode(data)
            self.text = (self.text + text)[-MAX_OUTPUT_CHARS:]
            sys.stderr.write(text)
            sys.stderr.flush()


class StoppedError(UserError):
    """The worker's process has ended. What it said is on the terminal already."""


@asynccontextmanager
async def serve(
    context: Context, system: str, name: str, output: Output, *, threads: bool
) -> AsyncIterator[Presence]:
    """Run the body while the worker is connected. If the process ends first, raise `StoppedError`."""
    earlier = {each.worker for each in await context.live.workers()}
    env = {key: value for key, value in os.environ.items() if key not in OTHER_PLATFORMS}
    # Cached bytecode would miss a second save within the same second.
    env |= {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
    arguments = ("worker", system, "--name", name, "--data", context.settings.data, *["--threads"] * threads)

    async def connected() -> Presence:
        while True:
            for each in await context.live.workers():
                if each.system == name and each.worker not in earlier:
                    return each
            await asyncio.sleep(0.05)

    async with child(*arguments, env=env, stderr=asyncio.subprocess.PIPE) as process:
        copying = [asyncio.create_task(output.copy(stream)) for stream in (process.stdout, process.stderr)]
        ending = asyncio.create_task(process.wait())
        try:
            async with asyncio.timeout(None) as alive:

                def interrupt(_: object) -> None:
                    with suppress(RuntimeError):  # The body has already left.
                        alive.reschedule(0)

                ending.add_done_callback(interrupt)
                yield await connected()
        except TimeoutError:
            await asyncio.wait(copying, timeout=1)
            if not alive.expired():
                raise
            last_words = output.text[-4_000:].removeprefix("give: ")
            status = f"The worker exited with status {process.returncode}."
            tell(status)
            raise StoppedError(f"{last_words}\n{status}".strip()) from None
        finally:
            assert process.stdin
            process.stdin.close()
            await asyncio.wait([ending], timeout=LEAVE_SECONDS)
            if process.returncode is None:
                process.kill()
            await asyncio.wait(copying, timeout=1)
            for task in copying:
                task.cancel()
