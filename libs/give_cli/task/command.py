"""`give task run`, with a subcommand for each automatic task."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated

from cyclopts import App, Parameter

from give_agents import SLOW
from give_cli.output import JsonFlag, print_json
from give_cli.running import DataFolder, run
from give_cli.runs.options import Several, Switch, check_ranges
from give_cli.runs.workers import name_systems
from give_cli.systems import LLM
from give_cli.task.results import show
from give_cli.task.session import Session
from give_cli.task.spool import MAX_ITEMS, open_spool
from give_runs.inputs import Inputs
from give_runtime import logs
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.errors import UserError

PLUGINS = {
    "cowrite": "Write the missing sentence of a story, with a simulated writer.",
    "entailment": "Decide whether a text entails a hypothesis.",
    "language": "Learn an unknown language from pictures.",
}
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
        connected system's name, or for entailment @RUNFILE.
        NAME=SYSTEM renames one. By default a baseline.
    input
        A file of items. By default the built-in sample.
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


def run_task(plugin: Inputs, options: Options) -> None:
    check_ranges(
        limit=(options.limit, 1, MAX_ITEMS),
        seed=(options.seed, 0, 2**63 - 1),
        patience=(options.patience, 1, 86_400),
        concurrency=(options.concurrency, 1, 2_000),
        port=(options.port, 1, 65_535),
    )
    settings = Settings.from_environment(options.data)
    systems = name_systems(options.system or [plugin.baseline])
    slow = any(spec == LLM or spec in SLOW for spec in systems.values())
    logs.configure(level="warning", readable=True)
    with open_spool() as spool:
        items = islice(plugin.items(options.input, options.seed, options.limit), options.limit)
        spool.fill(items, str(options.input or "the sample"))
        plugin.check([spec for spec in systems.values() if spec])
        session = Session(
            plugin=plugin,
            spool=spool,
            systems=systems,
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
            run(session.play(settings))
        finally:
            if (result := session.result) and options.json:
                print_json(result)
            elif result:
                elsewhere = options.data != DEFAULT_DATA and not settings.deployed
                scope = f"--run {result.run}" + elsewhere * f" --data {shlex.quote(str(options.data))}"
                show(result, plugin, scope)
    if result and not result.finished:
        raise UserError("the platform failed in some episodes. Repeat the command with --resume.")


def _command(kind: type[Inputs]) -> Callable[..., None]:
    def command(*, options: Options | None = None, own: Inputs | None = None) -> None:
        run_task(own or kind(), options or Options())

    command.__annotations__["own"] = Annotated[kind | None, Parameter(name="*", group="This task")]
    return command


app = App(name="task")
_run = App(name="run", help="Run an automatic task with one or more systems, and show their measures.")
app.command(_run)
for _name, _help in PLUGINS.items():
    _run.command(
        _command(resolve_name(f"give_tasks.{_name}.inputs:{_name.title()}Inputs")), _name, help=_help
    )
