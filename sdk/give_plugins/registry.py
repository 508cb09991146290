"""Finds the installed tasks. A task that is broken costs only the calls that name it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

import msgspec

from give_core.rules import Rules
from give_core.task import Task
from give_plugins.spec import TaskError, TaskSpec
from give_schemas.base import Name
from give_schemas.episode import Record, Started

GROUP = "give.tasks"

_registered: dict[str, TaskSpec] = {}


@cache
def _entry_points() -> dict[str, dict[str, EntryPoint]]:
    """Index the entry points by name, then by target.

    The SDK and the platform both declare the built-in tasks.
    """
    found: dict[str, dict[str, EntryPoint]] = {}
    for entry in entry_points(group=GROUP):
        found.setdefault(entry.name, {})[entry.value] = entry
    return found


@contextmanager
def registered(spec: TaskSpec) -> Iterator[None]:
    """Add a task that is not installed, for this process and for as long as the block runs."""
    _registered[spec.name] = _checked(spec, spec.name)
    _forget()
    try:
        yield
    finally:
        del _registered[spec.name]
        _forget()


def _forget() -> None:
    task_spec.cache_clear()
    rules_of.cache_clear()


def task_names() -> list[str]:
    """List the installed tasks, broken ones too, without importing any."""
    return sorted({*_entry_points(), *_registered})


@cache
def task_spec(name: str) -> TaskSpec:
    """Load a task's spec. Raises `TaskError` if the task is not installed, or is broken."""
    if name in _registered:
        return _registered[name]
    if name not in _entry_points():
        raise TaskError(f"the task {name[:60]!r} is not installed. There are: {', '.join(task_names())}")
    entry, *rivals = _entry_points()[name].values()
    try:
        if rivals:
            raise ValueError(f"{rivals[0].value} has the same name")
        return _checked(entry.load(), name)
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise TaskError(f"the task {name} ({entry.value}) cannot be loaded: {cause}") from error


def _checked(spec: object, name: str) -> TaskSpec:
    if not isinstance(spec, TaskSpec) or spec.name != name:
        raise TypeError(f"it must be a TaskSpec whose name is {name!r}")
    seats = [seat.name for seat in spec.seats]
    if not seats or len(set(seats)) < len(seats):
        raise ValueError("it needs at least one seat, and each seat a name of its own")
    for word in (name, *seats):
        try:
            msgspec.convert(word, Name)
        except msgspec.ValidationError:
            raise ValueError(f"the name {word!r} may have only letters, digits, - and _") from None
    return spec


def task_specs() -> dict[str, TaskSpec]:
    """Load the spec of every installed task that is not broken."""
    specs = {}
    for name in task_names():
        with suppress(TaskError):
            specs[name] = task_spec(name)
    return specs


@cache
def rules_of(task: str) -> Rules:
    """Load a task's rules. Raises `TaskError`."""
    spec = task_spec(task)
    rules = spec.make("rules", Task)  # type: ignore[type-abstract]
    try:
        return Rules(rules, spec.seats)
    except Exception as error:
        raise TaskError(f"the task {task} has unusable rules: {error}") from error


def replay(records: Iterable[Record]) -> Any:
    """The state that an episode's log leads to. No rule is run again."""
    first, *rest = records
    started = msgspec.json.decode(first.data, type=Started)
    rules = rules_of(started.task)
    state = rules.task.start(rules.config(bytes(started.config)), started.seed)
    for record in rest:
        if event := rules.event(record):
            state = rules.task.fold(state, event, record.at)
    return state
