"""What a stored run of `give task run` says about itself."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from give_core.automatic import Automatic
from give_plugins.registry import rules_of, task_spec
from give_plugins.spec import TaskError


class RunSettings(Struct):
    systems: list[str] = []
    input: str | None = None
    items: int | None = None
    digest: str | None = None
    primary: str | None = None


def settings_of(stored: str) -> RunSettings:
    return msgspec.json.decode(stored, type=RunSettings)


def is_paired(task: str, stored: str) -> bool:
    """Whether a run with these settings is one of `give task run`, whose systems all meet the same items."""
    if settings_of(stored).digest is not None:
        return True
    with suppress(TaskError):
        return isinstance(rules_of(task).task, Automatic)
    return False


def input_of(task: str, stored: str) -> str:
    """Say where a run's items came from: its file, or else what the task has built in."""
    if file := settings_of(stored).input:
        return file
    with suppress(TaskError):
        if unit := getattr(task_spec(task).load("inputs"), "unit", None):
            return f"the built-in {unit}"
    return "the task's own settings"
