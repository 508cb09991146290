"""Finds the commands that the installed tasks add to `give`. A broken task adds none."""

import sys
from contextlib import redirect_stdout
from typing import NamedTuple

from give_cli.commands import COMMANDS
from give_plugins.registry import task_names, task_spec
from give_plugins.spec import CliCommand, TaskError, TaskSpec

BUILT_IN_PACKAGE = "give_tasks."


class TaskCommands(NamedTuple):
    commands: dict[str, tuple[str, CliCommand]]
    """By name, each with the name of its task."""
    problems: dict[str, str]
    """By task: why it, or one of its commands, is left out."""


def load_specs() -> dict[str, TaskSpec | TaskError]:
    """Load each installed task's spec, or say why it cannot be loaded."""
    specs: dict[str, TaskSpec | TaskError] = {}
    with redirect_stdout(sys.stderr):  # What a package prints as it is imported would spoil `--json`.
        for name in task_names():
            try:
                specs[name] = task_spec(name)
            except TaskError as error:
                specs[name] = error
    return specs


def task_commands() -> TaskCommands:
    """Gather the tasks' commands. A plug-in cannot replace one of the platform's or of a built-in task."""
    found, offered = TaskCommands({}, {}), []
    for task, spec in load_specs().items():
        if isinstance(spec, TaskError):
            found.problems[task] = str(spec)
            continue
        try:
            offered += [(task, name, CliCommand(*each)) for name, each in spec.commands.items()]
        except (TypeError, AttributeError):
            found.problems[task] = f"the commands of the task {task} must be a dict of CliCommand by name"
    offered.sort(key=lambda each: not str(each[2].target).startswith(BUILT_IN_PACKAGE))
    for task, name, command in offered:
        if name in COMMANDS or name in found.commands:
            found.problems[task] = f"the task {task} cannot add the command {name}: that name is taken"
        elif not all(isinstance(each, str) for each in (name, *command)) or not name[:1].isalnum():
            found.problems[task] = f"the task {task} cannot add the command {name!r}: give it as text"
        else:
            found.commands[name] = task, command
    return found
