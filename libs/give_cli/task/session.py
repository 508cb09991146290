"""Plays a run of `give task run`, or the rest of one: every system meets the same items."""

from collections.abc import Iterator, Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from give_cli.output import tell
from give_cli.runs.stage import Stage, open_stage
from give_cli.runs.workers import host_systems
from give_cli.task.results import Failure, Result, measure
from give_cli.task.seating import Seating
from give_cli.task.spool import Spool
from give_core.automatic import Automatic
from give_core.inputs import Inputs
from give_plugins.registry import rules_of
from give_runs import resuming, tally
from give_runs.hosts import Connected, Host, Partner
from give_runs.runner import Job, Runner, RunSettings, derive_seed
from give_runtime.settings import Settings
from give_schemas.episode import Limits
from give_schemas.errors import UserError
from give_store.database import Database
from give_store.runs import close_run, create_run

LONGEST_EPISODE_SECONDS = 30 * 86_400.0


@dataclass(kw_only=True)
class Session:
    inputs: Inputs
    spool: Spool
    seating: Seating
    input: Path | None
    limit: int | None
    seed: int
    resume: bool
    patience: float
    concurrency: int | None
    threads: bool
    port: int | None
    result: Result | None = None
    """There is one once `play` has ended, even if it was cut short, unless it never began."""

    async def play(self, settings: Settings) -> None:
        task, programs = self.inputs.task, self.seating.programs
        env = self.inputs.environment(self.input, self.limit, list(programs.values()))
        async with open_stage(settings, self.port) as stage, AsyncExitStack() as workers:
            hosts = await workers.enter_async_context(
                host_systems(stage, task, programs, threads=self.threads, env=env, wait=bool(self.port))
            )
            db = stage.context.db
            run = await self._find_or_create(db)
            async with resuming.claim(db, settings, run):
                done = await self._take_up(db, run, hosts)
                try:
                    await self._play(stage, run, hosts, done)
                finally:
                    await workers.aclose()  # Measuring can hold up the gateway for long enough to alarm them.
                    self.result = await self._conclude(db, run)

    async def _find_or_create(self, db: Database) -> str:
        inputs, names = self.inputs, self.seating.tested
        options = msgspec.to_builtins(inputs, enc_hook=lambda path: path.name)
        partners = {"seats": self.seating.partners} if self.seating.partners else {}
        digest = self.spool.digest(self.seed, sorted(names), options, *partners.values())
        if self.resume:
            if found := await resuming.find_run(db, inputs.task, digest):
                return str(found.id)
            tell("No earlier run has these systems, items, options and seed, so this one is new.")
        asked = {
            "systems": names,
            "input": self.input and self.input.name,
            "limit": self.limit,
            "items": self.spool.count,
            "options": options,
            "digest": digest,
            "primary": inputs.primary,
        }
        return await create_run(db, inputs.task, inputs.partner, self.seed, asked | partners)

    async def _take_up(self, db: Database, run: str, hosts: Mapping[str, Host]) -> int:
        """Returns how many episodes need not be played again."""
        await resuming.discard_interrupted(db, run)
        done = 0
        for name, host in hosts.items():
            before = await resuming.version_of(db, run, name)
            if isinstance(host, Connected):
                await host.keep_to(before)
            elif (worker := await host.worker()) and before not in (None, worker.version):
                raise UserError(
                    f"{name} has changed since the run {run} began, from version {before} to "
                    f"{worker.version}. Restore it, or leave out --resume."
                )
            async for materials in resuming.played(db, run, name):
                self.spool.mark_played(name, materials)
                done += len(materials)
        if done:
            total = self.spool.count * len(self.seating.tested)
            tell(f"Resuming {run}: {done:,} of {total:,} episodes are done.")
        return done

    async def _play(self, stage: Stage, run: str, hosts: Mapping[str, Host], done: int) -> None:
        task, tested = self.inputs.task, self.seating.tested
        # Several programs take turns on a simulated clock, so that the same seed gives the same episodes.
        automatic = isinstance(rules_of(task).task, Automatic)
        settings = RunSettings(
            run,
            task,
            self.inputs.partner,
            "real" if automatic or self.inputs.realtime else "simulated",
            Limits(LONGEST_EPISODE_SECONDS if automatic else Limits().seconds, self.patience),
            self.concurrency,
            retry=True,
            seats={
                seat: Partner(hosts[name], self.seating.kind(name)) if name else None
                for seat, name in self.seating.seats.items()
            },
        )
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as progress:
            bar = progress.add_task(task, total=self.spool.count * len(tested), completed=done)
            runner = Runner(stage.context, stage.edge, settings, lambda _: progress.advance(bar))
            await runner.play((hosts[name], self._jobs(name)) for name in tested)

    def _jobs(self, system: str) -> Iterator[Job]:
        for page in self.spool.pages(left_for=system):
            for material, config in page.items():
                yield Job(material, config, derive_seed(self.seed, material))

    async def _conclude(self, db: Database, run: str) -> Result:
        systems = {
            name: await measure(db, self.inputs, self.spool, run, name) for name in self.seating.tested
        }
        episodes = sum(each.episodes for each in systems.values())
        finished = episodes == self.spool.count * len(systems)
        await close_run(db, run, {}, finished=finished)
        failures = await tally.failures(db, run, self.seating.partners)
        causes = sorted(failures.items(), key=lambda item: (-item[1], item[0]))
        return Result(
            run=run,
            task=self.inputs.task,
            seed=self.seed,
            finished=finished,
            items=self.spool.count,
            episodes=episodes,
            measures=next(iter(systems.values())).measures,
            systems=systems,
            failures=[Failure(*key, count) for key, count in causes[:100]],
            seats=self.seating.seats,
        )
