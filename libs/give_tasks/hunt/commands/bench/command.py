"""Starts a throwaway platform, loads it and reports."""

from give_cli.output import JsonFlag, print_json, tell
from give_cli.running import run
from give_cli.runs.options import Switch
from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_schemas.hunt import Movement
from give_schemas.worker import MAX_CAPACITY
from give_tasks.hunt.commands.bench.installation import throwaway_installation
from give_tasks.hunt.commands.bench.load import Load
from give_tasks.hunt.commands.bench.report import Report, print_table, summarise
from give_tasks.hunt.commands.bench.system import Answerer, EveryPoseAnswerer, PoseAnswerer
from give_tasks.hunt.commands.bench.usage import Meter

MAX_SECONDS = 3_600
MAX_REPLICAS = 8
ARRIVALS_PER_SECOND = 50


def bench(
    *,
    games: int = 100,
    seconds: float = 20,
    arrival_seconds: float | None = None,
    replicas: int = 1,
    movement: Movement = "grid",
    answer_every_pose: Switch = False,
    json: JsonFlag = False,
) -> None:
    """Start the services and measure them under load.

    It uses the servers that GIVE_AMQP_URL, GIVE_REDIS_URL and GIVE_DATABASE_URL name, in a namespace of its
    own that it removes afterwards. With none of them set it measures the embedded form.

    Parameters
    ----------
    games
        How many games run at once. Each gets one instruction a second.
    seconds
        How long to measure for, once every player has arrived.
    arrival_seconds
        The players arrive evenly over this time. By default 50 arrive each second.
    replicas
        How many world services share the games.
    movement
        In free movement each player sends five poses a second, and the system answers every fifth.
    answer_every_pose
        In free movement, have the system answer all five.
    """
    settings = Settings.from_environment()
    if not 1 <= replicas <= (MAX_REPLICAS if settings.deployed else 1):
        raise UserError(f"--replicas must be from 1 to {MAX_REPLICAS} on servers, and 1 in the embedded form")
    if not 1 <= games <= MAX_CAPACITY:
        raise UserError(f"--games must be from 1 to {MAX_CAPACITY}, not {games}")
    if not 1 <= seconds <= MAX_SECONDS:
        raise UserError(f"--seconds must be from 1 to {MAX_SECONDS}, not {seconds:g}")
    if arrival_seconds is None:
        arrival_seconds = games / ARRIVALS_PER_SECOND
    if not 0 <= arrival_seconds <= MAX_SECONDS:
        raise UserError(f"--arrival-seconds must be from 0 to {MAX_SECONDS}, not {arrival_seconds:g}")
    if answer_every_pose and movement != "free":
        raise UserError("--answer-every-pose needs --movement free")
    system = Answerer if movement == "grid" else EveryPoseAnswerer if answer_every_pose else PoseAnswerer
    report = run(_measure(settings, games, seconds, arrival_seconds, replicas, system))
    if json:
        print_json(report)
    else:
        print_table(report)


async def _measure(
    servers: Settings,
    games: int,
    seconds: float,
    arrival_seconds: float,
    replicas: int,
    system: type[Answerer | PoseAnswerer],
) -> Report:
    async with throwaway_installation(servers, games, replicas, system) as installation:
        meter = Meter(installation.pids)
        answer_every = system.answer_every if issubclass(system, PoseAnswerer) else None
        load = Load(installation.url, installation.study, games, seconds, arrival_seconds, answer_every)
        await load.run(meter)
        installation.check_alive()
        for problem, count in load.problems.most_common(5):
            tell(f"Problem ({count} times): {problem}")
        tell("Waiting for the last events to be stored.")
        return summarise(installation, load, meter, *await installation.count_events())
