"""What a stored run of `give task run` says about itself."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from give_plugins.registry import task_spec
from give_plugins.spec import TaskError


class RunSettings(Struct):
    systems: list[str] = []
    input: str | None = None
    items: int | None = None


def settings_of(stored: str) -> RunSettings:
    return msgspec.json.decode(stored, type=RunSettings)


def input_of(task: str, stored: str) -> str:
    """Say where a run's items came from: its file, or else what the task has built in."""
    if file := settings_of(stored).input:
        return file
    with suppress(TaskError):
        if unit := getattr(task_spec(task).load("inputs"), "unit", None):
            return f"the built-in {unit}"
    return "the task's own settings"
