"""`give task list`"""

import sys
from contextlib import redirect_stdout

from msgspec import Struct
from rich.console import Console
from rich.table import Table

from give_cli.output import JsonFlag, print_json
from give_cli.plugins import load_specs, task_commands
from give_core.terminal import inert
from give_plugins.registry import rules_of
from give_plugins.spec import TaskError, TaskSpec


class ListedSeat(Struct):
    name: str
    default: str


class ListedTask(Struct):
    name: str
    title: str = ""
    description: str = ""
    seats: list[ListedSeat] = []
    baselines: list[str] = []
    players: list[str] = []
    commands: list[str] = []
    error: str | None = None
    """Why the task, its rules or one of its commands cannot be loaded."""


def list_tasks(*, json: JsonFlag = False) -> None:
    """Show the installed tasks, with their seats and baselines, and say which are broken."""
    problems = task_commands().problems
    with redirect_stdout(sys.stderr):
        tasks = [
            _describe(spec, problems.get(name))
            if isinstance(spec, TaskSpec)
            else ListedTask(name, name, error=str(spec))
            for name, spec in load_specs().items()
        ]
    if json:
        print_json({"tasks": tasks})
        return
    table = Table("Task", "Seats", "Baselines", "What happens", box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for task in tasks:
        seats, about = ", ".join(seat.name for seat in task.seats), task.description
        table.add_row(*map(inert, (task.name, seats, ", ".join(task.baselines), about)))
    console = Console(highlight=False, markup=False, emoji=False)
    console.print(table)
    for task in tasks:
        if task.error:
            console.print(inert(f"\nProblem: {task.error}"), soft_wrap=True)


def _describe(spec: TaskSpec, problem: str | None) -> ListedTask:
    commands = [] if problem else list(spec.commands)
    try:
        rules_of(spec.name)
    except TaskError as error:
        problem = str(error)
    return ListedTask(
        spec.name,
        spec.title or spec.name,
        spec.description,
        [ListedSeat(seat.name, seat.default) for seat in spec.seats],
        list(spec.baselines),
        list(spec.players),
        commands,
        problem,
    )
