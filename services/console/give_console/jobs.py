"""Reports and exports run in a process of their own, so that they hold up no game."""

import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, Literal

import msgspec

from give_console.concurrency import ConcurrencyLimit
from give_runtime.http.problems import ProblemError
from give_runtime.logs import log
from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_schemas.payments import MarkPaid
from give_schemas.rehearsal import RehearsalOptions
from give_schemas.study import Mode

MAX_SECONDS = 900
REHEARSING = "give_cli.rehearsal"
"""A rehearsal wires services together, which only `give_cli` may do."""
REFUSED = 3
"""The exit status of a job whose last line is for the user."""


class Job(msgspec.Struct, frozen=True):
    kind: Literal[
        "report", "export", "payments", "payroll", "paid", "flags", "challenge", "comparison", "rehearsal"
    ]
    study: str
    mode: Mode
    format: str = ""
    by: str = ""
    recruitment_ids: bool = False
    runs: tuple[str, ...] = ()
    """In place of a study."""
    givers: bool = False
    paid: MarkPaid | None = None
    rehearsal: RehearsalOptions | None = None


class Order(msgspec.Struct, frozen=True):
    """Sent on standard input, since a command line would show the database's password."""

    job: Job
    database_url: str
    namespace: str
    data: str
    scratch: str

    @property
    def settings(self) -> Settings:
        return Settings(database_url=self.database_url, namespace=self.namespace, data=Path(self.data))


class Jobs:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._running = ConcurrencyLimit(at_once=2, waiting=8)

    async def run(self, job: Job) -> IO[bytes]:
        """The result, in a file that has no name and goes when it is closed."""
        async with self._running.take():
            result = tempfile.TemporaryFile()  # noqa: SIM115 - the caller closes it
            try:
                with tempfile.TemporaryDirectory(prefix="give-job-") as scratch:
                    await self._run(job, scratch, result)
            except BaseException:
                result.close()
                raise
        result.seek(0)
        return result

    async def _run(self, job: Job, scratch: str, result: IO[bytes]) -> None:
        settings = self._settings
        order = Order(job, settings.database_url, settings.namespace, str(settings.data), scratch)
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", REHEARSING if job.rehearsal else "give_console.work"),
            stdin=subprocess.PIPE,
            stdout=result,
            stderr=subprocess.PIPE,
        )
        try:
            _, said = await asyncio.wait_for(process.communicate(msgspec.json.encode(order)), MAX_SECONDS)
        except TimeoutError:
            advice = f"This took over {MAX_SECONDS // 60} minutes. The `give` command has no such limit."
            raise ProblemError(504, "too_slow", advice) from None
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        if process.returncode == REFUSED:
            raise UserError(msgspec.json.decode(said.splitlines()[-1], type=str))
        if process.returncode:
            log.error(
                "a job failed", kind=job.kind, study=job.study, said=said[-4_000:].decode(errors="replace")
            )
            raise ProblemError(500, "failed", "Something went wrong on the server.")
