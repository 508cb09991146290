"""`give task run TASK`"""

import shlex
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, fields, replace
from itertools import islice
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from give.worker import LLM
from give_cli.output import JsonFlag, print_json
from give_cli.running import DataFolder, run
from give_cli.runs.options import Several, Switch, check_ranges
from give_cli.task.results import Result, show
from give_cli.task.seating import seat_systems
from give_cli.task.session import Session
from give_cli.task.spool import MAX_ITEMS, open_spool
from give_core.inputs import Inputs
from give_plugins.registry import rules_of, task_spec
from give_runs.defaults import SeededInputs
from give_runtime import logs
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.errors import UserError

SLOW_CONCURRENCY = 4
"""For a pretrained model or a language model: more episodes would queue for it and time out."""


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Options:
    """What every task's run can be told.

    Parameters
    ----------
    system
        One or more of: a baseline's name, llm, module:Class, file.py:Class, an http:// address, a
        connected system's name, or @FILE of recorded answers.
        NAME=SYSTEM renames one. By default the task's first baseline.
    seat
        SEAT=SYSTEM puts a system or a simulated player in one seat. Each --system in turn holds the others.
    player
        A simulated player for the people's seats: its name, module:Class or file.py:Class. SEAT=PLAYER
        fills one seat.
    input
        A file of items, for a task that reads one. By default the built-in sample.
    limit
        Play only so many items.
    seed
        The same seed gives the same episodes.
    resume
        Go on with the latest run that has the same systems, items, options and seed.
    patience
        How many seconds a system may take over one answer.
    concurrency
        Episodes at once for each system. By default as many as it keeps up with.
    threads
        Give each episode its own thread, for a system that makes blocking calls.
    port
        Listen on this port of this machine, and wait there for the workers of the systems given by name.
    """

    system: Several = None
    seat: Several = None
    player: Several = None
    input: Path | None = None
    limit: int | None = None
    seed: int = 0
    resume: Switch = False
    patience: float = 60.0
    concurrency: int | None = None
    threads: Switch = False
    port: int | None = None
    data: DataFolder = DEFAULT_DATA
    json: JsonFlag = False


def run_task(inputs: Inputs, options: Options, *, quiet: bool = False) -> Result:
    """Play a run, and print its result unless `quiet`."""
    check_ranges(
        limit=(options.limit, 1, MAX_ITEMS),
        seed=(options.seed, 0, 2**63 - 1),
        patience=(options.patience, 1, 86_400),
        concurrency=(options.concurrency, 1, 2_000),
        port=(options.port, 1, 65_535),
    )
    settings = Settings.from_environment(options.data)
    seating = seat_systems(
        task_spec(inputs.task), options.system or [], options.seat or [], options.player or []
    )
    programs = [program for program in seating.programs.values() if program]
    slow = any(program == LLM or program in inputs.slow for program in programs)
    logs.configure(level="warning", readable=True)
    with open_spool() as spool:
        with redirect_stdout(sys.stderr):  # A task's own code may print, which would spoil `--json`.
            rules_of(inputs.task)
            items = islice(inputs.items(options.input, options.seed, options.limit), options.limit)
            spool.fill(items, str(options.input or "the sample"))
        inputs.check(programs)
        session = Session(
            inputs=inputs,
            spool=spool,
            seating=seating,
            input=options.input,
            limit=options.limit,
            seed=options.seed,
            resume=options.resume,
            patience=options.patience,
            concurrency=options.concurrency or (SLOW_CONCURRENCY if slow else None),
            threads=options.threads,
            port=options.port,
        )
        try:
            with redirect_stdout(sys.stderr):
                run(session.play(settings))
        finally:
            result = session.result
            if quiet and result and result.finished:
                pass
            elif result and options.json:
                print_json(result)
            elif result:
                elsewhere = options.data != DEFAULT_DATA and not settings.deployed
                scope = f"--run {result.run}" + elsewhere * f" --data {shlex.quote(str(options.data))}"
                show(result, inputs, scope)
    if not (result and result.finished):
        raise UserError("the platform failed in some episodes. Repeat the command with --resume.")
    return result


def __getattr__(name: str) -> Callable[..., None]:
    """Make the command `run_the_TASK` when cyclopts asks for it, so that only that task's code is loaded."""
    if not name.startswith("run_the_"):
        raise AttributeError(name)
    spec = task_spec(name.removeprefix("run_the_"))
    with redirect_stdout(sys.stderr):
        usual = spec.make("inputs", Inputs) if spec.inputs else SeededInputs()  # type: ignore[type-abstract]

    def command(*, options: Options | None = None, own: Inputs | None = None) -> None:
        inputs = own or replace(usual)
        inputs.task = spec.name
        run_task(inputs, options or Options())

    own = Parameter(name="*", group="This task") if fields(usual) else Parameter(parse=False)
    command.__annotations__["own"] = Annotated[type(usual) | None, own]
    return command
