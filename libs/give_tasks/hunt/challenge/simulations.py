"""Plays teams' runs against their connected workers, and admits the systems that qualify."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import msgspec
from sqlalchemy import select

from give_runs import tally
from give_runs.hosts import Connected
from give_runs.runner import Job, Runner, RunSettings, derive_seed
from give_runtime.http.problems import ProblemError
from give_runtime.logs import log, tolerating
from give_runtime.loops import Background, repeat
from give_schemas.challenge import Tally
from give_schemas.episode import Limits
from give_schemas.errors import UserError
from give_schemas.study import Material
from give_service.edge import Edge
from give_store import challenges as store
from give_store.context import Context
from give_store.runs import close_run
from give_store.tables import team_runs, team_systems
from give_tasks.hunt.challenge.players import Players, open_players

MAX_RUNS = 8
"""At once, in one console."""
GAMES_AT_ONCE = 2
"""In one run. The world service plays them beside people's games."""
MAX_SECONDS = 3_600
LIMITS = Limits(away_seconds=30)
MOST_TALLIED = 20


@dataclass(frozen=True)
class Order:
    run: str
    challenge: store.Challenge
    system: str
    version: str
    player: str
    games: int
    seed: int
    materials: tuple[Material, ...]
    qualifying: bool


class Unparsed(Tally):
    system: str


class Notes(msgspec.Struct):
    """What the run's row keeps. `unparsed` is as a report reads it."""

    problem: str | None = None
    failures: list[Tally] = []
    unparsed: list[Unparsed] = []


class Simulations:
    def __init__(self, context: Context) -> None:
        self._context, self._background, self._taken = context, Background(), 0
        self._edge, self._listening = Edge(context, "console"), Background()
        self._listens = False

    @contextmanager
    def place(self) -> Iterator[Callable[[Order], None]]:
        """Holds a place while the run is recorded. Call what it gives to start the run."""
        if self._taken >= MAX_RUNS:
            raise ProblemError(429, "busy", "Many runs are in progress. Please try again in a minute.")
        self._taken += 1
        try:
            yield self._start
        finally:
            self._taken -= 1

    async def run(self) -> None:
        """Wait until the console stops, and then stop the runs."""
        try:
            await asyncio.Future()
        finally:
            await self._background.close()
            await self._listening.close()

    def _start(self, order: Order) -> None:
        if not self._listens:
            self._listens = True
            self._listening.spawn(repeat("listen for runs", 1, self._edge.run))
        self._taken += 1
        self._background.spawn(self._see_through(order))

    async def _see_through(self, order: Order) -> None:
        db, notes, unparsed = self._context.db, Notes("The console was stopped."), Counter[str]()
        try:
            await self._play(order, unparsed)
            if order.qualifying:
                await self._judge(order)
            notes.problem = None
        except UserError as error:
            notes.problem = str(error)
        except Exception:
            log.exception("a team's run failed", run=order.run)
            notes.problem = "Something went wrong on the server."
        finally:
            self._taken -= 1
            with tolerating("close a team's run"):
                causes = (await tally.failures(db, order.run)).most_common(MOST_TALLIED)
                notes.failures = [Tally(cause, count) for (_, cause), count in causes]
                notes.unparsed = [
                    Unparsed(*each, order.system) for each in unparsed.most_common(MOST_TALLIED)
                ]
                await close_run(db, order.run, notes, finished=notes.problem is None)

    async def _play(self, order: Order, unparsed: Counter[str]) -> None:
        context, task = self._context, order.challenge.task
        settings = RunSettings(order.run, task, order.player, limits=LIMITS, concurrency=GAMES_AT_ONCE)
        host = Connected(context.live, order.system, task, order.version)
        async with open_players(order.player, unparsed) as players:
            runner = Runner(context, self._edge, settings, lambda _: None)
            playing = asyncio.create_task(runner.play([(host, _jobs(order, players))]))
            try:
                await self._watch(order, playing)
            finally:
                playing.cancel()
                await asyncio.gather(playing, return_exceptions=True)

    async def _watch(self, order: Order, playing: asyncio.Task[None]) -> None:
        """The request to stop may have reached another console, so it is read from the database."""
        until = time.monotonic() + MAX_SECONDS
        while not (await asyncio.wait([playing], timeout=0.5))[0]:
            if await self._context.db.row(select(team_runs.c.run).filter_by(run=order.run, stop=True)):
                raise UserError("The run was stopped.")
            if time.monotonic() > until:
                raise UserError(f"A run may take {MAX_SECONDS // 60} minutes.")
        playing.result()

    async def _judge(self, order: Order) -> None:
        db, counts = self._context.db, Counter[str]()
        for (_, _, outcome), count in (await tally.outcomes(db, order.run)).items():
            counts[outcome] += count
        if counts["platform_failed"]:
            raise UserError("The platform failed in some games, so this run does not count. Start another.")
        passed = counts["won"] / order.games >= order.challenge.rules.qualifying.min_success
        async with db.write(lock=store.LOCK) as connection:
            if not await store.is_in_development(connection, order.challenge.id):
                raise UserError("The development phase ended before this run did.")
            await connection.execute(team_runs.update().filter_by(run=order.run).values(passed=passed))
            if passed:
                await connection.execute(
                    team_systems.update().filter_by(system=order.system).values(admitted=order.version)
                )


def _jobs(order: Order, players: Players) -> Iterator[Job]:
    """Yield a run's games, with the seeds that `give simulate` uses, so that a team can repeat it at home."""
    for index in range(order.games):
        number, turn = divmod(index, len(order.materials))
        world = order.materials[turn]
        yield Job(world.name, bytes(world.config), derive_seed(order.seed, world.name, number), players.join)
