"""A run of the hunt: every system meets the same simulated players in the same worlds."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from give.players import Driver, Player
from give_cli.runs.stage import open_stage
from give_cli.runs.workers import host_systems
from give_runs.runner import Job, Runner, RunSettings, derive_seed
from give_runs.seat import Seat
from give_runs.watch import Watch
from give_runtime.settings import Settings
from give_schemas.base import ClockKind
from give_schemas.bus import Attached
from give_schemas.episode import Limits
from give_schemas.errors import UserError
from give_schemas.hunt import HuntConfig, HuntOptions, PlayerView, World
from give_store.runs import close_run, create_run
from give_tasks.hunt.commands.simulate.summary import Summary, Unparsed, summarise
from give_tasks.hunt.levels import named_worlds
from give_tasks.hunt.worlds import builtin_worlds, load_world

TASK = "hunt"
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
    options: HuntOptions = field(default_factory=HuntOptions)
    summary: Summary | None = None
    """There is one once `play` has ended, even if it was cut short, unless it never began."""
    _unparsed: dict[str, Counter[str]] = field(default_factory=dict)
    _unparsed_totals: Counter[str] = field(default_factory=Counter)
    _instructions: Counter[str] = field(default_factory=Counter)
    _stuck: Counter[str] = field(default_factory=Counter)
    """Failed games whose last instruction was unparsed."""

    async def play(self, settings: Settings) -> None:
        async with (
            open_stage(settings) as stage,
            host_systems(stage, TASK, self.systems, threads=self.threads) as hosts,
        ):
            db, worlds = stage.context.db, [world.name for world in self.worlds]
            asked = {"systems": list(hosts), "worlds": worlds, "games": self.games, "clock": self.clock}
            asked["options"] = msgspec.to_builtins(self.options)
            run = await create_run(db, TASK, self.player, self.seed, asked)
            terms = RunSettings(run, TASK, self.player, self.clock, self.limits, self.concurrency, retry=True)
            console = Console(stderr=True)
            progress = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console)
            bar = progress.add_task("Simulating", total=self.games * len(worlds) * len(hosts))

            def ended(seat: Seat | Watch) -> None:
                progress.advance(bar)
                if isinstance(seat, Seat):
                    self._count_unparsed(seat)

            finished = False
            try:
                with progress:
                    runner = Runner(stage.context, stage.edge, terms, ended)
                    await runner.play((host, self._jobs()) for host in hosts.values())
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
                    db, terms, self.seed, self.options, list(hosts), worlds, unparsed, shares, finished
                )

    def _jobs(self) -> Iterator[Job]:
        """Round the worlds, so that a run which is cut short has about as many games in each."""
        configs = {
            world.name: msgspec.json.encode(HuntConfig(world, options=self.options)) for world in self.worlds
        }
        for number in range(self.games):
            for name, config in configs.items():
                yield Job(name, config, derive_seed(self.seed, name, number), self._join)

    def _join(self, snapshot: Attached) -> Driver:
        view = msgspec.json.decode(snapshot.view, type=PlayerView)
        return Driver(self.player_class, view, seed=snapshot.seed, now=snapshot.at)

    def _count_unparsed(self, seat: Seat) -> None:
        if isinstance(seat.participant, Driver) and seat.started.system and seat.outcome != "platform_failed":
            name, driver = seat.started.system.name, seat.participant
            self._unparsed_totals[name] += len(driver.unparsed)
            self._instructions[name] += driver.instructions
            self._stuck[name] += seat.outcome != "won" and driver.is_stuck
            counts = self._unparsed.setdefault(name, Counter())
            for text in seat.participant.unparsed:
                if text in counts or len(counts) < MAX_UNPARSED:
                    counts[text] += 1

    def _list_unparsed(self) -> list[Unparsed]:
        found = [Unparsed(name, *item) for name, counts in self._unparsed.items() for item in counts.items()]
        return sorted(found, key=lambda each: (-each.count, each.system, each.text))
