"""`give simulate`"""

import shlex
from pathlib import Path

from give.worker import LLM
from give_cli.output import JsonFlag, print_json
from give_cli.running import DataFolder, run
from give_cli.runs.options import Several, Switch, check_ranges
from give_cli.runs.workers import name_systems
from give_cli.task.run import Options
from give_runtime import logs
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.episode import Limits
from give_schemas.errors import UserError
from give_schemas.hunt import HuntOptions, Movement
from give_tasks.hunt.commands.simulate.simulation import TASK, Simulation, load_worlds
from give_tasks.hunt.commands.simulate.summary import show
from give_tasks.hunt.players.loading import load_player

LLM_GAMES = 4
"""At once, where a language model plays: more would queue at its server and time out."""


def simulate(
    *,
    system: Several = None,
    world: Several = None,
    player: str = "careful",
    games: int = 20,
    seed: int = 0,
    movement: Movement = "grid",
    talk: Switch = False,
    arrows: Switch = False,
    highlights: Switch = False,
    realtime: Switch = False,
    seconds: float = Limits().seconds,
    patience: float = 30.0,
    concurrency: int | None = None,
    scenarios: Path | None = None,
    trials: int | None = None,
    threads: Switch = False,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Have simulated players try systems.

    Parameters
    ----------
    system
        One or more of: a baseline's name, llm, module:Class, file.py:Class, or a connected system's name.
        NAME=SYSTEM renames one. By default landmark and stepwise.
    world
        One or more built-in names or files, or generated worlds as in level2-test:20. By default
        the evaluation worlds.
    player
        careful, noisy, llm, which is a language model, module:Class or file.py:Class. With --scenarios,
        scripted is the default.
    games
        How many for each system in each world.
    seed
        The same seed gives the same games.
    movement
        Whether players step from tile to tile, or walk and turn freely.
    talk
        Let players talk to the system.
    arrows
        Let instructions carry an arrow on the floor.
    highlights
        Let instructions highlight an object.
    realtime
        Use the real clock, so that a slow system is late.
    seconds
        A game's time limit, on its own clock.
    patience
        How many real seconds a simulated clock waits for the system's answer.
    concurrency
        Games at once for each system. By default as many as it keeps up with, or 20 on the real clock.
    scenarios
        A file of scenarios. Simulated users then talk to dialog systems, and no hunt is played.
    trials
        With --scenarios: how many conversations for each. By default 4.
    threads
        Give each game its own thread, for a system that makes blocking calls.
    """
    check_ranges(
        games=(games, 1, 10**7),
        seed=(seed, 0, 2**63 - 1),
        seconds=(seconds, 1, 86_400),
        patience=(patience, 1, 86_400),
        concurrency=(concurrency, 1, 2_000),
    )
    if scenarios:
        from give_tasks.dialog.simulate import simulate_users

        hunt_only = {"world": world, "games": games != 20, "movement": movement != "grid", "talk": talk}
        hunt_only |= {"arrows": arrows, "highlights": highlights, "seconds": seconds != Limits().seconds}
        if given := next((name for name, value in hunt_only.items() if value), None):
            raise UserError(f"--{given} is for the hunt, and has no effect with --scenarios")
        options = Options(
            system=system,
            player=None if player == "careful" else [player],
            input=scenarios,
            seed=seed,
            patience=patience,
            concurrency=concurrency,
            threads=threads,
            data=data,
            json=json,
        )
        simulate_users(options, trials)
        return
    if trials is not None:
        raise UserError("--trials goes with --scenarios. For the hunt, use --games")
    name, player_class = load_player(player)
    settings = Settings.from_environment(data)
    systems = name_systems(system or ["landmark", "stepwise"], TASK)
    if concurrency is None and LLM in (player, *systems.values()):
        concurrency = LLM_GAMES
    simulation = Simulation(
        systems=systems,
        worlds=load_worlds(world or []),
        options=HuntOptions(movement=movement, talk=talk, arrows=arrows, highlights=highlights),
        player=name,
        player_class=player_class,
        player_spec=player,
        games=games,
        seed=seed,
        clock="real" if realtime else "simulated",
        limits=Limits(seconds, patience),
        concurrency=concurrency,
        threads=threads,
    )
    logs.configure(level="warning", readable=True)
    try:
        run(simulation.play(settings))
    finally:
        if (summary := simulation.summary) and json:
            print_json(summary)
        elif summary:
            elsewhere = data != DEFAULT_DATA and not settings.deployed
            show(summary, f"--run {summary.run}" + elsewhere * f" --data {shlex.quote(str(data))}")
