"""A run of the hunt: every system meets the same simulated players in the same worlds."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from give.players import Driver, Player
from give_cli.runs.pool import open_pool
from give_cli.runs.stage import Stage, open_stage
from give_cli.runs.workers import host_systems
from give_runs.hosts import Host
from give_runs.runner import Job, Runner, RunSettings, derive_seed
from give_runs.seat import Participant, Seat
from give_runs.watch import Watch
from give_runtime.settings import Settings
from give_schemas.base import ClockKind
from give_schemas.bus import Attached
from give_schemas.episode import Limits
from give_schemas.errors import UserError
from give_schemas.hunt import HuntConfig, HuntOptions, PlayerView, World
from give_store.database import open_database
from give_store.runs import close_run, create_run
from give_tasks.hunt.commands.simulate.summary import Summary, Unparsed, summarise
from give_tasks.hunt.levels import named_worlds
from give_tasks.hunt.players.loading import load_player
from give_tasks.hunt.worlds import builtin_worlds, load_world

TASK = "hunt"
FEWEST_FOR_POOL = 20
"""Games for each system. Fewer would not pay for starting a process on every core."""
MAX_UNPARSED = 2_000
"""So many different texts are kept for each system."""


def load_worlds(arguments: Sequence[str]) -> list[World]:
    sources: dict[str, str] = {}
    worlds = []
    for argument in arguments or [name for name in builtin_worlds() if name != "tutorial"]:
        for world in named_worlds(argument) or [load_world(argument)]:
            if world.name in sources:
                raise UserError(
                    f"{sources[world.name]} and {argument} are both called {world.name}, "
                    "so their games could not be told apart"
                )
            sources[world.name] = argument
            worlds.append(world)
    return worlds


class _Reading(NamedTuple):
    """How a player fared with a game's instructions."""

    instructions: int
    unparsed: list[str]
    is_stuck: bool


def _reading(driver: Participant) -> _Reading:
    assert isinstance(driver, Driver)
    return _Reading(driver.instructions, list(driver.unparsed), driver.is_stuck)


_load_player = cache(load_player)


def _join(player: str | type[Player], snapshot: Attached) -> Driver:
    kind = _load_player(player)[1] if isinstance(player, str) else player
    return Driver(
        kind, msgspec.json.decode(snapshot.view, type=PlayerView), seed=snapshot.seed, now=snapshot.at
    )


@dataclass(kw_only=True)
class Simulation:
    systems: Mapping[str, str | None]
    worlds: Sequence[World]
    player: str
    player_class: type[Player]
    games: int
    seed: int
    clock: ClockKind
    limits: Limits
    concurrency: int | None
    threads: bool
    player_spec: str = ""
    """Names `player_class` to other processes. Without it, every game is played through the services."""
    options: HuntOptions = field(default_factory=HuntOptions)
    summary: Summary | None = None
    """There is one once `play` has ended, even if it was cut short, unless it never began."""
    _unparsed: dict[str, Counter[str]] = field(default_factory=dict)
    _unparsed_totals: Counter[str] = field(default_factory=Counter)
    _instructions: Counter[str] = field(default_factory=Counter)
    _stuck: Counter[str] = field(default_factory=Counter)
    """Failed games whose last instruction was unparsed."""

    async def play(self, settings: Settings) -> None:
        async with AsyncExitStack() as stack:

            async def open_services(names: Iterable[str]) -> tuple[Stage, dict[str, Host]]:
                stage, named = (
                    await stack.enter_async_context(open_stage(settings)),
                    {n: self.systems[n] for n in names},
                )
                return stage, await stack.enter_async_context(
                    host_systems(stage, TASK, named, threads=self.threads)
                )

            pool = (
                await stack.enter_async_context(open_pool(TASK, self.systems)) if self._suits_pool else None
            )
            services = None if pool else await open_services(self.systems)
            db = (
                services[0].context.db
                if services
                else await stack.enter_async_context(open_database(settings))
            )
            names, worlds = list(self.systems), [world.name for world in self.worlds]
            asked = {"systems": names, "worlds": worlds, "games": self.games, "clock": self.clock}
            asked["options"] = msgspec.to_builtins(self.options)
            run = await create_run(db, TASK, self.player, self.seed, asked)
            terms = RunSettings(run, TASK, self.player, self.clock, self.limits, self.concurrency, retry=True)
            console = Console(stderr=True)
            progress = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console)
            bar = progress.add_task("Simulating", total=self.games * len(worlds) * len(names))

            def ended(system: str, outcome: str | None, reading: _Reading | None) -> None:
                progress.advance(bar)
                if reading and outcome != "platform_failed":
                    self._count_unparsed(system, outcome, reading)

            def seat_ended(seat: Seat | Watch) -> None:
                assert isinstance(seat, Seat)
                assert seat.started.system
                ended(
                    seat.started.system.name,
                    seat.outcome,
                    _reading(seat.participant) if seat.participant else None,
                )

            finished = False
            try:
                with progress:
                    left = {name: self._jobs(by_name=bool(pool)) for name in names}
                    if pool and (left := await pool.play(db, terms, left, _reading, ended)):
                        pool.close()
                        services = await open_services(left)
                    if services:
                        stage, hosts = services
                        runner = Runner(stage.context, stage.edge, terms, seat_ended)
                        await runner.play((hosts[name], jobs) for name, jobs in left.items())
                finished = True
            finally:
                unparsed = self._list_unparsed()
                notes = {"unparsed": unparsed, "unparsed_totals": self._unparsed_totals, "stuck": self._stuck}
                await close_run(db, run, notes, finished=finished)
                shares = {
                    name: min(1, self._unparsed_totals[name] / n)
                    for name, n in self._instructions.items()
                    if n
                }
                self.summary = await summarise(
                    db, terms, self.seed, self.options, names, worlds, unparsed, shares, finished
                )

    @property
    def _suits_pool(self) -> bool:
        """`concurrency` and `threads` say that a system or the player waits, which the services do better."""
        is_plain = self.clock == "simulated" and self.concurrency is None and not self.threads
        return is_plain and bool(self.player_spec) and self.games * len(self.worlds) >= FEWEST_FOR_POOL

    def _jobs(self, *, by_name: bool) -> Iterator[Job]:
        """Round the worlds, so that a run which is cut short has about as many games in each."""
        configs = {
            world.name: msgspec.json.encode(HuntConfig(world, options=self.options)) for world in self.worlds
        }
        join = partial(_join, self.player_spec if by_name else self.player_class)
        for number in range(self.games):
            for name, config in configs.items():
                yield Job(name, config, derive_seed(self.seed, name, number), join)

    def _count_unparsed(self, name: str, outcome: str | None, reading: _Reading) -> None:
        self._unparsed_totals[name] += len(reading.unparsed)
        self._instructions[name] += reading.instructions
        self._stuck[name] += outcome != "won" and reading.is_stuck
        counts = self._unparsed.setdefault(name, Counter())
        for text in reading.unparsed:
            if text in counts or len(counts) < MAX_UNPARSED:
                counts[text] += 1

    def _list_unparsed(self) -> list[Unparsed]:
        found = [Unparsed(name, *item) for name, counts in self._unparsed.items() for item in counts.items()]
        return sorted(found, key=lambda each: (-each.count, each.system, each.text))
